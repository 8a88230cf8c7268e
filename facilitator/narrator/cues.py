"""When the AI Eyes or the oracle have something to say, and what they may propose."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from facilitator.core import events as ev
from facilitator.core.asks import asks
from facilitator.core.base import ORACLE, Name
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.core.terms import Phase, Stage, Verb
from facilitator.language.phrases import Intent
from facilitator.language.prompts import has_human_eye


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


@dataclass(frozen=True)
class Cue:
    job: Job
    seat: Name
    state: State  # For narration that an event invites, the state just before that event.
    event: ev.Event | None = None


@dataclass(frozen=True)
class Proposal:
    """One line for one seat. It passes through the same language and core as a person's."""

    seat: Name
    intents: tuple[Intent, ...]
    source: str = ""
    about: str = ""
    label: str = ""  # How it reads as a suggestion, where that is not just its text.

    @property
    def words(self) -> str:
        return self.label or self.intents[-1].text


def proposal(
    seat: Name, intent: str, text: str = "", source: str = "", about: str = ""
) -> Proposal:
    return Proposal(seat, (Intent(intent, text),), source, about)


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
    scene, alone = state.scene, not has_human_eye(state)
    if alone and scene.cut_by == scene.seeker:
        return Cue(Job.CUT, next_to_speak(state), state)
    if alone and scene.judging:
        return Cue(Job.JUDGE, next_to_speak(state), state)
    if not scene.answered and scene.latest is not None and not scene.judging:
        return Cue(Job.RESPOND, next_to_speak(state), state)
    return None


def invited(state: State, events: Iterable[ev.Event]) -> Iterator[Cue]:
    """Narration that these events invite. No rule waits for it."""
    for event in events:
        solo = bool(ai_eyes(state)) and not has_human_eye(state)
        match event:
            case ev.Resolved(call=call) if solo and call.actor == state.scene.seeker:
                yield Cue(Job.AFTERMATH, next_to_speak(state), state, event)
            case ev.FragmentWon() | ev.FragmentLost() | ev.StoryEnded() if solo:
                yield Cue(Job.AFTERMATH, next_to_speak(state, 1), state, event)
            case ev.Affected(effects=effects) if effects.vision:
                yield Cue(Job.VISION, ORACLE, state, event)
            case ev.RiskCameTrue():
                yield Cue(Job.OMEN, ORACLE, state, event)
            case ev.Rolled(npc=True, roll=roll) if roll.stage is Stage.CLOSING:
                yield Cue(Job.HELPER, ORACLE, state, event)
        state = evolve(state, event)
