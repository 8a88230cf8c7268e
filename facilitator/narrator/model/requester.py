"""Puts tasks to a model: two tries within one deadline, a count of tokens, rest after trouble."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from facilitator.errors import UserError
from facilitator.narrator.cues import Cue
from facilitator.narrator.model.replies import Completion, read_reply, schema
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.task import Draft, Task
from facilitator.narrator.model.troubles import Cause, Health, Trouble
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Beat, Proposal
from facilitator.safety.clauses import compile_all
from facilitator.safety.guard import Fault
from facilitator.text import encoder
from facilitator.text.catalogue import word

if TYPE_CHECKING:
    from facilitator.narrator.model.client import Client

TRIES, UNRULY_AFTER, LINES_KEPT = 2, 3, 200
CHARACTERS_PER_TOKEN = 4


def load(settings: ModelSettings) -> "Client":
    """All that is slow the first time. It runs in a thread while the table plays."""
    from facilitator.narrator.model import prompting
    from facilitator.narrator.model.client import Client

    prompting.compile_all()
    compile_all()
    encoder.loaded()
    return Client(settings)


class Requester:
    def __init__(self, settings: ModelSettings, tally: Callable[[int], int]) -> None:
        """`tally` adds to the game's count of tokens, and gives the total."""
        self.settings, self.health, self._tally = settings, Health(settings), tally
        self.replies = self.passed = 0
        # Every line given to the table, even one since erased. Only the guard reads them.
        self.said: deque[str] = deque(maxlen=LINES_KEPT)
        self._spent, self._capped, self._unruly = tally(0), False, 0
        self._client = asyncio.get_running_loop().run_in_executor(None, load, settings)

    async def loaded(self) -> None:
        await asyncio.wait([self._client])

    @property
    def available(self) -> bool:
        return not self._capped and not self.health.resting

    def usage(self) -> str:
        cap = self.settings.token_cap
        return word(
            "model.usage",
            name=self.settings.name,
            spent=f"{self._spent:,}",
            cap=word("model.of_cap", cap=f"{cap:,}") if cap else "",
            passed=self.passed,
            replies=self.replies,
        )

    async def propose(self, task: Task, view: Viewpoint, cue: Cue) -> Beat:
        """Whatever passed the guard in the better try; nothing, if the model is in trouble."""
        best: list[Proposal] = []
        decided = None
        faults: list[Fault] = []
        try:
            async with asyncio.timeout(cue.seconds):
                for _ in range(TRIES):
                    if not self.available:
                        return Beat(cue, decided, best)
                    found, faults, decided = self.vet(await self.ask(task, faults), task, view)
                    best = max(best, found, key=len)
                    if len(best) >= task.enough:
                        break
        except Trouble as trouble:
            self.health.failed(trouble)
        except TimeoutError:
            # A model that has answered once, or had only part of its time, is not at fault.
            if not faults and cue.seconds >= self.settings.deadline_seconds:
                self.health.failed(Trouble(Cause.TIMEOUT))
        except Exception as error:  # Whatever it is, the game goes on without the model.
            self.health.failed(Trouble(Cause.BROKEN, type(error).__name__))
        else:
            self.health.succeeded()
            self._unruly = 0 if best else self._unruly + 1
            if self._unruly >= UNRULY_AFTER:
                self.health.failed(Trouble(Cause.UNRULY))
        return Beat(cue, decided, best)

    async def ask(self, task: Task, faults: list[Fault]) -> Completion:
        """The prompt is paid for first, since a server charges for a request that is given up."""
        from facilitator.narrator.model.prompting import messages

        client, (system, user) = self._client.result(), messages(task, faults)
        guess = len(system + user) // CHARACTERS_PER_TOKEN
        if 0 < self.settings.token_cap < self._spent + guess:
            self._capped = True
            raise Trouble(Cause.CAP)
        self._spend(guess)
        try:
            completion = await client.complete(system, user, schema(task.fields))
        except Trouble:
            self._spend(-guess)
            raise
        counted = completion.usage and completion.usage.total_tokens
        self._spend(counted - guess if counted else len(completion.raw) // CHARACTERS_PER_TOKEN)
        return completion

    def vet(
        self, completion: Completion, task: Task, view: Viewpoint
    ) -> tuple[list[Proposal], list[Fault], str | None]:
        text = completion.text()
        self.replies += 1
        reply = read_reply(text, task.fields, prose=task.prose and not completion.cut_off)
        if reply is None:
            return [], [Fault.TOO_LONG if completion.cut_off else Fault.UNREADABLE], None
        draft = Draft(reply, task, view.state, view.story)
        draft.earlier += self.said
        found = list(task.read(draft))
        self.passed += not draft.faults
        return found, draft.faults, draft.decided

    def _spend(self, tokens: int) -> None:
        self._spent += tokens
        with suppress(UserError):  # The next line tells the table that the file cannot be written.
            self._tally(tokens)

    async def close(self) -> None:
        await self.loaded()
        if not self._client.exception():
            await self._client.result().close()
