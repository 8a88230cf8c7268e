"""The first stage: what goes on the sheet."""

from facilitator.core.base import ORACLE, Name, Prose
from facilitator.core.commands import Adopt, Command, Enter, Introduce, SetStats, Strike
from facilitator.core.events import (
    Dropped,
    Entered,
    FunctionNeeded,
    FunctionTaken,
    NpcJoined,
    Rushed,
    StatsSet,
    Unrushed,
)
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.gates import able_vessels, during
from facilitator.core.ritual.sheet import Entry, Part, Ritual
from facilitator.core.rules import NOTHING
from facilitator.core.search.seats import has_room, name_is_taken
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Stage, Verb

planning = during(Stage.PLANNING)
circle_planning = during(Stage.PLANNING, circle_only=True)


def empty_lists(state: State) -> list[Verb]:
    return [kind for kind in SHEET_LISTS if not state.sheet.listed(kind)]


def without_function(state: State) -> list[Name]:
    return [seat.name for seat in able_vessels(state) if not state.sheet.part(seat.name)]


def plan_is_complete(state: State) -> bool:
    return bool(state.sheet.parts) and not empty_lists(state) and not without_function(state)


def set_stats(state: State, command: SetStats) -> Decision:
    numbers = state.rules.numbers
    if not all(numbers.min_stat <= n <= numbers.max_stat for n in (command.power, command.vision)):
        return Refusal.STAT_OUT_OF_RANGE
    return [StatsSet(name=command.by, power=command.power, vision=command.vision)]


def enter(state: State, command: Enter) -> Decision:
    standing = [entry.what for entry in state.sheet.listed(command.verb) if not entry.from_card]
    listed = {*standing, *command.entries}
    if command.verb is Verb.COMPONENT and NOTHING in listed and len(listed) > 1:
        return Refusal.NOTHING_MIXED
    if len(listed) > state.rules.numbers.max_entries:
        return Refusal.LIST_FULL
    entries = dict.fromkeys(command.entries)
    offered = command.by == ORACLE
    new = (Entry(kind=command.verb, what=e, why=command.why, from_card=offered) for e in entries)
    return [Entered(entries=tuple(new))]


def droppable(sheet: Ritual) -> tuple[tuple[Verb, Prose], ...]:
    return (
        *((entry.kind, entry.what) for entry in sheet.entries),
        *((Verb.NEED, function) for function in sheet.needed),
        *((Verb.NPC, npc) for npc in sheet.npcs),
    )


def may_drop(state: State, by: Name) -> Refusal | None:
    return planning(state, by) or (None if droppable(state.sheet) else Refusal.NOT_ON_SHEET)


def drop(state: State, command: Strike) -> Decision:
    if (command.kind, command.what) not in droppable(state.sheet):
        return Refusal.NOT_ON_SHEET
    return [Dropped(what=command.what, kind=command.kind)]


def may_take_function(state: State, by: Name) -> Refusal | None:
    if refusal := planning(state, by):
        return refusal
    return None if any(seat.name == by for seat in able_vessels(state)) else Refusal.UNABLE


def take_function(state: State, command: Adopt) -> Decision:
    """A function of the table's own must say which stat it executes with."""
    known = state.rules.function(command.name)
    if not (stat := known.stat if known else command.stat):
        return Refusal.UNKNOWN_FUNCTION
    part = Part(name=command.by, function=command.name, stat=stat, meets=command.meets)
    return [FunctionTaken(part=part)]


def need_function(state: State, command: Adopt) -> Decision:
    taken = any(part.function == command.name for part in state.sheet.parts)
    if not (state.rules.function(command.name) or command.stat or taken):
        return Refusal.UNKNOWN_FUNCTION
    if command.name in state.sheet.needed:
        return []
    if len(state.sheet.needed) >= state.rules.numbers.max_entries:
        return Refusal.LIST_FULL
    return [FunctionNeeded(function=command.name)]


def rush(state: State, _: Command) -> Decision:
    return [] if state.sheet.rushed else [Rushed()]


def may_unrush(state: State, by: Name) -> Refusal | None:
    return circle_planning(state, by) or (None if state.sheet.rushed else Refusal.NOT_NOW)


def may_add_npc(state: State, by: Name) -> Refusal | None:
    return circle_planning(state, by) or has_room(state)


def add_npc(state: State, command: Introduce) -> Decision:
    if name_is_taken(state, command.name):
        return Refusal.NAME_TAKEN
    return [NpcJoined(name=command.name)]


LAWS: Laws = {
    Verb.STATS: Law(circle_planning, set_stats),
    **{kind: Law(planning, enter) for kind in SHEET_LISTS},
    Verb.DROP: Law(may_drop, drop),
    Verb.FUNCTION: Law(may_take_function, take_function),
    Verb.NEED: Law(circle_planning, need_function),
    Verb.RUSHED: Law(circle_planning, rush),
    Verb.UNRUSHED: Law(may_unrush, lambda _state, _command: [Unrushed()]),
    Verb.NPC: Law(may_add_npc, add_npc),
}
