"""The facilitator's sentences, looked up by key and filled in."""

from collections.abc import Mapping
from functools import cache, reduce
from typing import Any

from facilitator.rulebook.documents import shipped


@cache
def sentences_data() -> dict[str, Any]:
    return shipped("sentences.toml") | {"refusal": shipped("refusals.toml")}


def template(key: str, *, first: bool = False) -> str:
    found: Any = reduce(dict.__getitem__, key.split("."), sentences_data())
    return str(found["first" if first else "later"] if isinstance(found, dict) else found)


def word(key: str, **slots: object) -> str:
    """The short form. Slots are values only, so players' braces stay braces."""
    return template(key).format_map(slots).strip()


class Teacher:
    """Gives each sentence in its long, teaching form the first time."""

    def __init__(self) -> None:
        self._taught: set[str] = set()

    def assume(self, *keys: str) -> None:
        self._taught.update(keys)

    def word(self, key: str, slots: Mapping[str, object]) -> str:
        first = key not in self._taught
        self._taught.add(key)
        return template(key, first=first).format_map(slots).strip()


def signed(amount: int) -> str:
    return f"{amount:+d}" if amount else "0"


def quoted(text: str, longest: int = 14) -> str:
    """Enough of a line to know it by."""
    said = text.split()
    return " ".join(said[:longest]).rstrip(",;:.") + "…" if len(said) > longest else text
