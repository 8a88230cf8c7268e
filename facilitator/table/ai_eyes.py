"""The AI Eyes' turn: each cue in order, up to the first that has to wait for a model."""

from collections.abc import Iterator

from facilitator.core.base import TextId
from facilitator.core.refusals import Refusal
from facilitator.narrator.cues import Cue, Job, owed
from facilitator.reading.intents import build_all
from facilitator.table.messages import Say
from facilitator.table.referee import Origin, Referee
from facilitator.table.scheduler import Scheduler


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
