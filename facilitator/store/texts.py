"""The prose of a game. It is stored once, here, so that the X-card has one place to blank."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from facilitator.core.base import TextId
from facilitator.core.terms import Trait, Verb
from facilitator.store.file import GameFile
from facilitator.text.story import Passage
from facilitator.text.words import clean

# Another tool may have left a BLOB where there was text.
PASSAGES = """SELECT id, CAST(speaker AS TEXT), CAST(kind AS TEXT), CAST(words AS TEXT), scene,
    generated, CAST(source AS TEXT), CAST(about AS TEXT) FROM texts"""
LABELS = ", ".join(f"'{verb}'" for verb in Verb if Trait.LABEL.fits(verb))
STANDING = f"length(words) AND struck_in IS NULL AND kind NOT IN ({LABELS})"
LATEST_FIRST = "ORDER BY turn DESC, id DESC"  # A migration gives old words new ids.


def as_passage(row: tuple[Any, ...]) -> Passage:
    text, speaker, kind, words, scene, generated, source, about = row
    return Passage(
        text, clean(speaker), kind, clean(words), scene, bool(generated), source, clean(about)
    )


class Texts:
    """The `Story` of a saved game."""

    def __init__(self, file: GameFile) -> None:
        self._file, self.revision = file, 0
        self.drawn: set[str] = {source for (source,) in file.execute("SELECT * FROM drawn")}

    @property
    def next_id(self) -> TextId:
        """Never one that was used before, even by a line since undone."""
        used = self._file.execute("SELECT seq FROM sqlite_sequence WHERE name = 'texts'")
        return 1 + int(next(used, (0,))[0])

    def _select(self, where: str, *values: object) -> list[Passage]:
        return list(map(as_passage, self._file.execute(f"{PASSAGES} WHERE {where}", values)))

    def passage(self, text: TextId) -> Passage:
        return next(iter(self._select("id = ?", text)), Passage(text, "", "", ""))

    def recent(self, count: int) -> list[Passage]:
        return self._select(f"{STANDING} {LATEST_FIRST} LIMIT ?", count)[::-1]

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
        rows = f"SELECT id, generated, turn FROM texts WHERE length(words) {LATEST_FIRST}"
        for text, generated, turn in self._file.execute(rows):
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
            texts += [old for (old,) in self._file.execute(replaced, (text,)) if old < text]
        return tuple(dict.fromkeys(texts))

    def add(self, turn: int, passages: Iterable[Passage]) -> None:
        for passage in passages:
            values = (*astuple(passage), turn)
            self._file.execute("INSERT INTO texts VALUES (?,?,?,?,?,?,?,?,?,NULL)", values)
            for source in passage.source.split():
                self._file.execute("INSERT OR IGNORE INTO drawn VALUES (?)", (source,))

    def strike(self, turn: int, texts: Iterable[TextId]) -> None:
        self.revision += 1
        for text in texts:
            self._file.execute("UPDATE texts SET struck_in = ? WHERE id = ?", (turn, text))

    def blank(self, texts: Iterable[TextId]) -> set[int]:
        """Gives the turns that the texts were told in."""
        self.revision += 1
        blank = "UPDATE texts SET words = '', about = '', source = '' WHERE id = ? RETURNING turn"
        return {turn for text in texts for (turn,) in self._file.execute(blank, (text,)).fetchall()}
