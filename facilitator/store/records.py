"""Events, states and the rulebook, to and from what the file holds."""

import json
import zlib
from collections.abc import Iterable
from functools import lru_cache

from facilitator.core.events import EVENT_TYPES, Event
from facilitator.core.state import State
from facilitator.rulebook.book import Rulebook


def dump_events(events: Iterable[Event]) -> str:
    return json.dumps([[type(event).__name__, event.model_dump(mode="json")] for event in events])


def load_events(stored: str) -> list[Event]:
    return [EVENT_TYPES[name].model_validate(fields) for name, fields in json.loads(stored)]


def load_state(stored: str, rulebook: Rulebook) -> State:
    return State.model_validate(json.loads(stored) | {"rules": rulebook.rules})


def dump_rulebook(rulebook: Rulebook) -> bytes:
    return zlib.compress(json.dumps(rulebook.sources).encode(), level=1)


# Most games on a shelf hold the same rules, which are slow to parse.
@lru_cache(maxsize=1)
def load_rulebook(stored: bytes) -> Rulebook:
    return Rulebook(json.loads(zlib.decompress(stored)))
