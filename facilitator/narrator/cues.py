"""When a narrator has something to say."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from facilitator.core import events as ev
from facilitator.core.asks import Ask, asked_of, asks
from facilitator.core.base import ORACLE, Name
from facilitator.core.game import evolve, obstacle
from facilitator.core.ritual.planning import empty_lists
from facilitator.core.state import State
from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Phase, Result, Rituals, Stage, Verb
from facilitator.narrator.invitations import Invitation

FRAMING = (Verb.PLACE, *ELEMENTS, Verb.DETAIL)
# What a suggestion is for, beyond the verbs that a person can be asked.
PLAN, ACTION, NARRATION = "plan", "action", "narration"


class Job(StrEnum):
    FRAME = auto()  # Every element and detail that AI Eyes still owe.
    RESPOND = auto()  # Answer the Seeker's latest narration, or call it.
    JUDGE = auto()
    STAKES = auto()
    CHOOSE = auto()
    CUT = auto()
    AFTERMATH = auto()
    VISION = auto()
    OMEN = auto()
    HELPER = auto()
    PART = auto()  # An AI Eye's part in a finale or an ending.
    PLAN = auto()  # A rite's plan, from the story.
    ECHO = auto()  # What a Vessel confided comes back when they miss.
    SUGGEST = auto()  # Ideas for a person.
    RECAP = auto()
    READ = auto()  # Whether an Eye's narration hid a call.


@dataclass(frozen=True)
class Cue:
    job: Job
    seat: Name
    state: State  # For narration that an event invites, the state just before that event.
    event: ev.Event | None = None
    said: tuple[str, ...] = ()  # The ideas already offered, or the narration to read.
    batch: int = 0  # How many sets of ideas this question has had.
    invitation: Invitation | None = None
    seconds: float = 0  # How long a model may take. The scheduler sets it.


def ai_eyes(state: State) -> list[Name]:
    return [eye.name for eye in state.eyes if eye.ai]


def next_to_speak(state: State, offset: int = 0) -> Name:
    eyes = ai_eyes(state)
    return eyes[(state.scene.number + state.scene.seeker_actions + offset) % len(eyes)]


def owed(state: State) -> Cue | None:
    """What the game needs from an AI Eye now. It follows from the state, so it survives a crash."""
    if state.paused or not ai_eyes(state):
        return None
    if waiting := asks(state):
        seat, verb = waiting[0]
        job = {Verb.STAKES: Job.STAKES, Verb.ACCEPT: Job.CHOOSE}.get(verb, Job.FRAME)
        return Cue(job, seat, state) if state.is_ai(seat) else None
    if state.phase is not Phase.PLAY:
        return None
    scene, alone = state.scene, not state.has_human_eye
    if alone and scene.cut_by == scene.seeker:
        return Cue(Job.CUT, next_to_speak(state), state)
    if alone and scene.judging:
        return Cue(Job.JUDGE, next_to_speak(state), state)
    if not scene.answered and scene.latest is not None and not scene.judging:
        return Cue(Job.RESPOND, next_to_speak(state), state)
    return None


def invited(state: State, event: ev.Event) -> Iterator[Cue]:
    """Narration that an event invites. No rule waits for it."""
    solo = bool(ai_eyes(state)) and not state.has_human_eye
    match event:
        case ev.Resolved(call=call) if solo and call.actor == state.scene.seeker:
            yield Cue(Job.AFTERMATH, next_to_speak(state), state, event)
        case ev.RitualOpened(ritual=sheet) if sheet.is_finale or (sheet.rite and sheet.number > 1):
            yield Cue(Job.PLAN, ORACLE, evolve(state, event), event)
        case ev.Rolled(npc=False, roll=roll) if roll.result is Result.MISS and not state.sheet.rite:
            yield Cue(Job.ECHO, ORACLE, state, event)
        case ev.FragmentWon() if state.rituals is Rituals.FINALE and state.is_last_fragment:
            pass  # The finale tells it.
        case ev.FragmentWon() | ev.FragmentLost() | ev.StoryEnded() if solo:
            yield Cue(Job.AFTERMATH, next_to_speak(state, 1), state, event)
        case ev.Affected(effects=effects) if effects.vision:
            yield Cue(Job.VISION, ORACLE, state, event)
        case ev.RiskCameTrue():
            yield Cue(Job.OMEN, ORACLE, state, event)
        case ev.Rolled(npc=True, roll=roll) if roll.stage is Stage.CLOSING:
            yield Cue(Job.HELPER, ORACLE, state, event)


def owed_by_ai(state: State) -> list[Ask]:
    return [ask for ask in asks(state) if state.is_ai(ask.seat)]


def subject(state: State, seat: Name) -> str | None:
    """Functions, picks and rolls are lists to choose from, which the oracle has by heart."""
    asked = asked_of(state, seat)
    if asked in (*FRAMING, Verb.STAKES, Verb.NAME, Verb.TRANSCEND):
        return asked
    if asked in SHEET_LISTS and empty_lists(state):
        return PLAN
    if state.phase is Phase.PLAY:
        return ACTION if seat == state.scene.seeker else NARRATION
    return None


def may_hide_a_call(state: State, seat: Name) -> bool:
    """Only an Eye's narration: the Seeker's own leaves no mortal's action to call."""
    as_eye = state.phase is Phase.PLAY and seat != state.scene.seeker
    return as_eye and not obstacle(state, seat, Verb.DIFFICULT)
