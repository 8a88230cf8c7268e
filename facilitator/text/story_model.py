"""The shipped model that follows the story: rules/examples/scenes/README.md has its labels."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from math import exp
from typing import TYPE_CHECKING, Any, NamedTuple

from facilitator.text.encoder import FOLDER, Array, loaded
from facilitator.text.words import STRAIGHT, sentences, tokens

if TYPE_CHECKING:
    from tokenizers import Encoding

STORY_MODEL, STORY_LABELS = "story.onnx", "story.json"
TYPES, ROLES = " nmatpxrg", "!@?"  # The first type is that of a word with no mark.
STRETCH, MOST_STRETCHES = 240, 8  # Characters read in one pass, and passes for one text.
ON_THE_SHEET = ("goal", "risk")  # These are read with their heading, as in "goal: find her".
PAIRED = 160  # Characters of each of two lines that are compared.


class Mark(NamedTuple):
    start: int
    end: int
    type: str
    topic: float
    addressee: float
    absent: float


class Gist(NamedTuple):
    does: dict[str, float]  # Chances, with the likeliest first.
    detail_logits: list[float]
    again: float
    marks: tuple[Mark, ...]

    @property
    def deed(self) -> str:
        return next(iter(self.does))

    def details(self, deed: str) -> dict[str, float]:
        """The chance of each detail, if this is what the line does."""
        known = story_labels()
        logits = dict(zip(known["details"], self.detail_logits, strict=True))
        return ranked({each: logits[each] for each in known["takes"][deed]})


@cache
def story_labels() -> dict[str, Any]:
    """What a line `does`; all `details`; those that each deed `takes`; each question's `words`."""
    return dict(json.loads((FOLDER / STORY_LABELS).read_text("utf-8")))


def capitals(read: "Encoding", *texts: str) -> list[int]:
    """The tokenizer drops letter case, which tells a name from a noun."""
    spans = zip(read.sequence_ids, read.offsets, strict=True)
    return [int(at is not None and texts[at][start].isupper()) for at, (start, _) in spans]


def run(*texts: str) -> tuple["Encoding", list[Array]]:
    tokenizer, session = loaded(STORY_MODEL)
    read = tokenizer.encode(texts[0], texts[1] if texts[1:] else None)
    given = {"ids": [read.ids], "halves": [read.type_ids], "capitals": [capitals(read, *texts)]}
    return read, [each[0] for each in session.run(None, given)]


def is_in_vocabulary(word: str) -> bool:
    return loaded(STORY_MODEL)[0].token_to_id(word) is not None


def chance(logit: float) -> float:
    return 1 / (1 + exp(-logit))


def ranked(logits: dict[str, float]) -> dict[str, float]:
    total = sum(map(exp, logits.values()))
    return {
        name: exp(logits[name]) / total for name in sorted(logits, key=logits.__getitem__)[::-1]
    }


def stretches(text: str) -> Iterator[tuple[int, str]]:
    """Whole sentences, and where they start. The last stretch is as full as it can be."""
    end = start = len(text)
    for sentence in reversed(sentences(text)):
        at = text.rindex(sentence, 0, start)
        if end - at > STRETCH and start < end:
            yield start, text[start:end]
            end = start
        start = at
    yield 0, text[:end]


def marks_in(text: str, read: "Encoding", rows: Array, offset: int) -> Iterator[Mark]:
    """A word is read by its first token."""
    first = {start: row for (start, end), row in zip(read.offsets, rows, strict=True) if end}
    marked, number, before = [], 0, ""
    for token in (each for each in tokens(text) if each.start in first):
        *types, opens, topic, addressee, absent = first[token.start]
        kind = TYPES[types.index(max(types))]
        number, before = number + bool(kind != before or opens > 0), kind
        end = token.end - 2 * text[: token.end].endswith("'s")
        roles = map(chance, (topic, addressee, absent))
        marked.append((number, Mark(token.start + offset, end + offset, kind, *roles)))
    for _, group in groupby(marked, key=lambda each: each[0]):
        *rest, last = (mark for _, mark in group)
        if last.type != TYPES[0]:
            yield last._replace(start=[*rest, last][0].start)


@lru_cache(maxsize=4096)
def gist_of(text: str) -> Gist:
    """A long text does whatever its last sentences do."""
    known, marks = story_labels(), list[Mark]()
    for offset, stretch in list(stretches(text.translate(STRAIGHT)))[:MOST_STRETCHES][::-1]:
        read, (deeds, details, (again, _), rows) = run(stretch)
        marks += marks_in(stretch, read, rows, offset)
    does = ranked(dict(zip(known["does"], deeds.tolist(), strict=True)))
    return Gist(does, details.tolist(), chance(again), tuple(marks))


@lru_cache(maxsize=1024)
def settles(told: str, question: str) -> float:
    """The chance that an earlier sentence answers a question, or asked for the same fact."""
    _, (_, _, (_, answers), _) = run(
        *(each.translate(STRAIGHT)[-PAIRED:] for each in (question, told))
    )
    return chance(answers)
