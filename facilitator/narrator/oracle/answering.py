"""The answer to a question: what is known, or else something made up once, or else a hand-back."""

import re
from typing import NamedTuple

from facilitator.narrator.oracle.deck import NO_BRACES, Drawn, drawn
from facilitator.narrator.oracle.listening import Heard
from facilitator.narrator.oracle.pointing import things_in
from facilitator.narrator.oracle.questions import trait_in
from facilitator.narrator.oracle.recalling import (
    is_asked_again,
    known_fact,
    known_sentence,
    point_of,
)
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import TURNED, swapped, whether
from facilitator.rulebook.oracle import Truth
from facilitator.text.catalogue import word
from facilitator.text.words import capitalised, listed, mentions, words
from facilitator.world.entities import Entity, Fact
from facilitator.world.notes import Notes

# For each trait that a kind holds itself: the kind's field, and the frame that tells it.
OF_THE_KIND = {
    "holds": ("holds", "inside"),
    "reads": ("reads", "written"),
    "material": ("materials", "material"),
    "colour": ("colours", "coat"),
}
OF_THE_SCENE = ("time", "day", "season", "weather", "cast", "sight")
OF_MORTALS = ("mood", "job", "home", "wearing", "study", "reading", "awaiting", "want", "mind")
SENSES = {"sound": "sound", "smell": "smell", "sight": "sight"}
LOOSE = {"where": "where", "soon": "when", "find": "thing", "": "open"}  # Rows of `answers`.
BRIEF = 4  # Words.
UNKNOWN = "?"  # The trait of a question that no table answers.


class Reply(NamedTuple):
    drawn: Drawn | None
    who: Entity  # Fills the slots.
    notes: Notes


class MadeUp(NamedTuple):
    drawn: Drawn | None
    value: str = ""


def hand_back(view: Viewpoint, subject: Entity, question: str = "", trait: str = "") -> Reply:
    deck = view.deck
    sparks = [row for _ in range(2) if (row := deck.draw(lambda file: file.sparks, needed=True))]
    spark = listed(row.text for row in sparks)
    frame = deck.frame("hand_back" if question else "hand_over", what=question, spark=spark)
    found = frame and frame._replace(source=" ".join([frame.source, *(row.key for row in sparks)]))
    return Reply(found, subject, Notes(trait=trait or UNKNOWN, question=question, is_open=True))


def turned_round(heard: Heard) -> str:
    """The question, as an Eye would put it to the player."""
    asked = heard.question.rstrip("?.! ")
    if heard.speaker and heard.is_reported:
        return word("oracle.reported", who=heard.speaker.label, asked=swapped(asked, TURNED))
    if heard.speaker:
        return word("oracle.quoted", who=heard.speaker.label, asked=capitalised(asked))
    return f"{swapped(asked[:1].lower() + asked[1:], TURNED)}?"


def of_the_kind(view: Viewpoint, subject: Entity, trait: str) -> MadeUp:
    field, use = OF_THE_KIND[trait]
    if not (value := view.deck.one_of(*view.rows_for(subject, field), needed=True)):
        return MadeUp(None)
    frame = view.deck.frame(use, what=value.text)
    return MadeUp(frame and frame._replace(source=f"{frame.source} {value.source}"), value.text)


def truth(view: Viewpoint, subject: Entity, trait: str) -> MadeUp:
    age = subject.kind.age if subject.kind else "adult"
    taken = {each.name for each in view.chapter.entities} | {seat.name for seat in view.state.seats}

    def fits(row: Truth) -> bool:
        suits = row.age in (None, age) and row.pronoun in (None, subject.pronoun)
        return (
            row.trait == trait
            and suits
            and subject.sort in (row.of or [subject.sort])
            and row.value not in taken
        )

    row = view.deck.draw(lambda file: file.truths, fits, needed=True)
    return MadeUp(drawn(row), row.value if row else "")


def want(view: Viewpoint) -> MadeUp:
    row = view.deck.draw(lambda file: file.wants, needed=True)
    return MadeUp(drawn(row), row.value if row else "")


def look(view: Viewpoint, subject: Entity) -> Drawn | None:
    return view.deck.one_of(*view.rows_for(subject, "looks"), needed=True)


def made_up(view: Viewpoint, subject: Entity, trait: str) -> MadeUp:
    deck, is_known = view.deck, subject.kind or subject.sort == "mortal"
    if trait in OF_THE_KIND and (found := of_the_kind(view, subject, trait)).drawn:
        return found
    if trait == "want" and subject.sort == "mortal":
        plea = deck.follow_up(view.danger, "plea") if subject is view.victim else None
        return MadeUp(plea) if plea else want(view)
    if trait == "mind":
        return MadeUp(
            drawn(deck.draw(lambda f: f.answers, lambda row: row.to == trait, needed=True))
        )
    if trait == "identity" and is_known:
        return MadeUp(look(view, subject))
    own = {"doing": "does", "sound": "sounds"}.get(trait)
    if own and (line := deck.one_of(*view.rows_for(subject, own), needed=True)):
        return MadeUp(line)
    if trait in SENSES and subject.sort == "place":
        return MadeUp(
            drawn(deck.draw(lambda f: f.details, lambda row: row.sense == trait, needed=True))
        )
    if trait == "count" and not (subject.plural or subject.sort == "mortal"):
        return MadeUp(None)
    return truth(view, subject, trait)


def voiced(view: Viewpoint, heard: Heard, subject: Entity, found: MadeUp, notes: Notes) -> Reply:
    """From the mouth of whoever was asked, if anybody was."""
    notes = notes.but(subject=subject.label)
    if (
        heard.speaker
        and found.value
        and notes.trait != "want"
        and (frame := view.deck.frame("voice", what=found.value))
    ):
        source = f"{frame.source} {found.drawn.source if found.drawn else ''}".strip()
        return Reply(frame._replace(source=source), heard.speaker, notes)
    return Reply(found.drawn, subject, notes)


def restated(view: Viewpoint, heard: Heard, subject: Entity, fact: Fact) -> Reply:
    if fact.is_open:
        return Reply(
            Drawn(word("oracle.still_open", asked=fact.question).translate(NO_BRACES), ""),
            subject,
            Notes(trait=fact.trait, question=fact.question, is_open=True),
        )
    is_plain = fact.trait == "whether" and not fact.told.startswith(("Yes:", "No:"))
    again = word(
        "oracle.same_answer" if is_plain else "oracle.as_before",
        told=fact.told,
        asked=fact.question.rstrip("?"),
        value=fact.value,
    )
    if (
        fact.value
        and fact.trait != "whether"
        and fact.value.lower() in fact.told.lower()
        and fact.told.count('"') > 1
    ):
        again = word("oracle.as_said", value=fact.value)
    value = fact.value * (fact.trait != "whether")
    return voiced(
        view, heard, subject, MadeUp(Drawn(again.translate(NO_BRACES), ""), value), Notes()
    )


def subject_of(view: Viewpoint, heard: Heard, trait: str) -> Entity:
    chapter, named = view.chapter, heard.subject
    if trait in OF_THE_SCENE:
        return chapter.place
    if trait in ("holds", "reads", "material") and named and named.sort == "mortal":
        things = things_in(chapter, heard.question, view.state.scene.latest or 0)
        return next((each for each in things[::-1] if each.sort != "mortal"), named)
    if trait in OF_MORTALS and (not named or named.sort != "mortal"):
        mortals = (each for each in chapter.nearest_first() if each.sort == "mortal")
        return heard.speaker or next(mortals, chapter.place)
    is_here = mentions(heard.question, ("here", "place")) or trait in ("ruin", *SENSES)
    return named or (
        chapter.place
        if is_here and not heard.speaker
        else heard.speaker or next(iter(chapter.focus), chapter.place)
    )


def of_the_frame(view: Viewpoint, heard: Heard, trait: str) -> Reply | None:
    """The oracle's own danger and bizarre thing come with their explanations."""
    deck, question = view.deck, heard.question
    if trait == "cast":
        cast = (
            f"{m.label}, the {m.spelled}" if m.name and m.spelled else m.label for m in view.cast
        )
        return Reply(Drawn(word("bare.who", cast=listed(cast)), ""), view.chapter.place, Notes())
    if heard.subject and heard.subject.is_own and heard.subject.text != view.state.scene.latest:
        return None
    if (
        trait in ("", "why", "identity", "happened")
        and view.meets_bizarre(question)
        and (found := deck.follow_up(view.bizarre, "closer"))
    ):
        return Reply(found, view.victim, Notes())
    is_bare = not heard.subject and len(words(question)) <= BRIEF and not heard.speaker
    if (
        trait in ("why", "happened")
        and (view.names_the_danger(question) or is_bare)
        and (found := deck.follow_up(view.danger, "why"))
    ):
        return Reply(found, view.victim, Notes(trait=trait, question=question))
    return None


def remembered(view: Viewpoint, heard: Heard, subject: Entity, trait: str) -> Reply | None:
    fact, told = (
        known_fact(view, heard, subject, trait),
        known_sentence(view, heard, subject, trait),
    )
    if trait == "name" and subject.name:
        named = Drawn(word("oracle.named", name=subject.name).translate(NO_BRACES), "")
        return voiced(view, heard, subject, MadeUp(named, subject.name), Notes())
    is_exact = fact and (fact.trait == trait or fact.is_open) and fact in subject.facts
    is_corrected = fact and told and told.is_own and told.text > fact.text
    wanted = point_of(view, heard.question, subject)
    is_told = told and wanted and wanted <= view.world.lexicon.gist(told.sentence)
    is_settled = fact and not fact.is_open and (is_exact or not is_told)
    if fact and (is_settled or not (is_told or (told and not is_exact))) and not is_corrected:
        return restated(view, heard, subject, fact)
    if not told or (heard.speaker and trait == "whether"):
        return None
    again = word("oracle.as_you_told" if told.is_own else "oracle.as_before", told=told.sentence)
    return Reply(Drawn(again.translate(NO_BRACES), ""), subject, Notes())


def loose_answer(view: Viewpoint, heard: Heard, subject: Entity, trait: str) -> Reply | None:
    """For a question that is about nothing in the scene."""
    if (
        heard.subject
        or heard.speaker
        or trait not in LOOSE
        or (not trait and len(words(heard.question)) > 2)
    ):
        return None
    row = view.deck.draw(lambda file: file.answers, lambda row: row.to == LOOSE[trait])
    notes = Notes(subject=subject.label, trait=trait, question=heard.question)
    return Reply(drawn(row), view.victim, notes) if row else None


def new_answer(view: Viewpoint, heard: Heard, subject: Entity, trait: str) -> Reply:
    notes = Notes(subject=subject.label, trait=trait, question=heard.question)
    if trait == "whether":
        found, verdict = whether(view, heard)
        return Reply(found, heard.speaker or subject, notes.but(value=verdict))
    is_in_sight = trait == "where" and subject.is_here
    made = made_up(view, subject, trait) if trait and not is_in_sight else MadeUp(None)
    # What was handed back is not made up later, when it is asked for again.
    if not made.drawn or (
        is_asked_again(heard.question) and any(f.is_open for f in subject.facts[-1:])
    ):
        return hand_back(view, subject, turned_round(heard), trait)
    passes = trait in ("identity", "mind", *SENSES)
    return voiced(view, heard, subject, made, Notes() if passes else notes.but(value=made.value))


def answer(view: Viewpoint, heard: Heard) -> Reply:
    trait = trait_in(re.sub(r"^(?:if|whether) ", "is ", heard.question))
    if heard.is_reported and heard.question.startswith("about "):
        trait = "happened" if heard.subject and heard.subject is not heard.speaker else ""
    subject = subject_of(view, heard, trait)
    return (
        remembered(view, heard, subject, trait)
        or of_the_frame(view, heard, trait)
        or loose_answer(view, heard, subject, trait)
        or new_answer(view, heard, subject, trait)
    )
