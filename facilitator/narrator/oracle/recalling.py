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
    chapter, again = view.chapter, is_asked_again(heard.question)
    wanted = point_of(view, heard.question, subject)
    kin = [e for e in chapter.entities if e.kind and e.kind is subject.kind and e.sort != "mortal"]
    is_new = subject.text == view.state.scene.latest or not heard.subject
    holders = [
        subject,
        *(kin if again else ()),
        *(chapter.focus if again and (is_new or not subject.facts) else ()),
    ]

    def fit(found: tuple[Entity, Fact]) -> tuple[float, int]:
        holder, fact = found
        asked = point_of(view, fact.question, holder)
        shared = len(wanted & asked)
        is_same = (
            shared * 2 >= max(len(wanted), len(asked), 1) + (len(wanted) > 1) or wanted == asked
        )
        if fact.trait == trait and holder is subject and (trait not in MANIFOLD or is_same):
            return 4 + shared, fact.text
        is_vague = holder is subject and (fact.is_open or not trait) and len(wanted) <= 1
        is_kindred = fact.trait == trait and (holder is subject or trait not in ("whether", "why"))
        return again * bool(fact.question) * (bool(shared) + is_kindred + is_vague / 2), fact.text

    facts = [(holder, fact) for holder in dict.fromkeys(holders) for fact in holder.facts]
    best = max(facts, key=fit, default=None)
    return best[1] if best and fit(best)[0] > 0 else None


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
    if trait in ("time", "season", "weather"):
        return told.is_own and not marks.isdisjoint(words(said))
    for mention, entity in view.chapter.found_in(said):
        is_new = subject.text == view.state.scene.latest and is_asked_again(
            prose(view.story, subject.text)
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
    about = [e for e in ranked if any(it is subject for _, it in view.chapter.found_in(e.sentence))]
    if trait == "whether":
        covering = (
            each for each in (about if heard.subject else ranked) if each.is_own or heard.subject
        )
        return next((each for each in covering if wanted and wanted <= gist(each.sentence)), None)
    own = (each for each in ranked if each.is_own)
    best = max(own, key=lambda each: len(whole & gist(each.sentence)), default=None)
    shared = whole & gist(best.sentence) if best else set()
    is_covered = shared == whole and wanted and not trait
    is_recalled = (
        again
        and len(shared) * 2 >= len(whole)
        and (trait in OPEN_ENDED)
        and (wanted & shared or not wanted)
    )
    return best if shared and (is_covered or is_recalled) else None
