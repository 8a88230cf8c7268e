"""Events, states and the rulebook, to and from what the file holds.

Each is compressed JSON, for zlib's checksum: SQLite does not notice a changed byte in a row.
"""

import json
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from facilitator.core.events import EVENT_TYPES, Event
from facilitator.core.state import State
from facilitator.rulebook.book import Rulebook

# What reading a row raises when its bytes are not what was written.
UNREADABLE = (ValueError, LookupError, TypeError, StopIteration, zlib.error)


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data).encode(), level=1)


def unpacked(stored: bytes) -> Any:
    return json.loads(zlib.decompress(stored))


def dump_events(events: Iterable[Event]) -> bytes:
    return packed([[type(event).__name__, event.model_dump(mode="json")] for event in events])


def load_events(stored: bytes) -> list[Event]:
    return [EVENT_TYPES[name].model_validate(fields) for name, fields in unpacked(stored)]


def dump_state(state: State) -> bytes:
    return packed(state.model_dump(mode="json"))


def load_state(stored: bytes, rulebook: Rulebook) -> State:
    return State.model_validate(unpacked(stored) | {"rules": rulebook.rules})


def dump_rulebook(rulebook: Rulebook) -> bytes:
    return packed(rulebook.sources)


# Most games in a folder hold the same rules, which are slow to parse.
@lru_cache(maxsize=1)
def load_rulebook(stored: bytes) -> Rulebook:
    return Rulebook(unpacked(stored))
