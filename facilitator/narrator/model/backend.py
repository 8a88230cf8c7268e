"""What the narrator needs of a model, whether a server runs it or this process does."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from facilitator.narrator.model.replies import Completion


class Turn(NamedTuple):
    role: str
    content: str


@dataclass(frozen=True)
class Prompt:
    turns: tuple[Turn, ...]
    schema: dict[str, Any] | None = None  # With none, the reply is one short line of plain text.
    lead: str = ""  # How that line starts. A backend that can, starts it so itself.

    @property
    def messages(self) -> list[Any]:
        return [each._asdict() for each in self.turns]

    def __len__(self) -> int:
        return sum(len(each.content) for each in self.turns)


class Backend(Protocol):
    """Its methods raise `Trouble`."""

    @property
    def status(self) -> str:
        """What it is busy with while it warms up."""

    async def warm_up(self, opening: Prompt) -> None:
        """Loads the model. The caller never gives this up while the game is open."""

    def read_ahead(self, prompt: Prompt) -> None:
        """The next prompt will probably start as this one does."""

    async def complete(self, prompt: Prompt) -> Completion: ...

    async def close(self) -> None: ...
