"""The prose of a game. It is stored once, here, so that the X-card has one place to blank."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from facilitator.core.base import TextId
from facilitator.text.story import Passage

PASSAGES = "SELECT id, speaker, kind, words, scene, generated, source, about FROM texts"
STANDING = "words != '' AND struck_in IS NULL"


def as_passage(row: tuple[Any, ...]) -> Passage:
    text, speaker, kind, words, scene, generated, source, about = row
    return Passage(text, speaker, kind, words, scene, bool(generated), source, about)


class Texts:
    """The `Story` of a saved game."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.drawn: set[str] = {source for (source,) in connection.execute("SELECT * FROM drawn")}

    @property
    def next_id(self) -> TextId:
        """Never one that was used before, even by a line since undone."""
        used = self._connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'texts'")
        return 1 + int(next(used, (0,))[0])

    def _select(self, where: str, *values: object) -> list[Passage]:
        return list(map(as_passage, self._connection.execute(f"{PASSAGES} WHERE {where}", values)))

    def passage(self, text: TextId) -> Passage:
        return next(iter(self._select("id = ?", text)), Passage(text, "", "", ""))

    def recent(self, count: int) -> list[Passage]:
        return self._select(f"{STANDING} ORDER BY id DESC LIMIT ?", count)[::-1]

    def between(self, first: TextId, last: TextId) -> list[Passage]:
        return self._select(f"{STANDING} AND id BETWEEN ? AND ?", first, last)

    def standing(self) -> dict[TextId, Passage]:
        """Every passage that is neither erased nor changed since."""
        return {passage.id: passage for passage in self._select(STANDING)}

    def of_turn(self, turn: int) -> list[Passage]:
        return self._select(f"turn = ? AND {STANDING}", turn)

    def latest_narration(self, *, past_generated: bool) -> tuple[TextId, ...]:
        """What an X-card takes: a person's latest line, or all the AI Eyes' lines since.

        Whatever was generated from a text comes after it, and so is always erased with it.
        """
        found: list[TextId] = []
        persons_turn = None
        rows = "SELECT id, generated, turn FROM texts WHERE words != '' ORDER BY id DESC"
        for text, generated, turn in self._connection.execute(rows):
            if persons_turn not in (None, turn):
                break
            if not generated and persons_turn is None:
                if found and not past_generated:
                    break
                persons_turn = turn
            found.append(text)
        return self._with_replaced(found)

    def _with_replaced(self, texts: list[TextId]) -> tuple[TextId, ...]:
        """Words that a line replaced go with it, since they are often the same words."""
        replaced = """
            SELECT old.id FROM texts new JOIN texts old ON old.struck_in = new.turn
            WHERE new.id = ? AND old.words != ''
        """
        for text in texts:
            texts += [old for (old,) in self._connection.execute(replaced, (text,)) if old < text]
        return tuple(dict.fromkeys(texts))

    def add(self, turn: int, passages: Iterable[Passage]) -> None:
        for passage in passages:
            values = (*astuple(passage), turn)
            self._connection.execute("INSERT INTO texts VALUES (?,?,?,?,?,?,?,?,?,NULL)", values)
            sources = ((source,) for source in passage.source.split())
            self._connection.executemany("INSERT OR IGNORE INTO drawn VALUES (?)", sources)

    def strike(self, turn: int, texts: Iterable[TextId]) -> None:
        rows = ((turn, text) for text in texts)
        self._connection.executemany("UPDATE texts SET struck_in = ? WHERE id = ?", rows)

    def blank(self, texts: Iterable[TextId]) -> set[int]:
        """Gives the turns that the texts were told in."""
        blank = "UPDATE texts SET words = '', about = '', source = '' WHERE id = ? RETURNING turn"
        return {
            turn
            for text in texts
            for (turn,) in self._connection.execute(blank, (text,)).fetchall()
        }
