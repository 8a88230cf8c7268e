"""Calling an action Difficult, Perilous or Both, and declaring it a Ritual Action."""

from functools import partial

from facilitator.core.base import Name
from facilitator.core.commands import Command, DeclareRitual, Point
from facilitator.core.events import (
    Allowed,
    Called,
    Event,
    JudgementAsked,
    RitualDeclared,
    Struck,
    Withdrawn,
)
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.search.scene import Action, Call
from facilitator.core.state import State
from facilitator.core.terms import CALLS, Phase, Verb

CALL_OPEN = (Phase.STAKES, Phase.CHOICE)


def in_play(state: State) -> Refusal | None:
    if state.phase in (Phase.PLACE, Phase.FRAMING):
        return Refusal.SCENE_NOT_OPEN
    if state.phase in CALL_OPEN:
        return Refusal.CALL_STANDS
    return None if state.phase is Phase.PLAY else Refusal.NOT_NOW


def open_call(state: State) -> Call:
    assert state.scene.call, "the gate has checked that a call is open"
    return state.scene.call


def callable_actions(state: State, by: Name) -> list[Action]:
    """The other side's recent actions that are still open, oldest first."""
    scene = state.scene
    return [each for each in scene.actions if not (each.resolved or scene.same_side(each.by, by))]


def seekers_action(state: State) -> Action | None:
    return next((a for a in reversed(state.scene.actions) if a.by == state.scene.seeker), None)


def target(state: State, by: Name) -> Action | Refusal:
    scene = state.scene
    if by != scene.seeker:
        return seekers_action(state) or Refusal.NO_ACTION
    if not scene.actions or scene.actions[-1].resolved:
        return Refusal.NO_ACTION
    return Refusal.OWN_ACTION if scene.actions[-1].by == by else scene.actions[-1]


def on_calling_side(state: State, by: Name) -> Refusal | None:
    if state.phase not in CALL_OPEN:
        return Refusal.NO_CALL
    return None if state.scene.same_side(by, open_call(state).caller) else Refusal.CALLING_SIDE_ONLY


def was_spared(state: State) -> bool:
    action = state.scene.action(open_call(state).action)
    return bool(action and action.spared)


def may_call(kind: Verb, state: State, by: Name) -> Refusal | None:
    if kind is Verb.BOTH and state.phase is Phase.STAKES and not on_calling_side(state, by):
        raises = open_call(state).kind is not Verb.BOTH and not was_spared(state)
        return None if raises else Refusal.CALL_STANDS
    if refusal := in_play(state):
        return refusal
    aimed_at = target(state, by)
    return aimed_at if isinstance(aimed_at, Refusal) else None


def call(state: State, command: Command) -> Decision:
    if standing := state.scene.call:
        return [Called(call=standing.but(kind=command.verb, caller=command.by))]
    action = target(state, command.by)
    assert isinstance(action, Action)
    act = state.scene.held_act if action.by == state.scene.seeker else None
    made = Call(kind=command.verb, caller=command.by, actor=action.by, action=action.text, act=act)
    return [Called(call=made)]


def may_aim(state: State, by: Name) -> Refusal | None:
    stated = Refusal.STAKES_ALREADY_STATED if state.phase is Phase.CHOICE else None
    return on_calling_side(state, by) or stated


def aim(state: State, command: Point) -> Decision:
    """A ritual was declared of one action, so it does not follow the call to another."""
    standing = open_call(state)
    for action in callable_actions(state, command.by):
        if action.text in command.texts:
            act = standing.act if action.text == standing.action else None
            return [Called(call=standing.but(actor=action.by, action=action.text, act=act))]
    return Refusal.NO_SUCH_ACTION


def without_stakes(call: Call) -> list[Event]:
    return [Struck(texts=call.stakes.texts)] if call.stakes else []


def withdraw(state: State, command: Command) -> Decision:
    return [*without_stakes(open_call(state)), Withdrawn(by=command.by)]


def may_ask_judgement(state: State, by: Name) -> Refusal | None:
    if by != state.scene.seeker:
        return Refusal.SEEKER_ONLY
    return in_play(state) or (None if seekers_action(state) else Refusal.NO_ACTION)


def ask_judgement(state: State, _: Command) -> Decision:
    return [JudgementAsked(act=state.scene.held_act)]


def may_allow(state: State, by: Name) -> Refusal | None:
    if by == state.scene.seeker:
        return Refusal.EYES_ONLY
    return in_play(state) or (None if state.scene.judging else Refusal.NOT_ASKED)


def allow(_: State, command: Command) -> Decision:
    return [Allowed(by=command.by)]


def may_declare_ritual(state: State, by: Name) -> Refusal | None:
    if state.phase not in CALL_OPEN or by != state.scene.seeker:
        return may_ask_judgement(state, by)
    return None if open_call(state).actor == by else Refusal.MORTAL_RITUAL


def declare_ritual(state: State, command: DeclareRitual) -> Decision:
    if command.act not in range(len(state.card.acts)):
        return Refusal.NO_SUCH_ACT
    if not state.scene.call:
        return [JudgementAsked(act=command.act)]
    if state.scene.call.act == command.act:
        return []
    return [RitualDeclared(act=command.act)]


LAWS: Laws = {
    **{kind: Law(partial(may_call, kind), call) for kind in CALLS},
    Verb.AIM: Law(may_aim, aim),
    Verb.WITHDRAW: Law(on_calling_side, withdraw),
    Verb.JUDGE: Law(may_ask_judgement, ask_judgement),
    Verb.ALLOW: Law(may_allow, allow),
    Verb.RITUAL: Law(may_declare_ritual, declare_ritual),
}
