"""Who narrates a cue, in what order, and by when. It hands back proposals, and changes nothing.

People play on while a model thinks, and an answer that the game has moved past is dropped.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from time import monotonic

from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.cues import Cue, Job, owed_by_ai
from facilitator.narrator.protocol import Beat, Narrator, Proposal, SlowNarrator

# All that an answer rests on. When any of it changes, the answer is stale.
Key = tuple[object, ...]
Fetch = asyncio.Task[Beat]
PATIENCE = 3  # Deadlines allowed for suggestions, which nobody waits for.


def framing_key(state: State) -> Key:
    return (state.scene.given(Verb.PLACE), state.scene.given(Verb.PEOPLE), *owed_by_ai(state))


class Scheduler:
    """With `scripted`, all that one line sets going shares one deadline."""

    def __init__(
        self, oracle: Narrator[Beat, list[Proposal]], model: SlowNarrator | None, *, scripted: bool
    ) -> None:
        self._oracle, self.model, self._scripted = oracle, model, scripted
        self.pending: Cue | None = None  # An Eye's cue that the model has taken.
        self.landed = asyncio.Event()
        self._awaited: dict[Job, Fetch] = {}
        self._ahead: dict[Key, Fetch] = {}
        self._tried: set[Job] = set()
        self._began: float | None = None

    @property
    def busy(self) -> bool:
        """What is fetched ahead does not count."""
        return bool(self._awaited)

    def request(self, cue: Cue) -> bool:
        """Whether the model has taken the cue."""
        if cue.job in self._tried or not (self.model and self.model.takes(cue)):
            return False
        key = framing_key(cue.state) if cue.job is Job.FRAME else ()
        if old := self._awaited.get(cue.job):
            old.cancel()
        fetched = self._ahead.pop(key, None)
        self._awaited[cue.job] = fetched or self._start(cue, ahead=False)
        return True

    def must_wait(self, cue: Cue) -> bool:
        if not self.pending and self.request(cue):
            self.pending = cue
        return bool(self.pending) and not self._awaited[cue.job].done()

    def answers(self, cue: Cue) -> Iterator[list[Proposal]]:
        """In order of choice: the model's, its decision in the oracle's words, the oracle's."""
        if self.model and self.pending:
            self.pending, beat = None, self._awaited.pop(cue.job).result()
            # The model has had its tries: whatever is still owed of this job is the oracle's.
            self._tried = {cue.job} - {Job.AFTERMATH} if beat.worded else set(Job)
            self.model.shown(beat.worded or ())
            yield beat.worded or []
            yield self._oracle.word(replace(beat, cue=cue))
        yield self._oracle.word(self._oracle.decide(cue))

    def suggestions(self, cue: Cue, key: Key) -> Iterator[Proposal]:
        """Only those of the model's that have already come, and then the oracle's."""
        if self.model and key in self._ahead and self._ahead[key].done():
            self.model.shown(found := self._ahead.pop(key).result().worded or [])
            yield from (each for each in found if each.words not in cue.said)
        yield from self._oracle.word(self._oracle.decide(cue))

    def collect(self) -> tuple[bool, list[Beat]]:
        """Whether the pending cue has its answer, and the other answers that have come."""
        self.landed.clear()
        done = {job for job, fetch in self._awaited.items() if fetch.done()}
        others = done - {self.pending.job} if self.pending else done
        return others != done, [self._awaited.pop(job).result() for job in sorted(others)]

    def look_ahead(self, state: State, wants: Callable[[], Mapping[Key, Cue]]) -> None:
        """A server may take one request at a time, so these give way to whatever is awaited."""
        self._tried, wanted = set(), wants() if self.model else {}
        for key, fetch in list(self._ahead.items()):
            if key not in wanted or (self.busy and not fetch.done()):
                self._ahead.pop(key).cancel()
        if self.model and not self.busy:
            self.model.expect(state)
            for key, cue in wanted.items():
                if key not in self._ahead and self.model.takes(cue):
                    self._ahead[key] = self._start(cue, ahead=True)

    def new_line(self) -> None:
        self._began = None

    def drop(self, *, ahead_too: bool) -> None:
        self.pending = None
        for fetches in (self._awaited, self._ahead)[: 1 + ahead_too]:
            while fetches:
                fetches.popitem()[1].cancel()

    def _start(self, cue: Cue, *, ahead: bool) -> Fetch:
        fetch = asyncio.create_task(self._ask(cue, ahead=ahead))
        fetch.add_done_callback(lambda _: self.landed.set())
        return fetch

    async def _ask(self, cue: Cue, *, ahead: bool) -> Beat:
        assert self.model
        await self.model.loaded()
        seconds = self.model.deadline * (PATIENCE if cue.job is Job.SUGGEST else 1)
        if self._scripted and not ahead:
            seconds -= monotonic() - self._began if self._began else 0
            self._began = self._began or monotonic()
        decided = await self.model.decide(cue := replace(cue, seconds=seconds))
        if decided and decided.worded is not None:
            return decided
        worded = await self.model.word(decided or self._oracle.decide(cue))
        return Beat(cue, decided.does if decided else None, worded)
