"""Stating the stakes of a call, and the actor's answer."""

from facilitator.core.base import Name
from facilitator.core.commands import Command, Tell
from facilitator.core.events import Event, Narrated, Resolved, Spared, StakesStated
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.sheet import Rite
from facilitator.core.search.calls import (
    CALL_OPEN,
    on_calling_side,
    open_call,
    was_spared,
    without_stakes,
)
from facilitator.core.search.endings import end_scene
from facilitator.core.search.rite import open_rite
from facilitator.core.search.scene import Call, Stakes
from facilitator.core.state import State
from facilitator.core.terms import Phase, Rituals, Role, Verb


def is_lethal(call: Call) -> bool:
    return bool(call.stakes and call.stakes.lethal)


def may_state_stakes(state: State, by: Name) -> Refusal | None:
    if refusal := on_calling_side(state, by):
        return refusal
    stated = open_call(state).stakes
    return Refusal.STAKES_ALREADY_STATED if stated and stated.by != by else None


def may_state_lethal(state: State, by: Name) -> Refusal | None:
    if refusal := may_state_stakes(state, by):
        return refusal
    call = open_call(state)
    if call.actor != state.scene.seeker or call.kind is Verb.DIFFICULT or was_spared(state):
        return Refusal.CANNOT_BE_LETHAL
    return Refusal.NO_LETHAL_STAKES if Verb.LETHAL in state.banned_topics else None


def state_stakes(state: State, command: Tell) -> Decision:
    stakes = Stakes(by=command.by, texts=(command.text,), lethal=command.verb is Verb.LETHAL)
    return [*without_stakes(open_call(state)), StakesStated(stakes=stakes)]


def may_accept(state: State, by: Name) -> Refusal | None:
    if state.phase not in CALL_OPEN:
        return Refusal.NO_CALL
    if by != open_call(state).actor:
        return Refusal.ACTOR_ONLY
    return Refusal.STAKES_FIRST if state.phase is Phase.STAKES else None


def may_refuse(state: State, by: Name) -> Refusal | None:
    if refusal := may_accept(state, by):
        return refusal
    call = open_call(state)
    return Refusal.CANNOT_REFUSE_BOTH if call.kind is Verb.BOTH and not is_lethal(call) else None


def answer(state: State, command: Command) -> Decision:
    """A `Tell` carries the rest of the actor's answer, which is kept with the scene."""
    call, accepted = open_call(state), command.verb is Verb.ACCEPT
    if is_lethal(call) and not accepted:
        return [*without_stakes(call), Spared()]
    success = accepted and call.kind is not Verb.BOTH
    events: list[Event] = [Resolved(call=call, accepted=accepted, success=success)]
    if isinstance(command, Tell):
        events.append(Narrated(by=command.by, text=command.text, role=Role.ASIDE))
    if call.actor != state.scene.seeker:
        return events
    if not success or call.act is None:
        return events + end_scene(state, fragment=False, dies=is_lethal(call))
    if state.rituals is Rituals.STAGED:
        return [*events, open_rite(state, Rite(act=call.act, lethal=is_lethal(call)), call.kind)]
    events += end_scene(state, fragment=True, dies=is_lethal(call))
    if state.rituals is Rituals.FINALE and state.is_last_fragment:
        events.append(open_rite(state, Rite(act=call.act, is_finale=True), call.kind))
    return events


LAWS: Laws = {
    Verb.STAKES: Law(may_state_stakes, state_stakes),
    Verb.LETHAL: Law(may_state_lethal, state_stakes),
    Verb.ACCEPT: Law(may_accept, answer),
    Verb.REFUSE: Law(may_refuse, answer),
}
