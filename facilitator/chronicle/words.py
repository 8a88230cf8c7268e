"""The words that a chronicle may use: its own sentences, and the prose that still stands."""

import re
from collections.abc import Iterable

from facilitator.chronicle.shapes import Happened
from facilitator.core.base import Prose, TextId
from facilitator.core.ritual.sheet import Entry
from facilitator.text.catalogue import word
from facilitator.text.story import Passage
from facilitator.text.words import as_sentence, capitalised, quoted

TITLE_WORDS = 10
# A place's first clause, but never so little as "A shed".
FIRST_CLAUSE = re.compile(
    r"\S+ \S+ .+?(?=[,.;:!?](?: |$)| [-–—(]| (?:where|whose|which|that|when) |$)"
)


def happened(kind: str, **slots: object) -> Happened:
    return Happened(kind=kind, text=word(f"chronicle.{kind}", **slots))


def title_of(place: str) -> str:
    clause = FIRST_CLAUSE.match(place)
    title = quoted(clause[0] if clause else place.rstrip("."), TITLE_WORDS)
    return capitalised(title) or word("chronicle.untitled")


class Standing:
    """A text that was erased, changed or undone is simply not here."""

    def __init__(self, passages: dict[TextId, Passage]) -> None:
        self.passages = passages

    def words(self, held: Prose | None) -> str:
        if isinstance(held, int):
            return self.passages[held].words if held in self.passages else ""
        return held or ""

    def joined(self, texts: Iterable[TextId]) -> str:
        return " ".join(as_sentence(words) for words in map(self.words, texts) if words)

    def entry(self, entry: Entry) -> str:
        what, why = self.words(entry.what), self.words(entry.why)
        return f"{what}, because {why}" if what and why else what
