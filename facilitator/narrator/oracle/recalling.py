"""What the story has settled already, found again however it is asked for."""

from typing import NamedTuple

from facilitator.core.base import TextId
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.listening import Heard
from facilitator.narrator.oracle.questions import clauses_of, is_a_question
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.text.phrases import ear
from facilitator.text.story import prose
from facilitator.text.words import sentences, words
from facilitator.world.chapter import FRAMING, RECENT
from facilitator.world.entities import Entity, Fact

# A subject may have several of each of these, one for each thing asked.
MANIFOLD = ("", "whether", "who", "why", "price", "since", "soon", "where", "count")
STATED_WITH = {"wearing": ("wears", "wearing", "dressed"), "reads": ("says", "reads", "marked")}
PLAIN_TO_SEE = ("where", "doing")
OPEN_ENDED = (
    "",
    "who",
    "where",
    "reads",
    "holds",
    "wearing",
    "food",
    "study",
    "reading",
    "wares",
    "carrying",
    "job",
)
NEAR = 3  # Words, between a thing and what is said of it.


class Told(NamedTuple):
    text: TextId
    sentence: str
    is_own: bool


def is_asked_again(question: str) -> bool:
    return any(ear().has_shape(each, "asked_before") for each in clauses_of(question))


def point_of(view: Viewpoint, question: str, subject: Entity | None) -> set[str]:
    """A question's gist, apart from its subject."""
    gist = view.world.lexicon.gist
    named = (
        m.spelled for m, entity in view.chapter.found_in(question) if entity and entity is subject
    )
    own = gist(" ".join([subject.label, subject.noun, *named])) if subject else set()
    return gist(question) - own - gist("many much long place there thing kind sort")


def known_fact(view: Viewpoint, heard: Heard, subject: Entity, trait: str) -> Fact | None:
    """The same trait of the same subject; or, if it is plainly asked again, whatever is nearest."""
    gist, again = view.world.lexicon.gist, is_asked_again(heard.question)
    wanted, is_named = (
        point_of(view, heard.question, subject),
        bool(heard.subject and subject.facts),
    )

    def fit(holder: Entity, fact: Fact) -> float:
        asked, is_alike = point_of(view, fact.question, holder), fact.trait == trait
        is_same = len(wanted & asked) * 2 >= max(len(wanted), len(asked), 1) + (len(wanted) > 1)
        if is_alike and holder is subject and (trait not in MANIFOLD or is_same or wanted == asked):
            return 4 + len(wanted & asked)
        if not (again and fact.question):
            return 0
        shares = bool(
            wanted & asked
            if holder is subject
            else gist(heard.question) & gist(fact.question) - gist(holder.label)
        )
        if holder is not subject and is_named:
            return shares and is_alike
        is_vague = holder is heard.subject and (fact.is_open or not trait) and len(wanted) <= 1
        return (
            shares
            + (is_alike and (holder is subject or trait not in ("whether", "why")))
            + is_vague / 2
        )

    holders = dict.fromkeys([subject, *view.chapter.focus])
    score, best = max(((fit(e, f), f) for e in holders for f in e.facts), default=(0, None))
    return best if score else None


def sentences_told(view: Viewpoint) -> list[Told]:
    """The frame and the latest narration, without questions and the line being answered."""
    chapter = view.chapter
    passages = dict.fromkeys(
        [*(p for p in chapter.passages[:RECENT] if p.kind in FRAMING), *chapter.passages[-RECENT:]]
    )
    return [
        Told(passage.id, sentence, not passage.generated)
        for passage in passages
        if passage.id != view.state.scene.latest
        and passage.kind in (*FRAMING, Verb.NARRATE, Verb.REPLACE)
        and not chapter.notes[passage.id].is_open
        for sentence in sentences(passage.words)
        if not is_a_question(sentence)
        and (
            passage.kind in FRAMING
            or passage.generated
            or (words(sentence)[:1] != ["i"] and not sentence.startswith('"'))
        )
    ]


def states(view: Viewpoint, told: Told, subject: Entity, trait: str) -> bool:
    """Whether the sentence gives this trait of the subject."""
    said, lists = told.sentence, ear().lists
    marks = lists.get(trait, frozenset(STATED_WITH.get(trait, ())))
    if trait in ("time", "day", "season", "weather"):
        return told.is_own and not marks.isdisjoint(words(said))
    for mention, entity in view.chapter.found_in(said):
        is_new = subject.text == view.state.scene.latest and (
            trait == "count" or is_asked_again(prose(view.story, subject.text))
        )
        if entity is not subject and not (
            is_new and entity and entity.kind is subject.kind is not None
        ):
            continue
        own, after = (
            words(said[: mention.end])[-max(2, len(words(said[mention.opens : mention.end]))) :],
            words(said[mention.end :]),
        )
        if trait in PLAIN_TO_SEE and told.is_own:
            links = lists["prepositions"] - {"and", "or", "of"}
            is_busy = subject.sort in ("mortal", "animal") and bool(after) and after[0] not in links
            return (
                is_busy
                if trait == "doing"
                else not links.isdisjoint([*after[:NEAR], *words(said[: mention.opens])[:1]])
            )
        is_linked = (
            after[:1] in (["is"], ["are"], ["was"], ["of"], ["made"], ["built"])
            or trait in STATED_WITH
        )
        near = [*own, *after[:NEAR] * (is_linked and trait != "count")]
        is_stated = (trait == "material" and after[:1] == ["of"]) or (
            trait == "since" and told.is_own and not marks.isdisjoint(words(said))
        )
        if is_stated or not marks.isdisjoint(near):
            return True
    return False


def known_sentence(view: Viewpoint, heard: Heard, subject: Entity, trait: str) -> Told | None:
    """A person's word counts before the oracle's, and the latest before the rest."""
    gist, again = view.world.lexicon.gist, is_asked_again(heard.question)
    ranked = sorted(sentences_told(view), key=lambda each: (each.is_own, each.text), reverse=True)
    if found := next((each for each in ranked if states(view, each, subject, trait)), None):
        return found
    wanted, whole = point_of(view, heard.question, subject), gist(heard.question)
    is_new = subject.text == view.state.scene.latest

    def is_it(entity: Entity | None) -> bool:
        return entity is subject or bool(
            is_new and again and entity and entity.kind is subject.kind is not None
        )

    about = [
        each for each in ranked if any(is_it(e) for _, e in view.chapter.found_in(each.sentence))
    ]
    if trait == "whether":
        covering = (
            each for each in (about if heard.subject else ranked) if each.is_own or heard.subject
        )
        return next((each for each in covering if wanted and wanted <= gist(each.sentence)), None)
    own = (each for each in ranked if each.is_own)
    best = max(own, key=lambda each: len(whole & gist(each.sentence)), default=None)
    shared = whole & gist(best.sentence) if best else set()
    is_covered = shared == whole and wanted and not (trait or heard.speaker)
    is_recalled = (
        again
        and len(shared) * 2 >= len(whole)
        and (trait in OPEN_ENDED)
        and (wanted & shared or not wanted)
    )
    if heard.speaker and not wanted <= shared:
        return None
    if shared and (is_covered or is_recalled):
        return best
    # Whoever asks again about a thing of their own, and was never answered, is told what they said.
    is_unasked = again and trait in OPEN_ENDED and heard.subject is subject and not subject.facts
    return next((each for each in about if each.is_own and is_unasked), None)
