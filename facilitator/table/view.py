"""The game as front ends show it."""

from dataclasses import dataclass
from typing import Any

from facilitator.core.asks import waiting_for
from facilitator.core.base import Name
from facilitator.core.state import Seat, State
from facilitator.core.terms import Mode, Phase, Verb
from facilitator.language.advice import Phrase, phrases_for
from facilitator.language.prompts import question
from facilitator.table.table import Table


@dataclass(frozen=True)
class SeatView:
    name: Name
    question: str  # An id that is never reused, for `Line.question`.
    asked: Verb | None
    prompt: str
    legal: frozenset[str]
    phrases: list[Phrase]
    suggestions: list[str]


def seat_view(table: Table, seat: Name) -> SeatView:
    context = table.context(seat)
    return SeatView(
        name=seat,
        question=table.questions.of(seat).id,
        asked=context.asked,
        prompt=question(table.state, table.game.texts, seat),
        legal=frozenset(context.legal),
        phrases=phrases_for(context),
        suggestions=list(context.offered),
    )


def missing(state: State) -> list[Verb]:
    return state.scene.missing if state.phase in (Phase.PLACE, Phase.FRAMING) else []


def summary(state: State) -> dict[str, Any]:
    """The `state` of a JSON line, as docs/scripting.md promises it."""

    def player(seat: Seat) -> dict[str, Any]:
        shown = {
            "name": seat.name,
            "status": seat.status,
            "rituals": seat.fragments,
            "away": seat.away,
        }
        tracks = {
            "harm",
            "mind_harm",
            "burned_out",
            "hunger",
            "debts",
            "conditions",
            "power",
            "vision",
        }
        return shown | (
            seat.model_dump(include=tracks) if state.mode is Mode.CIRCLE else {"card": seat.card}
        )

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
                {
                    "name": r.name,
                    "stage": r.stage,
                    "stat": r.stat,
                    "total": r.total,
                    "result": r.result,
                }
                for r in sheet.rolls
            ],
        },
    }
