"""A saved game: a log of turns, folded from the latest snapshot."""

import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum, auto
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.game import fold
from facilitator.core.state import State
from facilitator.errors import UserError
from facilitator.rulebook.book import Rulebook
from facilitator.store import database, records
from facilitator.store.file import GameFile
from facilitator.store.texts import Texts
from facilitator.text.story import Passage
from facilitator.text.words import clean

SNAPSHOT_EVERY = 20
TELLINGS = (
    *(ev.Contributed, ev.Added, ev.Struck, ev.Narrated, ev.Amended),
    *(ev.JudgementAsked, ev.StakesStated, ev.NameSpoken, ev.NpcJoined, ev.Burdened),
)


def goes_with_its_words(event: ev.Event) -> bool:
    """Anything else that a line did still stands once it is erased, so undo must not skip it."""
    if isinstance(event, ev.Entered):
        return all(isinstance(e.what, int) or isinstance(e.why, int) for e in event.entries)
    if isinstance(event, ev.FunctionTaken):
        return isinstance(event.part.function, int)
    if isinstance(event, ev.FunctionNeeded):
        return isinstance(event.function, int)
    return isinstance(event, TELLINGS)


class Turn(StrEnum):
    """How undo treats a turn."""

    START = auto()
    LINE = auto()  # A person's line: undo takes back the latest.
    FOLLOW = auto()  # Goes when the line before it goes.
    CARE = auto()  # Never undone.


class Undone(NamedTuple):
    by: Name | None
    events: list[ev.Event]
    had_words: bool  # Its own, or an AI Eye's answer.


class SavedGame:
    def __init__(
        self, path: Path, connection: sqlite3.Connection, rulebook: Rulebook | None = None
    ) -> None:
        self.file = GameFile(path, connection)
        with self._reading():
            (sources,) = connection.execute("SELECT sources FROM rulebook").fetchone()
            self.rulebook = rulebook or records.load_rulebook(sources)
            self.texts = Texts(self.file)
            self.state, self._unsnapped = self._load()

    @property
    def path(self) -> Path:
        return self.file.path

    @classmethod
    def create(cls, path: Path, rulebook: Rulebook, state: State) -> Self:
        with cls._opening(path) as connection:
            if database.format_of(connection, path):
                raise UserError(f"{path} already holds a game.")
            database.migrate(connection, 0)
            connection.execute(
                "INSERT INTO rulebook VALUES (?)", (records.dump_rulebook(rulebook),)
            )
            start = (Turn.START, records.dump_events([]), records.dump_state(state))
            connection.execute("INSERT INTO turns VALUES (NULL, ?, ?, ?, NULL)", start)
            game = cls(path, connection, rulebook)
        game.file.watch()
        return game

    @classmethod
    def resume(cls, path: Path) -> Self | None:
        """None when there is no game there yet."""
        with database.explained(path):
            if not path.exists():
                return None
        with cls._opening(path) as connection:
            if version := database.format_of(connection, path):
                database.migrate(connection, version)
                game = cls(path, connection)
        if not version:
            database.close(connection)
            return None
        game.file.watch()
        return game

    @staticmethod
    @contextmanager
    def _opening(path: Path) -> Iterator[sqlite3.Connection]:
        with database.explained(path):
            connection = database.connect(path)
            try:
                with database.transaction(connection):
                    yield connection
            except BaseException:
                database.close(connection)
                raise

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with database.explained(self.path):
                yield
        except records.UNREADABLE as error:
            raise UserError(f"{self.path} {database.DAMAGED}.") from error

    def explained(self) -> AbstractContextManager[None]:
        """Turns whatever goes wrong with the file into a `UserError`."""
        return database.explained(self.path)

    def is_begun(self) -> bool:
        return bool(self.file.execute("SELECT 1 FROM turns LIMIT 1 OFFSET 1").fetchone())

    def tally(self, name: str, add: int = 0) -> int:
        """Adds to a named counter and gives its total. Undo leaves counters alone."""
        execute = self.file.execute
        with self.explained():
            if add:
                raised = "ON CONFLICT (name) DO UPDATE SET total = total + excluded.total"
                with self.file.writing():
                    execute(f"INSERT INTO tallies VALUES (?, ?) {raised}", (name, add))
            found = execute("SELECT total FROM tallies WHERE name = ?", (name,)).fetchone()
        return int(found[0]) if found else 0

    def close(self) -> None:
        self.file.close()

    def _snapshot(self, by_turn: int = sys.maxsize) -> tuple[int, State]:
        latest = (
            "SELECT id, snapshot FROM turns WHERE snapshot NOT NULL AND id <= ? ORDER BY id DESC"
        )
        turn, snapshot = self.file.execute(f"{latest} LIMIT 1", (by_turn,)).fetchone()
        return turn, records.load_state(snapshot, self.rulebook)

    def _load(self) -> tuple[State, int]:
        turn, state = self._snapshot()
        later = list(self.file.execute("SELECT events FROM turns WHERE id > ?", (turn,)))
        return fold(state, (e for (each,) in later for e in records.load_events(each))), len(later)

    def history(self) -> tuple[State, list[ev.Event]]:
        """The first state, and every event since that has not been undone."""
        with self._reading():
            (_, first), *turns = self.file.execute("SELECT events, snapshot FROM turns")
            events = [event for stored, _ in turns for event in records.load_events(stored)]
            return records.load_state(first, self.rulebook), events

    def latest_turns(self, count: int) -> tuple[State, list[tuple[list[ev.Event], list[Passage]]]]:
        """At least this many, with the prose that still stands, and the state before them."""
        execute, earlier = self.file.execute, "SELECT id FROM turns ORDER BY id DESC LIMIT ?"
        with self._reading():
            start, state = self._snapshot(min(execute(earlier, (count + 1,)))[0])
            turns = execute("SELECT id, events FROM turns WHERE id > ?", (start,)).fetchall()
            return state, [(records.load_events(each), self.texts.of_turn(n)) for n, each in turns]

    def commit(
        self,
        kind: Turn,
        events: Sequence[ev.Event],
        passages: Sequence[Passage],
        by: Name | None = None,
    ) -> None:
        """All of it is on disk when this returns; if it raises, none of it is."""
        state = fold(self.state, events)
        if kind is Turn.LINE and not passages and state == self.state:
            kind = Turn.FOLLOW  # Taking it back would change nothing either.
        snapshot = records.dump_state(state) if self._unsnapped >= SNAPSHOT_EVERY else None
        with self._reading(), self.file.writing():
            row = (kind, records.dump_events(events), snapshot, by if kind is Turn.LINE else None)
            turn = self.file.execute("INSERT INTO turns VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            assert turn is not None
            self.texts.add(turn, passages)
            for event in events:
                if isinstance(event, ev.Struck):
                    self.texts.strike(turn, event.texts)
                elif isinstance(event, ev.Erased):
                    self._put_past_undo(self.texts.blank(event.texts))
        self.texts.drawn.update(source for passage in passages for source in passage.source.split())
        self.state, self._unsnapped = state, 0 if snapshot else self._unsnapped + 1

    def _put_past_undo(self, turns: set[int]) -> None:
        for turn in turns:
            select = self.file.execute("SELECT events FROM turns WHERE id = ?", (turn,))
            if all(map(goes_with_its_words, records.load_events(select.fetchone()[0]))):
                self.file.execute("UPDATE turns SET kind = ? WHERE id = ?", (Turn.FOLLOW, turn))

    def just_erased(self) -> bool:
        """Whether an X-card has been played since a person's last line."""
        with self._reading():
            turns = self.file.execute("SELECT kind, events FROM turns ORDER BY id DESC")
            since = takewhile(lambda turn: turn[0] != Turn.LINE, turns)
            events = (event for _, stored in since for event in records.load_events(stored))
            return any(isinstance(event, ev.Erased) for event in events)

    def undo(self) -> Undone | None:
        """None when there is no line left to take."""
        execute = self.file.execute
        with self._reading(), self.file.writing():
            latest = "SELECT id, speaker, events FROM turns WHERE kind = ? ORDER BY id DESC LIMIT 1"
            if not (found := execute(latest, (Turn.LINE,)).fetchone()):
                return None
            turn, by, events = found
            worded = execute("SELECT 1 FROM texts WHERE turn >= ? AND length(words)", (turn,))
            undone = Undone(
                by and clean(str(by)), records.load_events(events), bool(worded.fetchall())
            )
            execute("DELETE FROM turns WHERE id >= ? AND kind != ?", (turn, Turn.CARE))
            execute("UPDATE turns SET snapshot = NULL WHERE id >= ?", (turn,))
            loaded = self._load()
        self.state, self._unsnapped = loaded
        self.texts.revision += 1
        return undone
