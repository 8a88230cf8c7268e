"""What can go wrong with a model, and how long it is left alone afterwards."""

import os
from enum import StrEnum, auto
from time import monotonic

from facilitator.narrator.model.settings import ModelSettings
from facilitator.text.catalogue import entry, word

HOSTED = "https://api.openai.com/v1"
LONGEST_REST = 300


def address(settings: ModelSettings) -> str:
    return settings.base_url or os.environ.get("OPENAI_BASE_URL") or HOSTED


class Cause(StrEnum):
    TIMEOUT = auto()
    UNREACHABLE = auto()
    NO_KEY = auto()
    KEY = auto()
    NOT_FOUND = auto()
    RATE_LIMIT = auto()
    SERVER = auto()
    REJECTED = auto()
    GARBLED = auto()
    REFUSAL = auto()
    EMPTY = auto()
    UNRULY = auto()
    BROKEN = auto()
    CAP = auto()


class Trouble(Exception):
    """It never holds the server's own words, which may quote the key."""

    def __init__(
        self, cause: Cause, status: int | str = 0, retry_after: float | None = None
    ) -> None:
        self.cause, self.status, self.retry_after = cause, status, retry_after

    def worded(self, part: str, settings: ModelSettings) -> str:
        return str(entry("model.troubles")[self.cause][part]).format(
            status=self.status,
            name=settings.name,
            address=address(settings),
            variable=settings.key_variable or "key_variable",
            deadline=settings.deadline_seconds,
            cap=settings.token_cap,
        )


class Health:
    """Rests a model that is in trouble, and words each cause for the table once."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._told: set[Cause] = set()
        self._news: list[str] = []
        self._streak, self._rests_until = 0, 0.0

    @property
    def resting(self) -> bool:
        return monotonic() < self._rests_until

    def succeeded(self) -> None:
        self._streak = 0

    def failed(self, trouble: Trouble) -> None:
        self._streak += not self.resting  # Requests that fail together count once.
        first = entry("model.troubles")[trouble.cause]["rest"]
        rest = min(first * 2 ** max(self._streak - 1, 0), LONGEST_REST)
        asked = rest if trouble.retry_after is None else trouble.retry_after
        self._rests_until = max(self._rests_until, monotonic() + asked)
        if trouble.cause not in self._told:
            self._told.add(trouble.cause)
            key = "capped" if trouble.cause is Cause.CAP else "takes_over"
            self._news.append(word(f"model.{key}", cause=trouble.worded("cause", self._settings)))

    def news(self) -> list[str]:
        news, self._news = self._news, []
        return news
