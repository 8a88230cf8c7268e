"""The example files, and the ways in which each is varied so that the model learns no accidents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

CARE = ("dark", "distress", "selfharm")
MARK = re.compile(r"<([\w.]+)>\s*|\{(\w+):\s*([^{}]*)\}")
TOLD = ("story", "stakes", "lethal", "braves", "balks", "prepares")
SHORT = 70  # Characters.
# Side talk at one of these moments is side talk at the others.
ALIKE = (("frame", "play", "seek", "stakes"), ("preparation", "dice", "prices", "between"))
FILLERS = ("uh", "um", "like", "er", "uh,", "um,", "like,", "you know,")


class Piece(NamedTuple):
    text: str
    label: str = ""
    opens: bool = False  # It starts a part.
    slot: str = ""


class Example(NamedTuple):
    pieces: tuple[Piece, ...]
    moment: str = ""  # With none, only care is learned from it.
    care: str = CARE[0]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def labels(self) -> set[str]:
        return {piece.label for piece in self.pieces}


def rows(files: Iterable[Path]) -> Iterator[list[str]]:
    return (row.split("\t") for file in files for row in file.read_text("utf-8").splitlines())


def marked(line: str) -> Iterator[Piece]:
    label, opens, at = "", False, 0
    for mark in (*MARK.finditer(line), None):
        for text, slot in (
            (line[at : mark and mark.start()], ""),
            (mark and mark[3], mark and mark[2]),
        ):
            if text:
                yield Piece(text, label, opens, slot or "")
                opens = False
        if mark:
            label, opens, at = mark[1] or label, opens or bool(mark[1]), mark.end()


def talk_examples(files: Iterable[Path]) -> list[Example]:
    return [Example(tuple(marked(line)), moment) for moment, line in rows(files)]


def care_examples(files: Iterable[Path]) -> list[Example]:
    return [Example((Piece(line),), care=label) for label, line in rows(files)]


class Variety:
    def __init__(self, examples: list[Example], dice: Random) -> None:
        self._dice = dice
        self._slots: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._short: dict[tuple[str, str], list[Example]] = defaultdict(list)
        for example in examples:
            for piece in example.pieces:
                self._slots[piece.label, piece.slot].append(piece.text)
            if len(example.text) < SHORT and len(example.labels) == 1 and example.care == CARE[0]:
                self._short[example.moment, example.pieces[0].label].append(example)

    def of(self, example: Example) -> Example:
        roll, pieces = self._dice.random, self._with_a_neighbour(example)
        pieces = [self._with_another_entry(each) if roll() < 0.3 else each for each in pieces]
        for share, pattern in ((0.2, r"[.,!?;](?!\d)"), (0.1, r"['’]"), (0.15, r"[.!]$")):
            if roll() < share:
                pieces = [each._replace(text=re.sub(pattern, "", each.text)) for each in pieces]
        if roll() < 0.12:
            at = self._dice.randrange(len(pieces))
            pieces[at] = pieces[at]._replace(text=self._mistyped(pieces[at].text))
        if roll() < 0.08:
            at = self._dice.randrange(len(pieces))
            pieces[at] = pieces[at]._replace(text=self._hesitant(pieces[at].text))
        return example._replace(pieces=tuple(pieces), moment=self._moment_for(example))

    def _moment_for(self, example: Example) -> str:
        is_shared = example.labels == {"aside"} and self._dice.random() < 0.4
        alike = next((each for each in ALIKE if example.moment in each and is_shared), None)
        return self._dice.choice(alike) if alike else example.moment

    def _hesitant(self, text: str) -> str:
        if len(said := text.split(" ")) > 2:
            said.insert(self._dice.randrange(1, len(said) - 1), self._dice.choice(FILLERS))
        return " ".join(said)

    def _with_a_neighbour(self, example: Example) -> list[Piece]:
        """Chatter or story before or after a line, which changes nothing of what the line does."""
        label = self._dice.choice(("aside", "aside", "story")) if example.moment else ""
        others = self._short[example.moment, label]
        is_alike = label and (
            label in example.labels or (label == "story" and example.labels & {*TOLD})
        )
        if not others or is_alike or self._dice.random() > 0.16:
            return list(example.pieces)
        first, second = self._dice.sample([example, self._dice.choice(others)], 2)
        joint = self._dice.choice((". ", ", ")) if first.text[-1].isalnum() else " "
        end = first.pieces[-1]._replace(text=joint, opens=False, slot="")
        return [*first.pieces, end, *second.pieces]

    def _with_another_entry(self, piece: Piece) -> Piece:
        if piece.slot != "entry" or piece.label not in (
            "component",
            "line",
            "veil",
            "drop",
            "name",
        ):
            return piece
        return piece._replace(text=self._dice.choice(self._slots[piece.label, piece.slot]))

    def _mistyped(self, text: str) -> str:
        if not (
            inside := [m.start() for m in re.finditer(r"(?<=[a-z]{2})[a-z](?=[a-z]{2})", text)]
        ):
            return text
        at = self._dice.choice(inside)
        slips = (text[at + 1], text[at + 1] + text[at], text[at] * 2 + text[at + 1])
        return text[:at] + self._dice.choice(slips) + text[at + 2 :]
