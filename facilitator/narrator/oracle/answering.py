"""The answer to a question: what is known, or else something made up once, or else a hand-back."""

from typing import NamedTuple

from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn, verbatim
from facilitator.narrator.oracle.listening import OTHER, Heard
from facilitator.narrator.oracle.recalling import Told, recollection
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import TURNED, whether
from facilitator.rulebook.oracle import Truth
from facilitator.text.catalogue import word
from facilitator.text.phrases import ear
from facilitator.text.story import prose
from facilitator.text.words import keywords, listed, mentions, sentences, swapped, words
from facilitator.world.chapter import FRAMING, RECENT
from facilitator.world.entities import Entity, Fact
from facilitator.world.notes import Notes
from facilitator.world.rescues import is_of_the_endangered

# For each trait that a kind holds itself: the kind's field, and the frame that tells it.
OF_THE_KIND = {
    "holds": ("holds", "inside"),
    "reads": ("reads", "written"),
    "material": ("materials", "material"),
    "colour": ("colours", "coat"),
}
OF_THE_SCENE = ("time", "day", "season", "weather", "cast", "sight")
SENSES = ("sound", "smell", "sight")
LOOSE = {"where": "where", "soon": "when", "find": "thing", OTHER: "open"}  # Rows of `answers`.
BRIEF = 4  # Words.
SPARK_CHANCE = 0.5


class Reply(NamedTuple):
    drawn: Drawn | None
    who: Entity  # Fills the slots.
    notes: Notes


class MadeUp(NamedTuple):
    drawn: Drawn | None
    value: str = ""


def spark(view: Viewpoint, who: Entity) -> str:
    """Something else in the scene to think of, or often nothing."""
    deck, said = view.deck, prose(view.story, view.state.scene.latest)
    if deck.dice.random() >= SPARK_CHANCE:
        return ""
    own = [e for e in view.chapter.entities if e.is_own and e.is_here and e is not who]
    at_hand = [e.label for e in own if e.sort in ("thing", "animal") and not e.is_named_in(said)]
    frame = " ".join(each.words for each in view.chapter.of_kind(*FRAMING))
    rows = (row.text for row in deck.everything(lambda file: file.sparks))
    named = at_hand or [each for each in rows if mentions(frame, [each])]
    return deck.dice.choice([each for each in named if deck.allows(each)] or [""])


def hand_back(view: Viewpoint, who: Entity, use: str, notes: Notes, what: str = "") -> Reply:
    found = view.deck.frame(use, what=what, spark=spark(view, who))
    return Reply(found, who, notes.but(trait=notes.trait or OTHER, is_open=True))


def ask_the_player(view: Viewpoint, heard: Heard, subject: Entity, notes: Notes) -> Reply:
    """The question, as an Eye would put it."""
    asked, speaker = heard.question, heard.speaker
    if not view.may_quote(asked):
        use = "oracle.what_reply" if speaker else "oracle.what_answer"
        who = speaker or subject
        return hand_back(view, who, "hand_back", notes, word(use, who=who.label))
    if speaker and not heard.is_reported:
        return hand_back(view, speaker, "answer_for", notes, f'"{asked}"')
    asked = swapped(asked[:1].lower() + asked[1:], TURNED)
    if speaker:
        key = "oracle.asked_about" if asked.startswith("about ") else "oracle.reported"
        asked = word(key, who=speaker.label, asked=asked)
    use = "tell_us" if heard.is_reported else "hand_back"
    return hand_back(view, subject, use, notes.but(question=asked), asked)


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
    deck = view.deck
    if trait in OF_THE_KIND and (found := of_the_kind(view, subject, trait)).drawn:
        return found
    if trait == "want" and subject.sort == "mortal":
        plea = view.plea(subject)
        return MadeUp(plea) if plea else want(view)
    if trait == "mind":
        return MadeUp(
            drawn(deck.draw(lambda f: f.answers, lambda row: row.to == trait, needed=True))
        )
    if trait == "identity":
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
        again = word("oracle.still_open", asked=fact.question)
        notes = Notes(trait=fact.trait, question=fact.question, is_open=True)
        return Reply(verbatim(again), subject, notes)
    if fact.value in ("yes", "no"):
        key = "same_answer" if view.may_quote(fact.question) else "as_said"
        again = word(f"oracle.{key}", asked=fact.question, value=fact.value)
    elif fact.value and (fact.trait in ear().lists["yes_or_no"] or fact.told.count('"') > 1):
        again = word("oracle.as_said", value=fact.value)
    else:
        again = word("oracle.as_before", told=fact.told)
    value = fact.value * (fact.trait not in ear().lists["yes_or_no"])
    return voiced(view, heard, subject, MadeUp(verbatim(again), value), Notes())


def subject_of(view: Viewpoint, heard: Heard) -> Entity:
    chapter, named, trait = view.chapter, heard.target, heard.detail
    if trait in OF_THE_SCENE:
        return chapter.place
    is_of_somebody = trait in ear().lists["of_mortals"] or (
        trait == "identity" and mentions(heard.question, ["who"])
    )
    if is_of_somebody and not (named and named.is_alive):
        return heard.speaker or next(iter(chapter.nearest_mortals()), chapter.place)
    is_here = mentions(heard.question, ("here", "place")) or trait in ("ruin", *SENSES)
    if is_here and (trait == "ruin" or not heard.speaker):
        return named or chapter.place
    return named or heard.speaker or next(iter(chapter.focus), chapter.place)


def of_the_frame(view: Viewpoint, heard: Heard) -> Reply | None:
    """The oracle's own danger and bizarre thing come with their explanations."""
    deck, question, trait = view.deck, heard.question, heard.detail
    if trait == "cast":
        cast = (
            f"{m.label}, the {m.spelled}" if m.name and m.spelled else m.label for m in view.cast
        )
        return Reply(verbatim(word("bare.who", cast=listed(cast))), view.chapter.place, Notes())
    if heard.target and heard.target.is_own and heard.target.text != view.state.scene.latest:
        return None
    wants_a_cause = trait in (OTHER, "why", "damage", "identity")
    if wants_a_cause and view.meets_bizarre(question):
        found = deck.follow_up(view.bizarre, "closer")
        return found and Reply(found, view.victim, Notes())
    is_brief = len(words(question)) <= BRIEF and (
        trait == "damage" or mentions(question, ["why", "come"])
    )
    is_bare = is_brief and not (heard.target or heard.speaker)
    if wants_a_cause and (view.names_the_danger(question) or is_bare):
        found = deck.follow_up(view.danger, "why")
        return found and Reply(found, view.victim, Notes(trait=trait, question=question))
    return None


def remembered(view: Viewpoint, heard: Heard, subject: Entity) -> Reply | None:
    if heard.detail == "name" and subject.name:
        named = verbatim(word("oracle.named", name=subject.name))
        return voiced(view, heard, subject, MadeUp(named, subject.name), Notes())
    found = recollection(view, heard, subject)
    if isinstance(found, Told):
        again = word(
            "oracle.as_you_told" if found.is_own else "oracle.as_before", told=found.sentence
        )
        is_for_them = heard.speaker and not heard.is_again
        return None if is_for_them else Reply(verbatim(again), subject, Notes())
    return found and restated(view, heard, subject, found)


def loose_answer(view: Viewpoint, heard: Heard, subject: Entity) -> Reply | None:
    """For a question that is about nothing in the scene."""
    trait = heard.detail
    is_pointed = trait == OTHER and keywords(heard.question)
    if heard.target or heard.speaker or trait not in LOOSE or is_pointed:
        return None
    row = view.deck.draw(lambda file: file.answers, lambda row: row.to == LOOSE[trait])
    notes = Notes(subject=subject.label, trait=trait, question=heard.question)
    return Reply(drawn(row), view.victim, notes) if row else None


def asks_after_a_rescue(view: Viewpoint, heard: Heard) -> bool:
    """Whether a yes would mean that the danger is over."""
    if heard.speaker or view.is_over:
        return False
    own = (p.words for p in view.chapter.of_kind(Verb.NARRATE)[::-1][:RECENT] if not p.generated)
    tried = next((each for each in own if not view.heard(each).question), "")
    said = sentences(heard.text)
    if any(ear().has_shape(each, "asks_if_it_worked") for each in said):
        return bool(tried) and (
            view.meets_danger(tried) or is_of_the_endangered(view.chapter, tried)
        )
    is_of_them = is_of_the_endangered(view.chapter, heard.text)
    return is_of_them and any(ear().has_shape(each, "asks_if_safe") for each in said)


def new_answer(view: Viewpoint, heard: Heard, subject: Entity) -> Reply:
    trait = heard.detail
    notes = Notes(subject=subject.label, trait=trait, question=heard.question)
    if heard.is_closed:
        found, verdict = whether(view, heard)
        notes = notes.but(value=verdict)
        if verdict.startswith("yes") and asks_after_a_rescue(view, heard):
            eased = view.deck.follow_up(view.danger, "eases")
            found = verbatim(word("oracle.it_worked")).then(eased)
            return Reply(found, view.victim, notes.but(subject=view.victim.label, eases=True))
        return Reply(found, heard.speaker or subject, notes)
    is_in_sight = trait == "where" and subject.is_here
    made = MadeUp(None) if is_in_sight or heard.harks_back else made_up(view, subject, trait)
    is_unspoken = heard.speaker and not made.value and trait not in ("want", "identity")
    if not made.drawn or is_unspoken:
        return ask_the_player(view, heard, subject, notes)
    passes = trait in ("identity", "mind", "sight")
    return voiced(view, heard, subject, made, Notes() if passes else notes.but(value=made.value))


def answer(view: Viewpoint, heard: Heard) -> Reply:
    subject = subject_of(view, heard)
    return (
        remembered(view, heard, subject)
        or of_the_frame(view, heard)
        or loose_answer(view, heard, subject)
        or new_answer(view, heard, subject)
    )


def of_the_gone(view: Viewpoint, heard: Heard, gone: Entity) -> Reply:
    """The tables tell only of the living."""
    notes = Notes(subject=gone.label, trait=heard.detail, question=heard.question)
    return remembered(view, heard, gone) or ask_the_player(view, heard, gone, notes)
