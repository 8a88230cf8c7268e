"""Puts tasks to a model: two tries within one deadline, a count of tokens, rest after trouble."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from facilitator.errors import UserError
from facilitator.narrator.cues import Cue
from facilitator.narrator.model.loading import Loader, as_trouble
from facilitator.narrator.model.replies import Completion, read_reply
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.task import Draft, Task
from facilitator.narrator.model.troubles import Cause, Health, Trouble
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Beat, Proposal
from facilitator.safety.guard import Fault
from facilitator.text.catalogue import word
from facilitator.world.world import World

TRIES, UNRULY_AFTER, LINES_KEPT = 2, 3, 200
CHARACTERS_PER_TOKEN = 4


class Requester:
    def __init__(
        self,
        settings: ModelSettings,
        tally: Callable[[int], int],
        world: World,
        *,
        scripted: bool,
        is_live: bool,
    ) -> None:
        """`tally` adds to the game's count of tokens, and gives the total."""
        self.settings, self.health, self._tally = settings, Health(settings), tally
        self._world, self._scripted, self.deadline = world, scripted, settings.deadline_seconds
        self.replies = self.passed = 0
        # Every line given to the table, even one since erased. Only the guard reads them.
        self.said: deque[str] = deque(maxlen=LINES_KEPT)
        self._spent, self._unruly = tally(0), 0
        self._turns = asyncio.Semaphore(settings.at_once)
        tell = self.health.untold.append
        self.loader = Loader(settings, self.health.failed, tell, is_live=is_live)

    async def loaded(self) -> None:
        await self.loader.loaded()

    @property
    def available(self) -> bool:
        return not self.health.resting and self.loader.may_be_asked()

    @property
    def status(self) -> str:
        return self.loader.status

    @property
    def has_news(self) -> bool:
        return bool(self.health.untold)

    def news(self) -> list[str]:
        return self.health.news()

    def shown(self, lines: Iterable[Proposal]) -> None:
        self.said.extend(each.words for each in lines if each.source)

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
                    if self.health.resting:
                        return Beat(cue, decided, best)
                    found, faults, decided = self.vet(await self.ask(task, faults), task, view)
                    best = max(best, found, key=len)
                    if len(best) >= task.enough:
                        break
        except TimeoutError:
            # A model that has answered once, or had only part of its time, is not at fault.
            if not faults and cue.seconds >= self.settings.deadline_seconds:
                self._timed_out()
        except Exception as error:  # Whatever it is, the game goes on without the model.
            self.health.failed(as_trouble(error))
        else:
            self.health.succeeded()
            self._unruly = 0 if best else self._unruly + 1
            if self._unruly >= UNRULY_AFTER:
                self.health.failed(Trouble(Cause.UNRULY))
        return Beat(cue, decided, best)

    def _timed_out(self) -> None:
        if self.loader.is_loading:
            self.loader.is_overdue()
            self.health.failed(Trouble(Cause.LOADING))
        else:
            self.loader.again()
            self.health.failed(Trouble(Cause.TIMEOUT))

    async def ask(self, task: Task, faults: list[Fault]) -> Completion:
        """The prompt is paid for first, since a server charges for a request that is given up."""
        backend = await self.loader.warm()
        from facilitator.narrator.model.prompting import prompt_for

        async with self._turns:
            guess = len(prompt := prompt_for(task, faults)) // CHARACTERS_PER_TOKEN
            if 0 < self.settings.token_cap < self._spent + guess:
                raise Trouble(Cause.CAP)
            self._spend(guess)
            try:
                completion = await backend.complete(prompt)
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
        prose = task.prose and not completion.cut_off
        reply = {"line": text} if task.is_plain else read_reply(text, task.fields, prose=prose)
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
        await self.loader.close()
