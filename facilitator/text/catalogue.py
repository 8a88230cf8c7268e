"""Every sentence that the program says, looked up by key and filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from facilitator.rulebook.documents import shipped


@dataclass(frozen=True)
class Note:
    """A sentence's key, and what fills its slots."""

    key: str
    slots: Mapping[str, object] = field(default_factory=dict)


def note(key: str, /, **slots: object) -> Note:
    return Note(key, slots)


@cache
def catalogue() -> dict[str, Any]:
    return shipped("sentences.toml") | {"refusal": shipped("refusals.toml")}


def entry(key: str) -> Any:
    return reduce(dict.__getitem__, key.split("."), catalogue())


def forms(key: str) -> dict[str, str]:
    return found if isinstance(found := entry(key), dict) else {"later": found}


def word(key: str, /, **slots: object) -> str:
    """The short form. Slots are values only, so players' braces stay braces."""
    return forms(key)["later"].format_map(slots).strip()


def taught(note: Note) -> str:
    """The long form, with its example."""
    found = forms(note.key)
    said = found.get("first", found["later"]).format_map(note.slots).strip()
    example = found.get("example")
    return word("ask.with_example", question=said, example=example) if example else said


def aloud(note: Note) -> str | None:
    """The form for a loudspeaker, if it is not the one on the screen."""
    found = forms(note.key)
    said = found.get("aloud", found["later"] or None)
    return said and said.format_map(note.slots).strip()


def on_screen(note: Note) -> str | None:
    """The form for a page that lists the options itself, if there is one."""
    said = forms(note.key).get("on_screen")
    return said and said.format_map(note.slots)
