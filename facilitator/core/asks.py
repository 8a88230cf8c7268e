"""Whom the game is waiting for, and for what."""

from typing import NamedTuple

from facilitator.core.base import Name
from facilitator.core.ritual.gates import able_vessels
from facilitator.core.ritual.planning import empty_lists, without_function
from facilitator.core.search.framing import deal
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Phase, Stage, Verb


class Ask(NamedTuple):
    seat: Name
    verb: Verb


def asks(state: State) -> list[Ask]:
    """In the order asked. Free play and a finished game ask nothing of anyone."""
    scene, phase = state.scene, state.phase
    if phase is Phase.RITUAL:
        return ritual_asks(state)
    if phase is Phase.PLACE:
        return [Ask(state.seeker.name, Verb.PLACE)]
    if phase is Phase.FRAMING:
        return [Ask(*owed) for owed in deal(state)]
    if phase is Phase.STAKES and scene.call:
        return [Ask(scene.call.caller, Verb.STAKES)]
    if phase is Phase.CHOICE and scene.call:
        return [Ask(scene.call.actor, Verb.ACCEPT)]
    if phase is Phase.TRANSCENDENCE:
        named = state.seeker.divine_name is not None
        return [Ask(state.seeker.name, Verb.TRANSCEND if named else Verb.NAME)]
    return []


def ritual_asks(state: State) -> list[Ask]:
    sheet = state.sheet
    if sheet.stage is Stage.DONE:
        return []
    if sheet.stage is Stage.PLANNING:
        owed = planning_asks(state)
    elif sheet.stage is Stage.PREPARATION:
        owed = [Ask(part.name, Verb.PREPARE) for part in sheet.parts if not part.picks]
    else:
        owed = [Ask(str(roll.name), Verb.CHOOSE) for roll in sheet.rolls if roll.owed]
        owed += [Ask(part.name, Verb.ROLL) for part in sheet.parts if not sheet.roll_of(part.name)]
    return owed or [Ask(sheet.parts[0].name, Verb.NEXT)]


def planning_asks(state: State) -> list[Ask]:
    if not able_vessels(state):
        return [Ask(seat.name, Verb.RECOVER) for seat in state.present]
    # Anyone may fill a list, but the questions go round so that the quiet are asked too.
    circle = [state.seeker] if state.sheet.rite else state.present
    lists = [
        Ask(circle[(state.sheet.number - 1 + SHEET_LISTS.index(kind)) % len(circle)].name, kind)
        for kind in empty_lists(state)
    ]
    return lists + [Ask(name, Verb.FUNCTION) for name in without_function(state)]


def asked_of(state: State, seat: Name) -> Verb | None:
    return next((ask.verb for ask in asks(state) if ask.seat == seat), None)


def waiting_for(state: State) -> list[Name]:
    return list(dict.fromkeys(ask.seat for ask in asks(state) if not state.is_ai(ask.seat)))
