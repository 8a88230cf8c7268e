"""The one asyncio task that owns a game: lines in from every front end, updates out to all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from facilitator.core.base import Name
from facilitator.narrator.cues import Job
from facilitator.narrator.model.settings import LOCAL, ModelSettings
from facilitator.narrator.protocol import SlowNarrator
from facilitator.reading.meaning import Request
from facilitator.store.game import SavedGame
from facilitator.table.care import with_care
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import MAX_LINE_LENGTH, Kind, Line, Say, Update
from facilitator.table.nudges import Coaxer, stand_in
from facilitator.table.setup import Dialogue, set_up
from facilitator.table.table import HELP_LINE, Table
from facilitator.table.views.game import GameView
from facilitator.text.catalogue import word
from facilitator.text.words import clean, words

SPINNER, SPIN_SECONDS = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", 0.2


@dataclass(frozen=True)
class RoomSettings:
    nudge_seconds: float = 0  # 0 turns timed nudges off.
    help_line: str = HELP_LINE
    scripted: bool = False  # Each line gets one update, after the AI Eyes have had their say.
    model: ModelSettings | None = None
    is_live: bool = False  # People play at a terminal, a page or a microphone, and no script does.

    @property
    def offers_local(self) -> bool:
        return self.is_live and not (self.model and (self.model.name or self.model.server))


class Room:
    """Until a game is open, `view` is None and lines answer the set-up questions."""

    def __init__(self, games: GamesFolder, choices: Choices, settings: RoomSettings) -> None:
        self.games, self.choices, self.settings = games, choices, settings
        self.table: Table | None = None
        self.view: GameView | None = None  # All that front ends see of the table.
        self.latest = Update()  # For a front end that starts after the greeting.
        self.on_phones: set[Name] = set()
        self.indicators: dict[str, str] = {}  # For status lines: a level meter, a spinner.
        self.closed = asyncio.Event()
        self._dialogue: Dialogue | None = None
        self._listeners: list[Callable[[Update], None]] = []
        self._stirred = asyncio.Event()
        self._nudges, self._coaxer = 0, Coaxer()
        self._attendant: asyncio.Task[None] | None = None
        self._spinner = cycle(SPINNER)
        self._one_at_a_time = asyncio.Lock()

    def subscribe(self, listener: Callable[[Update], None]) -> None:
        self._listeners.append(listener)

    def publish(self, update: Update) -> Update:
        self.latest = update
        for listener in self._listeners:
            listener(update)
        return update

    def stir(self) -> None:
        """Somebody is typing or speaking, so the wait before a nudge starts again."""
        self._stirred.set()

    async def begin(self) -> None:
        """Resumes the named game, or starts one; set-up is asked only if no players are named."""
        file = self.choices.file
        if file and (game := SavedGame.resume(file)):
            await self.open(game)
        elif self.choices.players:
            await self.open(self.games.create(self.choices))
        else:
            live, local = self.settings.is_live, self.settings.offers_local
            asking = set_up(self.games, self.choices, offers_rituals=live, offers_local=local)
            self._dialogue = with_care(asking, self.settings.help_line)
            self.publish(Update((Say(next(self._dialogue), Kind.PROMPT),)))

    async def open(
        self, game: SavedGame, *, warned: bool = False, wants_local: bool = False
    ) -> Update:
        """`warned` is whether set-up has said what the game touches on."""
        self.close_game()
        settings, scripted = self.settings, self.settings.scripted
        named = settings.model
        if wants_local:
            named = (named or ModelSettings()).model_copy(update={"name": LOCAL})
        manner = {"coaches": settings.nudge_seconds > 0, "is_live": settings.is_live}
        table = Table(game, settings.help_line, named, scripted=scripted, **manner)
        self.table = table
        self.view = GameView(table)
        if not scripted:
            self.games.remember(game)
        if model := table.scheduler.model:
            self._attendant = asyncio.create_task(self._attend(table, model))
        greet = partial(table.greet, resumed=game.is_begun(), warned=warned, retell=not scripted)
        return await self._change(table, greet)

    def close_game(self) -> None:
        if self._attendant:
            self._attendant.cancel()
        if self.table:
            self.table.scheduler.drop(ahead_too=True)
            self.table.game.close()
        self.table = self.view = self._dialogue = self._attendant = None
        self._spin()

    async def settled(self) -> None:
        """Waits for a model's AI Eyes to have their say, for input that cannot wait by itself."""
        while (table := self.table) and table.scheduler.busy:
            await table.scheduler.landed.wait()
            await self._change(table, table.carry_on)

    async def submit(self, line: Line) -> Update:
        if not self.table:
            return await self._answer_set_up(line)
        update = await self._change(self.table, partial(self.table.step, line))
        if update.request is Request.QUIT:
            self.closed.set()
        return update

    async def _change(self, table: Table, step: Callable[[], Update]) -> Update:
        """All that may change the game runs here, in turn. Only a script waits for a model."""
        async with self._one_at_a_time:
            if table is not self.table:
                return Update()
            path, update = table.game.path, step()
            while self.settings.scripted and table.scheduler.model:
                update = update.then(table.carry_on())
                if not table.scheduler.busy:
                    break
                await table.scheduler.landed.wait()
            self._spin()
            if table.game.path != path and not self.settings.scripted:
                self.games.remember(table.game)
            if not (update.say or update.line):
                return update
            # Filler does not count as an answer, so it does not send the nudges back to the first.
            if update.accepted and (update.say or update.told):
                self._nudges = 0
            self.stir()
            return self.publish(update)

    async def _attend(self, table: Table, model: SlowNarrator) -> None:
        """Plays a model's answers as they come, and hangs up when the game closes."""
        try:
            # Otherwise the first suggestion, or the first stand-in, would wait for the tables.
            await asyncio.to_thread(getattr, table.game.rulebook, "oracle")
            while not self.settings.scripted:
                with suppress(TimeoutError):
                    async with asyncio.timeout(SPIN_SECONDS):
                        await table.scheduler.landed.wait()
                if table.scheduler.landed.is_set() or model.has_news:
                    await self._change(table, table.carry_on)
                self._spin()
            await self.closed.wait()
        finally:
            await model.close()

    @property
    def thinking(self) -> str:
        if not (cue := self.table and self.table.scheduler.pending):
            return ""
        alone = cue.job is not Job.FRAME and cue.state.is_ai(cue.seat)
        return word("model.eye_thinks" if alone else "model.model_thinks", name=cue.seat)

    def _spin(self) -> None:
        model = self.table and self.table.scheduler.model
        self.indicators.pop("model", None)
        if busy := self.thinking or (model and model.status):
            self.indicators["model"] = f"{next(self._spinner)} {busy}"

    async def _answer_set_up(self, line: Line) -> Update:
        if words(line.text) == ["quit"] or not self._dialogue:
            self.closed.set()
            return Update()
        try:
            asking = self._dialogue.send(clean(line.text[:MAX_LINE_LENGTH]))
        except StopIteration as finished:
            game, wants_local = finished.value
            return replace(await self.open(game, warned=True, wants_local=wants_local), line=line)
        return self.publish(Update((Say(asking, Kind.PROMPT),), line=line))

    async def run(self) -> None:
        """Keeps time for nudges until cancelled."""
        while True:
            self._stirred.clear()
            try:
                await asyncio.wait_for(self._stirred.wait(), self.settings.nudge_seconds or None)
            except TimeoutError:
                self._nudges += 1
                if self.table:
                    await self._nudge(self.table)

    async def _nudge(self, table: Table) -> None:
        if table.state.paused or table.scheduler.pending or table.carer.held or table.check:
            return
        if table.floor.held:
            await self._change(table, table.move_on)
        elif self.settings.is_live and (line := stand_in(table, self._nudges)):
            self.publish(Update((Say(word("nudge.stand_in", name=line.speaker)),)))
            await self.submit(line)
        elif says := self._coaxer.nudge(table, self._nudges, self.on_phones):
            self.publish(Update(tuple(says)))
