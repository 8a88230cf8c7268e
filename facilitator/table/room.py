"""The one asyncio task that owns a game: lines in from every front end, updates out to all."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from facilitator.core.base import Name
from facilitator.language.reading import Request
from facilitator.language.text import clean, words
from facilitator.narrator.model.settings import ModelSettings
from facilitator.store.game import SavedGame
from facilitator.table.messages import MAX_LINE_LENGTH, Line, Say, Tone, Update
from facilitator.table.nudges import nudge
from facilitator.table.setup import Dialogue, set_up
from facilitator.table.shelf import Choices, Shelf
from facilitator.table.table import HELP_LINE, Table

if TYPE_CHECKING:
    from facilitator.table.muse import Muse


@dataclass(frozen=True)
class Manners:
    nudge_seconds: float = 0  # 0 turns timed nudges off.
    help_line: str = HELP_LINE
    scripted: bool = False  # Each line gets one update, after the AI Eyes have had their say.
    model: ModelSettings | None = None


class Room:
    """Until a game is open, `table` is None and lines answer the set-up questions."""

    def __init__(self, shelf: Shelf, choices: Choices, manners: Manners) -> None:
        self.shelf, self.choices, self.manners = shelf, choices, manners
        self.table: Table | None = None
        self.latest = Update()  # For a front end that starts after the greeting.
        self.on_phones: set[Name] = set()
        self.indicators: dict[str, str] = {}  # For status lines: a level meter, a spinner.
        self.closed = asyncio.Event()
        self._dialogue: Dialogue | None = None
        self._listeners: list[Callable[[Update], None]] = []
        self._stirred = asyncio.Event()
        self._nudges = 0
        self._muse: Muse | None = None
        self._held = Update()  # In a script, what the model says goes out with the next update.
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
            await self.open(self.shelf.create(self.choices))
        else:
            self._dialogue = set_up(self.shelf, self.choices)
            self.publish(Update((Say(next(self._dialogue), Tone.PROMPT),)))

    async def open(self, game: SavedGame, *, warned: bool = False) -> Update:
        """`warned` is whether set-up has said what the game touches on."""
        self.close_game()
        self.table = Table(game, self.manners.help_line)
        if not self.manners.scripted:
            self.shelf.remember(game)
        if (model := self.manners.model) and model.name:
            from facilitator.table.muse import Muse

            scripted = self.manners.scripted
            tell = self._hold if scripted else self._moved
            self._muse = Muse(self.table, model, tell, self.indicators, scripted=scripted)
        resumed = game.is_begun()
        greeting = self.table.greet(resumed=resumed, warned=warned)
        return await self._followed(greeting, recap=resumed and not self.manners.scripted)

    def close_game(self) -> None:
        if self._muse:
            self._muse.close()
        if self.table:
            self.table.game.close()
        self.table = self._dialogue = self._muse = None

    async def settled(self) -> None:
        """Waits for a model's AI Eyes to have their say, for input that cannot wait by itself."""
        if self._muse:
            await self._muse.settled()

    async def submit(self, line: Line) -> Update:
        if not self.table:
            return await self._answer_set_up(line)
        async with self._one_at_a_time:
            update = await self._followed(self.table.step(line))
        if update.request is Request.QUIT:
            self.closed.set()
        return update

    async def _followed(self, update: Update, *, recap: bool = False) -> Update:
        """Only a script waits here."""
        if self._muse:
            self._muse.heard(update, recap=recap)
            if self.manners.scripted:
                await self._muse.settled()
                update, self._held = update.then(self._held), Update()
        return self._moved(update)

    def _hold(self, update: Update) -> None:
        self._held = self._held.then(update)

    async def _answer_set_up(self, line: Line) -> Update:
        if words(line.text) == ["quit"] or not self._dialogue:
            self.closed.set()
            return Update()
        try:
            asking = self._dialogue.send(clean(line.text[:MAX_LINE_LENGTH]))
        except StopIteration as finished:
            return replace(await self.open(finished.value, warned=True), line=line)
        return self.publish(Update((Say(asking, Tone.PROMPT),), line=line))

    def _moved(self, update: Update) -> Update:
        """Filler does not count as an answer, so it does not send the nudges back to the first."""
        if update.accepted and (update.say or update.told):
            self._nudges = 0
        self.stir()
        return self.publish(update)

    async def run(self) -> None:
        """Keeps time for nudges until cancelled."""
        while True:
            self._stirred.clear()
            try:
                await asyncio.wait_for(self._stirred.wait(), self.manners.nudge_seconds or None)
            except TimeoutError:
                self._nudges += 1
                if self.table and (says := nudge(self.table, self._nudges, self.on_phones)):
                    self.publish(Update(tuple(says)))
