"""Plays a reading: decides it, commits it, reports it, and lets the AI Eyes have their say."""

from collections.abc import Callable, Sequence

from facilitator.core.base import Name, TextId
from facilitator.core.commands import Command
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.language.intents import build_all
from facilitator.language.phrases import phrasebook
from facilitator.language.reading import Context, decide_all
from facilitator.language.story import Passage
from facilitator.narrator.cues import Cue, Job, Proposal, invited, owed
from facilitator.narrator.oracle import Oracle
from facilitator.store.game import SavedGame
from facilitator.table.host import Host
from facilitator.table.messages import Say, Tone
from facilitator.table.turns import Origin, passages, turn_kind


class Performer:
    def __init__(self, game: SavedGame, host: Host) -> None:
        self._game, self._host = game, host
        self.oracle = Oracle(game.rulebook, game.texts)
        self.revision = 0  # Goes up with every change, so that a late answer can be dropped.
        # A model takes the cues that this accepts; they wait in `pending` for `answer`.
        self.defers: Callable[[Cue], bool] = lambda _cue: False
        self.pending: Cue | None = None
        self._invited: list[Cue] = []
        self._let_pass: TextId | None = None

    @property
    def state(self) -> State:
        return self._game.state

    def context(self, seat: Name) -> Context:
        book = phrasebook(self._game.rulebook.phrase_sources)
        return Context(self.state, seat, self._game.texts, book)

    def moved_on(self) -> None:
        self.revision += 1
        self.pending, self._invited = None, []

    def play(
        self, context: Context, commands: Sequence[Command], origin: Origin
    ) -> tuple[list[Passage], list[Say]] | Refusal:
        before = self.state
        events = decide_all(before, commands)
        if isinstance(events, Refusal):
            return events
        if not events:
            return [], []
        told = passages(context, commands, origin)
        self._game.commit(turn_kind(events, origin), events, told)
        waiting = self._invited if origin.generated else []
        self.moved_on()
        self._invited = [*waiting, *invited(before, events)]
        tone = Tone.STORY if origin.generated else Tone.ECHO
        lines = [Say(passage.words, tone, passage.speaker) for passage in told]
        return told, lines + self._host.reports(before, events)

    def carry_on(self) -> list[Say]:
        """Everything that the oracle has to say, up to the first cue that a model takes."""
        says: list[Say] = []
        while not self.pending and (cue := self._next_cue()):
            if self.defers(cue):
                self.pending = cue
            else:
                says += self._perform(cue, [])
        return says

    def answer(self, proposals: Sequence[Proposal]) -> list[Say]:
        """A model's answer to `pending`. If the core takes none of it, the oracle answers."""
        cue, self.pending = self.pending, None
        return self._perform(cue, proposals) if cue else []

    def _next_cue(self) -> Cue | None:
        if self._invited:
            return self._invited.pop(0)
        cue = owed(self.state)
        passed_over = cue and cue.job is Job.RESPOND and self.state.scene.latest == self._let_pass
        return None if passed_over else cue

    def _perform(self, cue: Cue, proposals: Sequence[Proposal]) -> list[Say]:
        revision = self.revision
        says = [say for each in proposals for say in self._propose(each)]
        if self.revision == revision:
            says = [say for each in self.oracle.answer(cue) for say in self._propose(each)]
        if self.revision == revision and cue.event is None:
            assert cue.job is Job.RESPOND, f"the oracle must always be able to {cue.job}"
            self._let_pass = self.state.scene.latest
        return says

    def _propose(self, proposal: Proposal) -> list[Say]:
        context = self.context(proposal.seat)
        reading = build_all(context, proposal.intents)
        played = self.play(context, reading.commands, Origin(True, proposal.source, proposal.about))
        return [] if isinstance(played, Refusal) else played[1]
