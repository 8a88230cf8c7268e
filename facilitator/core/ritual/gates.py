"""Nothing of a stage is accepted outside it."""

from facilitator.core.base import ORACLE, Name
from facilitator.core.law import Gate
from facilitator.core.refusals import Refusal
from facilitator.core.state import Seat, State
from facilitator.core.terms import Mode, Stage


def during(*stages: Stage, circle_only: bool = False) -> Gate:
    def gate(state: State, by: Name) -> Refusal | None:
        if circle_only and state.mode is not Mode.CIRCLE:
            return Refusal.CIRCLE_ONLY
        if not state.ritual:
            return Refusal.NO_RITUAL
        if state.ritual.rite and by not in (state.scene.seeker, ORACLE):
            return Refusal.SEEKER_ONLY
        return None if state.ritual.stage in stages else Refusal.WRONG_STAGE

    return gate


def participants(state: State) -> int:
    return 1 if state.sheet.rite else len(state.present) + len(state.sheet.npcs)


def is_able(state: State, seat: Seat) -> bool:
    return not seat.burned_out and max(seat.harm, seat.mind_harm) < state.rules.numbers.track


def able_vessels(state: State) -> list[Seat]:
    if state.sheet.rite:
        return [state.seeker]
    return [seat for seat in state.present if is_able(state, seat)]
