"""Whom a Fetish has met, and what it has left open."""

from collections.abc import Callable
from typing import NamedTuple

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.reading.meaning import Request
from facilitator.safety.distress import shows_harm
from facilitator.text.catalogue import word
from facilitator.text.words import capitalised, listed, quoted
from facilitator.world.entities import Entity
from facilitator.world.threads import Thread, threads_of
from facilitator.world.world import World

MOST_LISTED, LONGEST = 20, 30


class Acquaintance(NamedTuple):
    who: Entity
    scenes: list[int]

    @property
    def role(self) -> str:
        return f"the {self.who.spelled}" * bool(self.who.name and self.who.spelled)


def whose_story(world: World, state: State) -> Name:
    """The Seeker's, or the last one's once the game is over."""
    return state.scene.seeker or world.latest_seeker


def acquaintances(world: World, state: State, seat: Name) -> list[Acquaintance]:
    found: dict[str, Acquaintance] = {}
    for chapter in world.story_of(state, seat):
        for each in chapter.met:
            found.setdefault(each.title, Acquaintance(each, [])).scenes.append(chapter.scene)
    return list(found.values())[-MOST_LISTED:]


def open_threads(world: World, state: State, seat: Name) -> list[Thread]:
    latest = threads_of(world, state, seat)[-MOST_LISTED:]
    return [each for each in latest if not shows_harm(each.words)]


def met(world: World, state: State, seat: Name) -> list[str]:
    lines = [
        word(
            "threads.mortal",
            who=", ".join(filter(None, (capitalised(each.who.title), each.role))),
            scenes=listed(f"scene {number}" for number in each.scenes),
        )
        for each in acquaintances(world, state, seat)
    ]
    return [word("threads.met" if lines else "threads.nobody", name=seat), *lines]


def still_open(world: World, state: State, seat: Name) -> list[str]:
    lines = [
        word(f"threads.{each.tie}", scene=each.scene, words=quoted(each.words, LONGEST))
        for each in open_threads(world, state, seat)
    ]
    return [word("threads.open" if lines else "threads.none", name=seat), *lines]


MEMORIES: dict[Request, Callable[[World, State, Name], list[str]]] = {
    Request.MET: met,
    Request.THREADS: still_open,
}
