"""The story model's examples, as single lines and as pairs, varied afresh for each epoch."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from facilitator.text.story_model import ON_THE_SHEET
from facilitator.text.words import STRAIGHT, keywords

MARK = re.compile(r"\{(\w)([!@?]*):([^{}]+)\}")
QUESTIONS, TELLING = ("ask", "wonder"), ("scene", "state")
NONE = "-"
NEW_NAME, NEW_NOUN, LOWER_CASE, JOINED, UNLIKE = 0.6, 0.15, 0.08, 0.3, 0.55


class Row(NamedTuple):
    does: str
    detail: str
    facts: frozenset[str]
    marked: str

    @property
    def text(self) -> str:
        return MARK.sub(r"\3", self.marked)

    @property
    def marks(self) -> Iterator[tuple[range, str, str]]:
        """Each one's span in the text, its type and its roles."""
        for mark in MARK.finditer(self.marked):
            start = len(MARK.sub(r"\3", self.marked[: mark.start()]))
            yield range(start, start + len(mark[3])), mark[1], mark[2]


class Pair(NamedTuple):
    question: str
    told: str
    settles: bool


def scenes_in(files: Iterable[Path]) -> list[list[Row]]:
    def row(line: str) -> Row:
        does, detail, facts, marked = line.translate(STRAIGHT).split("\t")
        marked = f"{does}: {marked}" if does in ON_THE_SHEET else marked
        return Row(does, detail, frozenset(facts.split()) - {NONE}, marked)

    blocks = (each for file in files for each in file.read_text("utf-8").split("\n\n"))
    return [list(map(row, each.strip().splitlines())) for each in blocks if each.strip()]


class Lessons:
    def __init__(self, scenes: list[list[Row]], dice: Random) -> None:
        self._scenes, self._dice = scenes, dice
        self._marked = defaultdict[str, list[str]](list)
        for mark in (m for scene in scenes for row in scene for m in MARK.finditer(row.marked)):
            self._marked[mark[1]].append(mark[3])

    def _swapped(self, mark: re.Match[str]) -> str:
        odds = NEW_NAME if mark[1] == "n" else NEW_NOUN * (mark[1] in "matp")
        other = self._dice.choice(self._marked[mark[1]])
        is_swapped = self._dice.random() < odds and other.endswith("s") == mark[3].endswith("s")
        return f"{{{mark[1]}{mark[2]}:{other if is_swapped else mark[3]}}}"

    def lines(self) -> Iterator[Row]:
        for scene in self._scenes:
            for before, row in zip([None, *scene], scene, strict=False):
                marked = row.marked
                if before and before.does == row.does == "scene" and self._dice.random() < JOINED:
                    marked = f"{before.marked} {marked}"
                marked = MARK.sub(self._swapped, marked)
                is_lower = self._dice.random() < LOWER_CASE
                yield row._replace(marked=marked.lower().rstrip(".?") if is_lower else marked)

    def pairs(self) -> Iterator[Pair]:
        """Each question with what settles it, and with the lines that only seem to."""
        for scene in self._scenes:
            held = [row for row in scene if row.facts or row.does in TELLING]
            for asked in (row for row in held if row.does in QUESTIONS):
                others = [row for row in held if row is not asked]
                settling = [row for row in others if row.facts & asked.facts]
                if settling and (asked.detail.endswith("+") or self._dice.random() < UNLIKE):
                    yield Pair(asked.text, self._dice.choice(settling).text, settles=True)
                rest = [row for row in others if row not in settling]
                if rest and self._dice.random() < UNLIKE:
                    shared = (len(keywords(row.text) & keywords(asked.text)) for row in rest)
                    (other,) = self._dice.choices(rest, [1 + 6 * count for count in shared])
                    yield Pair(asked.text, other.text, settles=False)
