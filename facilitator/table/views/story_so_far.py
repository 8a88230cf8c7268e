"""One Fetish's cast and open threads, and the end that its story has come to."""

from typing import Any

from facilitator.core.state import State
from facilitator.core.terms import Phase, Status
from facilitator.table.corrections import handle_of
from facilitator.table.memories import acquaintances, open_threads, whose_story
from facilitator.table.table import Table
from facilitator.text.catalogue import word
from facilitator.text.words import capitalised
from facilitator.world.world import World


def story_so_far(world: World, state: State) -> dict[str, Any]:
    """The latest first. `words` are what a tap adds to a draft."""
    seeker = whose_story(world, state)
    cast = [
        {
            "id": handle_of(each.who),
            "name": capitalised(each.who.title),
            "words": each.who.title,
            "role": each.role,
            "here": state.scene.number in each.scenes and not each.who.is_missed,
        }
        for each in sorted(acquaintances(world, state, seeker), key=lambda each: -each.scenes[-1])
    ]
    threads = [
        {"id": handle_of(each), "tie": word(f"threads.ties.{each.tie}"), "words": each.words}
        for each in open_threads(world, state, seeker)[::-1]
    ]
    return {"seeker": seeker, "cast": cast, "threads": threads}


def just_ended(world: World, state: State) -> str | None:
    """Whose story has ended, until the next scene has a place."""
    name = world.latest_seeker if state.phase is Phase.PLACE else ""
    return name if name and state.seat(name).status is not Status.SEEKING else None


def moment_of(table: Table) -> str | None:
    """What deserves the whole screen."""
    state = table.state
    if state.phase is Phase.TRANSCENDENCE or (state.ritual and state.ritual.is_finale):
        return "finale"
    is_mourned = table.floor.held and just_ended(table.world, state)
    return "ending" if state.phase is Phase.OVER or is_mourned else None
