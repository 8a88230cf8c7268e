"""A language model at the table. People play on while it thinks, and a late answer is dropped."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from itertools import cycle
from time import monotonic

from facilitator.core.base import Name
from facilitator.core.game import obstacle
from facilitator.core.terms import Phase, Verb
from facilitator.errors import UserError
from facilitator.language.reading import Doubt, Note, Request
from facilitator.narrator.cues import Cue, Job, Proposal
from facilitator.narrator.model import flourishes
from facilitator.narrator.model.jobs import task_for, weighs_odds
from facilitator.narrator.model.narrator import Narrator
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.task import NONE, Task
from facilitator.narrator.model.troubles import phrase
from facilitator.narrator.stage import Stage
from facilitator.table.foresight import Fetch, Foresight
from facilitator.table.messages import Say, Update
from facilitator.table.table import Table

SPINNER, SPIN_SECONDS, INDICATOR = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", 0.2, "model"
Errand = Coroutine[object, object, None]


class Muse:
    """With `scripted`, all that one line sets going shares one deadline."""

    def __init__(
        self,
        table: Table,
        settings: ModelSettings,
        tell: Callable[[Update], object],
        indicators: dict[str, str],
        *,
        scripted: bool,
    ) -> None:
        self._table, self._tell, self._indicators = table, tell, indicators
        self._performer, self._scripted = table.performer, scripted
        self.narrator = Narrator(settings, partial(table.game.tally, "tokens"))
        self._foresight = Foresight(table, self.narrator, self._tell_news)
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._taken: tuple[Cue, Task, Stage] | None = None
        self._left_to_oracle: set[Job] = set()
        self._revision, self._limits = self._performer.revision, table.state.limits
        self._began: float | None = None
        self._spinner, self._thinking = cycle(SPINNER), asyncio.Event()
        self._keeper = asyncio.create_task(self._keep())
        self._performer.defers = self._takes
        table.suggestions.fetched = self._foresight.suggestions
        table.usage = self.narrator.usage

    def heard(self, update: Update, *, recap: bool = False) -> None:
        """Follows the greeting and every line, before anything else can run."""
        limits, self._began = self._table.state.limits, None
        unsaid = update.request in (Request.X, Request.UNDO) or limits != self._limits
        if unsaid:
            self._foresight.forget()
        if self._performer.revision != self._revision:
            self._drop_errands()
        self._limits = limits
        wants_recap = recap or (update.request is Request.RECAP and update.accepted)
        if self.narrator.available and wants_recap and self._table.game.texts.recent(1):
            self._send("recap", self._recap(previously=recap))
        if self.narrator.available and (remark := self._may_hide_a_call(update)):
            self._send("reading", self._read(*remark))
        self._carry_on()

    async def settled(self) -> None:
        """Returns once nothing more is coming. It does not wait for what is fetched ahead."""
        while running := [errand for errand in self._errands.values() if not errand.done()]:
            await asyncio.wait(running)

    def close(self) -> None:
        self._foresight.forget()
        self._drop_errands()
        self._keeper.cancel()
        self._indicators.pop(INDICATOR, None)

    def _takes(self, cue: Cue) -> bool:
        if not self.narrator.available or cue.job in self._left_to_oracle:
            return False
        stage = self._performer.oracle.stage(cue.state)
        task = task_for(stage, cue)
        self._taken = (cue, task, stage) if task else None
        return task is not None

    def _carry_on(self) -> None:
        self._revision = self._performer.revision
        taken, self._taken = self._taken, None
        if taken and taken[0] is self._performer.pending:
            ahead = self._foresight.framing() if taken[0].job is Job.FRAME else None
            self._send("cue", self._answer(*taken, ahead), ahead)
        self._foresight.look_ahead()
        self._spin()

    def _send(self, name: str, errand: Errand, awaited: Fetch | None = None) -> None:
        if (old := self._errands.get(name)) and old is not asyncio.current_task():
            old.cancel()
        self._errands[name] = asyncio.create_task(errand)
        if awaited:
            self._errands[name].add_done_callback(lambda _: awaited.cancel())

    def _drop_errands(self) -> None:
        while self._errands:
            self._errands.popitem()[1].cancel()

    async def _propose(self, task: Task, stage: Stage) -> list[Proposal]:
        await self.narrator.loaded()
        seconds = self.narrator.settings.deadline_seconds
        if self._scripted and self._began:
            seconds -= monotonic() - self._began
        self._began = self._began or monotonic()
        return await self.narrator.propose(task, stage, seconds)

    async def _answer(self, cue: Cue, task: Task, stage: Stage, ahead: Fetch | None) -> None:
        proposals = await (ahead or self._propose(task, stage))
        if self._performer.pending is not cue:
            return
        self.narrator.said.extend(each.words for each in proposals if each.source)
        says = list(map(Say, self.narrator.health.news()))
        # The model has had its two tries: whatever is still owed of this job is the oracle's.
        self._left_to_oracle = set(Job) if not proposals else {cue.job} - {Job.AFTERMATH}
        with suppress(UserError):  # `follow` meets the same fault, and tells the table.
            says += self._performer.answer(proposals)
        update = self._table.follow(says)
        self._left_to_oracle = set()
        self._carry_on()
        self._tell(update)

    async def _recap(self, *, previously: bool) -> None:
        stage = self._performer.oracle.stage(self._table.state)
        for found in await self._propose(flourishes.recap(stage), stage):
            said = phrase("previously", recap=found.words) if previously else found.words
            self._tell(Update((Say(said),)))
        self._tell_news()

    def _may_hide_a_call(self, update: Update) -> tuple[Name, str] | None:
        """Only an Eye's: the Seeker's own narration leaves no mortal's action to call."""
        state, seat = self._table.state, update.speaker
        if (
            not seat
            or update.request
            or state.phase is not Phase.PLAY
            or seat == state.scene.seeker
        ):
            return None
        remark = " ".join(each.words for each in update.told if each.kind == Verb.NARRATE)
        if (
            not remark
            or obstacle(state, seat, Verb.DIFFICULT)
            or self._table.questions.of(seat).doubt
        ):
            return None
        return None if self._scripted and not weighs_odds(remark) else (seat, remark)

    async def _read(self, seat: Name, remark: str) -> None:
        stage, revision = self._performer.oracle.stage(self._table.state), self._performer.revision
        for found in await self._propose(flourishes.hidden_call(stage, seat, remark), stage):
            if found.words != NONE and revision == self._performer.revision:
                asked = Note("doubt.is_that_a_call", {"other": found.words.title()})
                self._tell(Update(tuple(self._table.ask(Doubt(seat, asked, found.intents)))))
        self._tell_news()

    def _tell_news(self) -> None:
        if news := self.narrator.health.news():
            self._tell(Update(tuple(map(Say, news))))

    def _spin(self) -> None:
        if cue := self._performer.pending:
            alone = cue.job is not Job.FRAME and self._table.state.is_ai(cue.seat)
            key = "eye_thinks" if alone else "model_thinks"
            self._indicators[INDICATOR] = phrase(key, spinner=next(self._spinner), name=cue.seat)
            self._thinking.set()
        else:
            self._indicators.pop(INDICATOR, None)
            self._thinking.clear()

    async def _keep(self) -> None:
        """Loads what is slow, turns the spinner, and hangs up when the game closes."""
        try:
            self.narrator.warm_up()
            # Otherwise the first suggestion, or the first stand-in, would wait for the tables.
            await asyncio.to_thread(getattr, self._table.game.rulebook, "oracle")
            while await self._thinking.wait():
                await asyncio.sleep(SPIN_SECONDS)
                self._spin()
        finally:
            await self.narrator.close()
