"""What a Fetish has left open: costs, people in trouble, promises and questions."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from facilitator.core.base import Name, TextId
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.text.phrases import ear
from facilitator.text.words import as_sentence, mentions
from facilitator.world.chapter import Chapter
from facilitator.world.departures import gone_from
from facilitator.world.notes import notes_on
from facilitator.world.rescues import is_put_right
from facilitator.world.world import World

LATEST_LINES = 200  # Of a scene.


class Tie(StrEnum):
    COST = auto()
    TROUBLE = auto()
    PROMISE = auto()
    QUESTION = auto()
    NOTE = auto()


class Thread(NamedTuple):
    text: TextId
    tie: Tie
    words: str
    scene: int
    who: str = ""  # The label of the mortal whom it names.


def noted(text: str, shape: str) -> str:
    return min(ear().slots(text, shape), key=len, default="")


def opened_in(chapter: Chapter, state: State, seeker: Name) -> Iterator[tuple[TextId, Tie, str]]:
    seat = state.seat(seeker)
    for passage in chapter.passages[:8] + chapter.passages[8:][-LATEST_LINES:]:
        text, said = passage.id, passage.words
        if text in seat.costs:
            yield text, Tie.COST, said
        elif text in seat.failures or chapter.notes[text].strikes:
            if not is_put_right(chapter):
                yield text, Tie.TROUBLE, said
        elif thread := chapter.notes[text].thread:
            yield text, Tie.NOTE, thread
        elif passage.kind == Verb.NARRATE and not passage.generated:
            if own := noted(said, "opens_thread"):
                yield text, Tie.NOTE, own
            elif passage.speaker == seeker and mentions(said, ("i promise", "i swear", "my word")):
                yield text, Tie.PROMISE, said
    facts = (fact for each in (*chapter.entities, chapter.whole) for fact in each.facts)
    own_questions = (f for f in facts if f.is_open and f.question and f.text in chapter.notes)
    yield from ((fact.text, Tie.QUESTION, fact.question) for fact in own_questions)


def is_on_the_fetish(chapter: Chapter, text: TextId) -> bool:
    dangers = chapter.of_kind(Verb.DANGER)
    is_of_it = chapter.notes[text].strikes or any(each.id == text for each in dangers)
    return is_of_it and any(chapter.notes[each.id].on_fetish for each in dangers)


def threads_of(world: World, state: State, seeker: Name) -> list[Thread]:
    """Oldest first, without those that a player has closed, or the troubles of the gone."""
    found: dict[str, Thread] = {}
    story = world.story_of(state, seeker)
    for chapter in story:
        seen = [*chapter.cast, *(each for each in chapter.entities if each.was_here)]
        for text, tie, said in sorted(opened_in(chapter, state, seeker)):
            named = (each.label for each in seen if each.is_named_in(said))
            who = "" if is_on_the_fetish(chapter, text) else next(named, "")
            found[said] = Thread(text, tie, as_sentence(said), chapter.scene, who)
        for passage in (each for each in chapter.passages[-LATEST_LINES:] if not each.generated):
            if closed := world.lexicon.gist(noted(passage.words, "closes_thread")):
                earlier = (said for said, thread in found.items() if thread.text < passage.id)
                shared = {said: len(closed & world.lexicon.gist(said)) for said in earlier}
                found.pop(max(filter(shared.get, shared), key=shared.__getitem__, default=""), None)
    gone = gone_from(story)
    live = (each for each in found.values() if not (each.tie is Tie.TROUBLE and each.who in gone))
    return list(corrected(world, live))


def corrected(world: World, threads: Iterable[Thread]) -> Iterator[Thread]:
    reworded = {notes.amends: notes.value for notes in map(notes_on, world.corrections)}
    for thread in threads:
        if words := reworded.get(thread.text, thread.words):
            yield thread._replace(words=words)
