"""The second stage: each Vessel's picks."""

from facilitator.core.base import Name
from facilitator.core.commands import Prepare
from facilitator.core.events import Affected, Event, Marked, Prepared
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.gates import during
from facilitator.core.ritual.scars import recovery_scene
from facilitator.core.ritual.sheet import Part, Picked
from facilitator.core.rules import NOTHING, Effects, Pick
from facilitator.core.state import Mark, State
from facilitator.core.terms import Stage, Stat, Verb

OF_THE_BODY = {"blood", "drugs"}  # In a finale, these would seem to prepare the death.
preparing = during(Stage.PREPARATION)


def picks_due(state: State) -> int:
    numbers = state.rules.numbers
    return numbers.rushed_picks if state.sheet.rushed else numbers.picks


def open_picks(state: State) -> list[Pick]:
    """A line or veil hides a pick by its topic or by its name. Doing nothing is always open."""
    banned = state.banned_topics | {limit.words.casefold() for limit in state.limits}
    if state.ritual and state.ritual.is_finale:
        banned |= OF_THE_BODY
    return [
        pick
        for pick in state.rules.picks
        if pick.name == NOTHING or banned.isdisjoint((pick.name, *pick.words, *pick.topics))
    ]


def may_prepare(state: State, by: Name) -> Refusal | None:
    if refusal := preparing(state, by):
        return refusal
    if not (part := state.sheet.part(by)):
        return Refusal.NO_FUNCTION
    return Refusal.ALREADY_PREPARED if part.picks else None


def fault_in(state: State, names: list[str]) -> Refusal | None:
    if not all(state.rules.pick(name) for name in names):
        return Refusal.UNKNOWN_PICK
    if not set(names) <= {pick.name for pick in open_picks(state)}:
        return Refusal.PICK_HIDDEN
    if len(set(names)) < len(names):
        return Refusal.PICK_TWICE
    if NOTHING in names:
        return Refusal.NOTHING_STANDS_ALONE if len(names) > 1 else None
    if len(names) != picks_due(state):
        return Refusal.TOO_FEW_PICKS if len(names) < picks_due(state) else Refusal.TOO_MANY_PICKS
    return None


def picked(pick: Pick, wanted: Stat | None, part: Part) -> Picked:
    """With no stat named, a bonus goes to the execution and a penalty to the closing."""
    kindest = part.stat if pick.bonus > 0 else part.stat.other
    stat = (pick.stat or wanted or kindest) if pick.bonus else None
    return Picked(name=pick.name, stat=stat, bonus=pick.bonus)


def side_effects(state: State, by: Name, pick: Pick) -> list[Event]:
    if state.sheet.rite:
        return [Marked(name=by, mark=Mark(text=pick.debt, echo=""))] if pick.debt else []
    if pick.debt:
        return [Affected(name=by, effects=Effects(debt=pick.debt))]
    return recovery_scene(state, by, mind=None) if pick.heals else []


def prepare(state: State, command: Prepare) -> Decision:
    if refusal := fault_in(state, [name for name, _ in command.picks]):
        return refusal
    part, by_name = state.sheet.part(command.by), {pick.name: pick for pick in state.rules.picks}
    assert part
    picks = tuple(picked(by_name[name], stat, part) for name, stat in command.picks)
    events: list[Event] = [Prepared(name=command.by, picks=picks)]
    for pick in picks:
        events += side_effects(state, command.by, by_name[pick.name])
    return events


LAWS: Laws = {Verb.PREPARE: Law(may_prepare, prepare)}
