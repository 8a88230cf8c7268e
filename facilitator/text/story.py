"""The words of a game, as everything above the core reads them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from facilitator.core.base import Name, Prose, TextId
from facilitator.core.search.scene import Contribution
from facilitator.text.words import as_sentence, same, swapped

FILED_AS = re.compile(r" \([a-z ]+\)$")  # The book's entry, beside the table's words on the sheet.

ERASED = "(erased)"


@dataclass(frozen=True)
class Passage:
    """One stored text. An erased one has no words."""

    id: TextId
    speaker: Name
    kind: str  # The verb that it was told with.
    words: str
    scene: int = 0
    generated: bool = False  # Said by an AI Eye or the oracle, not by a person.
    source: str = ""  # Keys of the oracle rows it was drawn from, with spaces between.
    about: str = ""  # What its author noted of it, for the world to read.


class Story(Protocol):
    @property
    def next_id(self) -> TextId: ...

    @property
    def revision(self) -> int:
        """It moves on whenever a text is undone, erased or changed."""

    @property
    def drawn(self) -> set[str]:
        """The key of every oracle row that this game has used."""

    def passage(self, text: TextId) -> Passage: ...

    def recent(self, count: int) -> list[Passage]:
        """The latest passages that still stand, oldest first."""

    def between(self, first: TextId, last: TextId) -> list[Passage]:
        """The passages that still stand in this range of ids, ends included."""


def prose(story: Story, held: Prose | None) -> str:
    return story.passage(held).words if isinstance(held, int) else held or ""


def standing(story: Story, text: TextId) -> str:
    """Nothing, if it has been changed since."""
    return "".join(each.words for each in story.between(text, text))


def joined(story: Story, texts: tuple[TextId, ...]) -> str:
    return " ".join(as_sentence(words) for text in texts if (words := prose(story, text)))


def told(story: Story, contribution: Contribution | None) -> str:
    """A place, element or detail in full. A danger given in parts reads as one sentence."""
    if not contribution:
        return ""
    texts, needs = contribution.texts, contribution.needs
    if needs == 1:
        return joined(story, texts)
    parts = [prose(story, text).rstrip(".") for text in texts[:needs]]
    danger = "".join(
        joint + part for joint, part in zip(("", ": ", ", because "), parts, strict=False) if part
    )
    return f"{as_sentence(danger)} {joined(story, texts[needs:])}".strip()


def label(story: Story, held: Prose) -> str:
    """A function, a move, an NPC or a burden, which may outlast its words."""
    return prose(story, held) or ERASED


def labels(story: Story, held: Iterable[Prose]) -> list[str]:
    return [label(story, each) for each in held]


def held_as(story: Story, words: str, among: Iterable[Prose]) -> Prose | None:
    """The one of these that has the same words."""
    return next((each for each in among if same(prose(story, each), words)), None)


def said_back(story: Story, held: Prose, part: str = "") -> str:
    """A Vessel's words, or a part of them, as the facilitator would put them."""
    if not isinstance(held, int):
        return part or held
    whose = story.passage(held).speaker
    turned = {"my": f"{whose}'s", "me": whose, "our": "your", "us": "you", "we": "you"}
    return swapped(
        FILED_AS.sub("", part or prose(story, held)), turned | {"ourselves": "yourselves"}
    )
