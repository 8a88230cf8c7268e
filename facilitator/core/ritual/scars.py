"""What a Vessel carries from one ritual to the next, and how it heals."""

from facilitator.core.base import Name
from facilitator.core.commands import Burden, Command, Recover, Strike, Suffer
from facilitator.core.events import Affected, Burdened, Event, Recovered, Settled
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.gates import during
from facilitator.core.rules import Effects
from facilitator.core.state import State
from facilitator.core.terms import Stage, Verb

HUNGER = "hunger"

at_rest = during(Stage.PLANNING, Stage.DONE, circle_only=True)
any_stage = during(*Stage, circle_only=True)


def recovery_scene(state: State, name: Name, mind: bool | None) -> list[Event]:
    seat = state.seat(name)
    if mind is None:
        mind = seat.mind_harm > seat.harm
    ends = seat.burned_out and seat.recoveries + 1 >= state.rules.numbers.burnout_recoveries
    events: list[Event] = [Recovered(name=name, scene=True, burnout_ends=ends)]
    if seat.mind_harm if mind else seat.harm:
        healed = Effects(mind_harm=-1) if mind else Effects(harm=-1)
        events.append(Affected(name=name, effects=healed))
    return events


def recover(state: State, command: Recover) -> Decision:
    return recovery_scene(state, command.by, command.mind)


def may_report_double(state: State, by: Name) -> Refusal | None:
    return at_rest(state, by) or (None if state.seat(by).burned_out else Refusal.NOT_BURNED_OUT)


def report_double(_: State, command: Command) -> Decision:
    return [Recovered(name=command.by, scene=False, burnout_ends=True)]


def may_suffer(state: State, by: Name) -> Refusal | None:
    if refusal := any_stage(state, by):
        return refusal
    made = state.sheet.roll_of(by)
    return Refusal.CHOOSE_FIRST if made and made.owed else None


def suffer(_: State, command: Suffer | Burden) -> Decision:
    if isinstance(command, Burden):
        return [Burdened(name=command.by, text=command.text, is_debt=command.is_debt)]
    return [Affected(name=command.by, effects=command.effects)]


def may_settle(state: State, by: Name) -> Refusal | None:
    seat = state.seat(by)
    burdened = seat.hunger or seat.debts or seat.conditions
    return at_rest(state, by) or (None if burdened else Refusal.NOT_ON_SHEET)


def settle(state: State, command: Strike) -> Decision:
    seat = state.seat(command.by)
    if command.what == HUNGER and seat.hunger:
        return [Affected(name=seat.name, effects=Effects(hunger=-seat.hunger))]
    if command.what not in (*seat.debts, *seat.conditions):
        return Refusal.NOT_ON_SHEET
    return [Settled(name=seat.name, what=command.what)]


LAWS: Laws = {
    Verb.RECOVER: Law(at_rest, recover),
    Verb.DOUBLE: Law(may_report_double, report_double),
    Verb.SUFFER: Law(may_suffer, suffer),
    Verb.SETTLE: Law(may_settle, settle),
}
