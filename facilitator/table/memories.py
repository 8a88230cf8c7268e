"""Whom a Fetish has met, and what it has left open."""

from collections.abc import Callable

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.reading.meaning import Request
from facilitator.safety.distress import shows_harm
from facilitator.text.catalogue import word
from facilitator.text.words import capitalised, listed, quoted
from facilitator.world.threads import threads_of
from facilitator.world.world import World

MOST_LISTED, LONGEST = 20, 30


def met(world: World, state: State, seat: Name) -> list[str]:
    scenes: dict[str, list[str]] = {}
    for chapter in world.story_of(state, seat):
        for each in chapter.met:
            role = f", the {each.spelled}" * bool(each.name and each.spelled)
            scenes.setdefault(capitalised(each.title) + role, []).append(f"scene {chapter.scene}")
    lines = [word("threads.mortal", who=who, scenes=listed(at)) for who, at in scenes.items()]
    return [word("threads.met" if lines else "threads.nobody", name=seat), *lines[-MOST_LISTED:]]


def still_open(world: World, state: State, seat: Name) -> list[str]:
    threads = (
        each for each in threads_of(world, state, seat)[-MOST_LISTED:] if not shows_harm(each.words)
    )
    lines = [
        word(f"threads.{each.tie}", scene=each.scene, words=quoted(each.words, LONGEST))
        for each in threads
    ]
    return [word("threads.open" if lines else "threads.none", name=seat), *lines]


MEMORIES: dict[Request, Callable[[World, State, Name], list[str]]] = {
    Request.MET: met,
    Request.THREADS: still_open,
}
