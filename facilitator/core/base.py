"""What every part of the core is built from."""

from random import Random
from typing import Self

from pydantic import BaseModel, ConfigDict

Name = str
TextId = int
# A stored text's id, or the rulebook's own words. Players' prose is only ever held by id, so
# that the X-card has one place to blank.
Prose = TextId | str

ORACLE: Name = "the oracle"


class Frozen(BaseModel):
    # Deferred, so that a game pays only for the models that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def chance(*key: object) -> Random:
    """Randomness that depends on the key alone, so that no undo or replay draws afresh."""
    return Random("/".join(map(str, key)))
