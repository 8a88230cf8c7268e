"""The AI Eyes' turn: each cue in order, up to the first that has to wait for a model."""

from collections.abc import Iterator

from facilitator.core.base import TextId
from facilitator.core.refusals import Refusal
from facilitator.core.terms import Phase
from facilitator.narrator.cues import Cue, Job, owed
from facilitator.reading.intents import build, build_all
from facilitator.reading.meaning import Context, Meaning
from facilitator.table.messages import Say
from facilitator.table.referee import Origin, Referee
from facilitator.table.scheduler import Scheduler
from facilitator.text.phrases import Intent
from facilitator.world.utterances import defers
from facilitator.world.world import World


def left_to_the_eyes(world: World, context: Context, text: str) -> Meaning | None:
    """ "No idea" is no table talk when the Eyes have just handed a question back."""
    state = context.state
    is_open = state.phase is Phase.PLAY and context.is_seeker and not state.has_human_eye
    if (
        is_open
        and not text.startswith("/")
        and defers(text)
        and world.here(state).handed_back(world.story.next_id)
    ):
        return build(context, Intent("remark", text))
    return None


class AiEyes:
    def __init__(self, referee: Referee, scheduler: Scheduler) -> None:
        self._referee, self._scheduler = referee, scheduler
        self._let_pass: TextId | None = None

    def speak(self) -> Iterator[Say]:
        while (cue := self._next_cue()) and not self._scheduler.must_wait(cue):
            before = self._referee.changes
            for answer in self._scheduler.answers(cue):
                for line in answer:
                    context = self._referee.context(line.seat)
                    commands = build_all(context, line.intents).commands
                    played = self._referee.play(
                        context, commands, Origin(True, line.source, line.about)
                    )
                    yield from () if isinstance(played, Refusal) else played.say
                if self._referee.changes > before:
                    break
            else:
                assert cue.event or cue.job is Job.RESPOND, f"the oracle must always {cue.job}"
                self._let_pass = self._let_pass if cue.event else cue.state.scene.latest

    def _next_cue(self) -> Cue | None:
        if self._scheduler.pending or self._referee.invited:
            return self._scheduler.pending or self._referee.invited.pop(0)
        cue = owed(self._referee.state)
        passed_over = cue and cue.job is Job.RESPOND and cue.state.scene.latest == self._let_pass
        return None if passed_over else cue
