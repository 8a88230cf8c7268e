"""Care at the table. Anyone may use these at any time, and no event says who did."""

from facilitator.core.base import Name
from facilitator.core.commands import Command, Point, SetLimit
from facilitator.core.events import Erased, LimitSet, Paused
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import Verb


def always(_state: State, _by: Name) -> Refusal | None:
    return None


def may_resume(state: State, _: Name) -> Refusal | None:
    return None if state.paused else Refusal.NOT_PAUSED


def set_paused(_: State, command: Command) -> Decision:
    return [Paused(paused=command.verb is Verb.PAUSE)]


def erase(_: State, command: Point) -> Decision:
    return [Erased(texts=command.texts)]


def set_limit(state: State, command: SetLimit) -> Decision:
    held = {limit.words for limit in (*state.limits, command.limit)}
    if len(held) > state.rules.numbers.max_limits:
        return Refusal.TOO_MANY_LIMITS
    return [LimitSet(limit=command.limit)]


LAWS: Laws = {
    Verb.PAUSE: Law(always, set_paused),
    Verb.RESUME: Law(may_resume, set_paused),
    Verb.ERASE: Law(always, erase),
    Verb.LIMIT: Law(always, set_limit),
}
