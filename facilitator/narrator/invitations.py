"""The parts that a moment hands round: in a finale, at an ending, and in a circle.

No rule waits for one. A person is asked for theirs, and the oracle tells an AI Eye's.
"""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from facilitator.core import events as ev
from facilitator.core.base import Name, chance
from facilitator.core.search.seats import next_scene
from facilitator.core.state import State
from facilitator.core.terms import Result, Stage, Status, Verb
from facilitator.safety.limits import crosses
from facilitator.text.story import prose
from facilitator.world.dearest import dearest
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes
from facilitator.world.threads import Tie, threads_of
from facilitator.world.world import World

FATES, STANDING_BY, LATER_PARTS = 3, 2, 3
CONFIDE = "confide"


class Invitation(NamedTuple):
    seat: Name | None  # None is anybody.
    key: str  # Of its question, under [invite] in rules/sentences.toml.
    rows: str = ""  # The use of the oracle's frames that would answer it.
    who: Entity | None = None
    what: str = ""


def confidence_in(ritual: int) -> Notes:
    """Marks a Vessel's answer, so that it can be found again."""
    return Notes(trait=CONFIDE, value=str(ritual))


def tellers(state: State, *, but: Name | None = None) -> list[Name]:
    """People before AI Eyes."""
    return [eye.name for eye in sorted(state.eyes, key=lambda eye: eye.ai) if eye.name != but]


def mortals(world: World, state: State) -> list[Entity]:
    return dearest(world, state, "mortal") or [Entity("last passer-by")]


def standing_by(state: State) -> int:
    """Enough that every Eye has a part."""
    return max(STANDING_BY - state.has_human_eye, len(state.eyes) - LATER_PARTS)


def who_pays(world: World, state: State, result: Result) -> tuple[str, Entity]:
    near, said = mortals(world, state), state.sheet.listed(Verb.COMPONENT)
    if result is Result.STRONG:
        things = dearest(world, state, "thing")
        used = (e for e in things for each in said if e.is_named_in(prose(world.story, each.what)))
        if thing := next(used, None) or next(iter(things), None):
            return "thing", thing
    tied = {each.who for each in threads_of(world, state, state.seeker.name)}
    lesser = next((each for each in near if each.label in tied), near[:2][-1])
    return ("miss", near[0]) if result is Result.MISS else ("weak", lesser)


def in_finale(world: World, state: State, event: ev.Event) -> Iterator[Invitation]:
    eyes, first = tellers(state), standing_by(state)
    gathers, returns, pays = (eyes[(first + at) % len(eyes)] for at in range(LATER_PARTS))
    here = world.here(state)
    match event:
        case ev.RitualOpened():
            near = sorted(mortals(world, state), key=lambda each: each in here.cast)
            for at, (seat, who) in enumerate(zip(cycle(eyes), cycle(near))):
                if at >= first or (at >= len(near) and state.is_ai(seat)):
                    return
                is_new = who not in here.cast and at < len(near)
                key = "stands_by" if is_new else "stays"
                yield Invitation(seat, key, f"finale.{key}", who)
        case ev.StageBegan(stage=Stage.EXECUTION):
            yield Invitation(gathers, "gathers", "finale.gathers", here.place)
        case ev.Rolled(roll=roll) if roll.stage is Stage.EXECUTION:
            near = sorted(mortals(world, state), key=lambda each: not here.labelled(each.label))
            yield Invitation(returns, "returns", f"finale.{roll.result}", near[0])
        case ev.RiteClosed():
            how, who = who_pays(world, state, state.sheet.rolls_in(Stage.CLOSING)[0].result)
            yield Invitation(pays, f"pays_{how}", f"pays.{how}", who)


def parting(world: World, state: State, who: Entity) -> str:
    """How they stand with the Fetish at the last. One who was paid away has no fond memories."""
    threads = threads_of(world, state, state.seeker.name)
    if who.sort == "animal":
        return "animal"
    if any(each.tie is Tie.TROUBLE and each.who == who.label for each in threads):
        return "troubled"
    is_paid = any(each.tie is Tie.COST and who.is_named_in(each.words) for each in threads)
    return "cool" if is_paid and who.warmth > 0 else who.stance


def at_the_end(world: World, state: State, status: Status) -> Iterator[Invitation]:
    """Whatever the next Seeker says will be taken as their place, so they are not asked."""
    name = state.seeker.name
    eyes = tellers(state, but=next_scene(state.with_seat(name, status=status)).seeker)
    people = [each for each in eyes if not state.is_ai(each)]
    seats = cycle([*people, *[name] * (0 < len(people) < FATES), *eyes[len(people) :]] or [name])
    near = dearest(world, state, "mortal", "animal")
    if status is Status.DEAD:
        yield Invitation(name, "last_words")
        if cast := world.here(state).nearest_mortals():
            yield Invitation(next(seats), "mourns", "mourns", cast[0])
    for who in near[:FATES]:
        yield Invitation(next(seats), "fate", f"fate.{parting(world, state, who)}", who)


def in_circle(state: State, event: ev.Event) -> Iterator[Invitation]:
    match event:
        case ev.Prepared():
            limits = state.limits
            asked = [q.text for q in state.rules.questions if not crosses(q.text, limits, q.topics)]
            chance(state.seed, state.sheet.number).shuffle(asked)
            turn = sum(bool(part.picks) for part in state.sheet.parts)
            yield from (
                Invitation(event.name, CONFIDE, what=q) for q in (asked * (turn + 1))[turn:][:1]
            )
        case ev.RiskCameTrue() if not state.sheet.catastrophe:
            yield Invitation(None, "whom")


def invitations(world: World, state: State, event: ev.Event) -> Iterator[Invitation]:
    """`state` is the one before the event."""
    sheet = event.ritual if isinstance(event, ev.RitualOpened) else state.ritual
    if isinstance(event, ev.StoryEnded):
        yield from at_the_end(world, state, event.status)
    elif sheet and sheet.is_finale:
        yield from in_finale(world, state, event)
    elif sheet and not sheet.rite:
        yield from in_circle(state, event)
    elif isinstance(event, ev.RiteClosed):
        free = (each for each in tellers(state, but=next_scene(state).seeker))
        yield from [Invitation(each, "price") for each in free if not state.is_ai(each)][:1]
