"""The game as a script sees it."""

from typing import Any

from facilitator.core.asks import waiting_for
from facilitator.core.state import Seat, State
from facilitator.core.terms import Mode, Phase, Verb
from facilitator.text.story import Story, labels

VESSEL = {"harm", "mind_harm", "burned_out", "hunger", "debts", "conditions", "power", "vision"}


def missing(state: State) -> list[Verb]:
    return state.scene.missing if state.phase in (Phase.PLACE, Phase.FRAMING) else []


def summary(state: State, story: Story) -> dict[str, Any]:
    """The `state` of a JSON line, as docs/scripting.md promises it."""

    def player(seat: Seat) -> dict[str, Any]:
        shown = {"name": seat.name, "status": seat.status, "rituals": seat.fragments}
        own = VESSEL if state.mode is Mode.CIRCLE else {"card"}
        burdens = {key: labels(story, getattr(seat, key)) for key in own & {"debts", "conditions"}}
        return shown | seat.model_dump(include={"away", *own}) | burdens

    call, sheet = state.scene.call, state.ritual
    return {
        "phase": state.phase,
        "paused": state.paused,
        "round": state.round,
        "scene": state.scene.number,
        "seeker": state.scene.seeker,
        "missing": missing(state),
        "waiting_for": waiting_for(state),
        "players": [player(seat) for seat in state.people],
        "call": call
        and {
            "kind": call.kind,
            "actor": call.actor,
            "caller": call.caller,
            "ritual": call.act is not None,
        },
        "ritual": sheet
        and {
            "stage": sheet.stage,
            "outcome": sheet.outcome,
            "catastrophe": sheet.catastrophe,
            "rolls": [
                r.model_dump(include={"name", "stage", "stat", "result"}) | {"total": r.total}
                for r in sheet.rolls
            ],
        },
    }
