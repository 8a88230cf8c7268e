"""The words that a chronicle may use: its own sentences, and the prose that still stands."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from facilitator.chronicle.shapes import Happened
from facilitator.core.base import Prose, TextId
from facilitator.core.ritual.sheet import Entry
from facilitator.language.story import Passage
from facilitator.language.text import as_sentence, capitalised
from facilitator.language.wording import quoted

TITLE_WORDS = 10
# A place's first clause, but never so little as "A shed".
FIRST_CLAUSE = re.compile(
    r"\S+ \S+ .+?(?=[,.;:!?](?: |$)| [-–—(]| (?:where|whose|which|that|when) |$)"
)


@cache
def sentences() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("sentences.toml").read_text("utf-8"))


def sentence(key: str, **slots: object) -> str:
    return sentences()[key].format_map(slots)


def happened(kind: str, **slots: object) -> Happened:
    return Happened(kind=kind, text=sentence(kind, **slots))


def title_of(place: str) -> str:
    clause = FIRST_CLAUSE.match(place)
    title = quoted(clause[0] if clause else place.rstrip("."), TITLE_WORDS)
    return capitalised(title) or sentence("untitled")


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
