"""What can go wrong with a model, and how long it is left alone afterwards."""

from enum import StrEnum, auto
from math import inf
from time import monotonic

from facilitator.narrator.model.settings import ModelSettings
from facilitator.text.catalogue import entry, word

LONGEST_REST = 300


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
    CREDIT = auto()
    FILTERED = auto()
    PARAMETER = auto()
    CONTEXT = auto()
    THINKING = auto()
    LOADING = auto()
    NO_EXTRA = auto()
    NO_FILE = auto()
    NO_SUCH_MODEL = auto()
    UNSUPPORTED = auto()
    DOWNLOAD = auto()
    DISK = auto()
    FOLDER = auto()
    MEMORY = auto()
    DAMAGED = auto()


class Trouble(Exception):
    """It never holds the server's own words, which may quote the key."""

    def __init__(
        self, cause: Cause, status: int | str = 0, retry_after: float | None = None, **slots: object
    ) -> None:
        self.cause, self.status, self.retry_after, self._slots = cause, status, retry_after, slots

    def worded(self, settings: ModelSettings) -> str:
        """What happened, and how to mend it."""
        words = entry("model.troubles")[self.cause]
        return f"{words['cause']} {words['mend']}".format(
            status=self.status,
            name=settings.local_source or settings.name,
            address=settings.address,
            variable=settings.key_variable or "key_variable",
            deadline=settings.deadline_seconds,
            cap=settings.token_cap,
            **self._slots,
        )


class Health:
    """Rests a model that is in trouble, and words each cause for the table once."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._told: set[Cause] = set()
        self.untold: list[str] = []
        self._streak, self._rests_until = 0, 0.0

    @property
    def resting(self) -> bool:
        return monotonic() < self._rests_until

    def succeeded(self) -> None:
        self._streak = 0

    def failed(self, trouble: Trouble) -> None:
        self._streak += not self.resting  # Requests that fail together count once.
        first = entry("model.troubles")[trouble.cause].get("rest")
        rest = inf if first is None else min(first * 2 ** max(self._streak - 1, 0), LONGEST_REST)
        asked = rest if trouble.retry_after is None or first is None else trouble.retry_after
        self._rests_until = max(self._rests_until, monotonic() + asked)
        if trouble.cause not in self._told:
            self._told.add(trouble.cause)
            key = "model.for_good" if first is None else "model.takes_over"
            self.untold.append(word(key, trouble=trouble.worded(self._settings)))

    def news(self) -> list[str]:
        return [self.untold.pop(0) for _ in range(len(self.untold))]
