"""How a scene and a story end: a fragment, a cut, death or transcendence."""

from facilitator.core.base import Name
from facilitator.core.commands import Command, Tell
from facilitator.core.events import (
    CutProposed,
    Event,
    FragmentWon,
    NameSpoken,
    Narrated,
    SceneCut,
    StoryEnded,
    Struck,
)
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.search.calls import in_play
from facilitator.core.search.seats import next_scene
from facilitator.core.state import State
from facilitator.core.terms import Phase, Role, Status, Verb


def end_story(state: State, status: Status) -> list[Event]:
    name = state.seeker.name
    return [StoryEnded(name=name, status=status), next_scene(state.with_seat(name, status=status))]


def end_scene(state: State, *, fragment: bool, dies: bool) -> list[Event]:
    events: list[Event] = []
    if fragment:
        fragments = state.seeker.fragments + 1
        events.append(FragmentWon(name=state.seeker.name, fragments=fragments))
        if fragments >= state.rules.numbers.fragments:
            return events  # The whole name wins over death.
    return events + (end_story(state, Status.DEAD) if dies else [next_scene(state)])


def may_cut(state: State, by: Name) -> Refusal | None:
    proposer = state.scene.cut_by
    waiting = proposer is not None and state.scene.same_side(proposer, by)
    return in_play(state) or (Refusal.CUT_NEEDS_OTHER_SIDE if waiting else None)


def cut(state: State, command: Command) -> Decision:
    if state.scene.cut_by is None:
        return [CutProposed(by=command.by)]
    return [SceneCut(), next_scene(state)]


def may_name(state: State, by: Name) -> Refusal | None:
    if state.phase is not Phase.TRANSCENDENCE:
        return Refusal.NOT_NOW
    return None if by == state.scene.seeker else Refusal.SEEKER_ONLY


def speak_name(state: State, command: Tell) -> Decision:
    old = state.seeker.divine_name
    struck: list[Event] = [] if old is None else [Struck(texts=(old,))]
    return [*struck, NameSpoken(name=command.by, text=command.text)]


def may_transcend(state: State, by: Name) -> Refusal | None:
    return may_name(state, by) or (Refusal.NAME_FIRST if state.seeker.divine_name is None else None)


def transcend(state: State, command: Tell) -> Decision:
    seen = Narrated(by=command.by, text=command.text, role=Role.ASIDE)
    return [seen, *end_story(state, Status.TRANSCENDED)]


LAWS: Laws = {
    Verb.CUT: Law(may_cut, cut),
    Verb.NAME: Law(may_name, speak_name),
    Verb.TRANSCEND: Law(may_transcend, transcend),
}
