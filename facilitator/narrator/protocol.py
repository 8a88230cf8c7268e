"""A narrator works in two steps: it decides what happens, and then words it."""

from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.narrator.cues import Cue
from facilitator.text.phrases import Intent
from facilitator.world.notes import Notes


@dataclass(frozen=True)
class Proposal:
    """One line for one seat. It passes through the same language and core as a person's."""

    seat: Name
    intents: tuple[Intent, ...]
    source: str = ""
    notes: Notes | None = None
    label: str = ""  # How it reads as a suggestion, where that is not just its text.

    @property
    def about(self) -> str:
        return self.notes.stored if self.notes else ""

    @property
    def words(self) -> str:
        return self.label or self.intents[-1].text


def proposal(
    seat: Name, intent: str, text: str = "", source: str = "", notes: Notes | None = None
) -> Proposal:
    return Proposal(seat, (Intent(intent, text),), source, notes)


@dataclass(frozen=True)
class Beat:
    cue: Cue
    does: str | None  # An intent, or None to let the moment pass.
    worded: list[Proposal] | None = None  # A model may word a beat as it decides it.


Decided = TypeVar("Decided", covariant=True)
Worded = TypeVar("Worded", covariant=True)


class Narrator(Protocol[Decided, Worded]):
    def decide(self, cue: Cue) -> Decided: ...

    def word(self, beat: Beat) -> Worded: ...


class SlowNarrator(Narrator[Awaitable[Beat | None], Awaitable[list[Proposal]]], Protocol):
    """It may leave either step to the oracle, by giving nothing."""

    deadline: float

    @property
    def status(self) -> str: ...

    @property
    def has_news(self) -> bool: ...

    def takes(self, cue: Cue) -> bool: ...

    def expect(self, state: State) -> None:
        """Nothing is asked of it now, so it may get ready for the next line."""

    async def loaded(self) -> None: ...

    def shown(self, lines: Iterable[Proposal]) -> None: ...

    def news(self) -> list[str]: ...

    def usage(self) -> str: ...

    async def close(self) -> None: ...
