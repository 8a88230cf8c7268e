"""TOML as people type it: tidied to the form of the shipped files, and held to limits."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from facilitator.rulebook.documents import Model, Place, loaded, location, refusal, validated

MAX_DEPTH, MAX_TEXT_LENGTH, MAX_LIST_LENGTH = 8, 600, 1000
# The parser takes quadratic time over a key such as a.a.a.a, so one never reaches it.
KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{KEY_PART}[ \t]*+\.[ \t]*+){{40}}", re.M)
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
# Keys whose values name something, so that their case cannot matter.
KEYWORDS = frozenset(
    """after call deed function functions kind mood only pick pronoun result role sense setting
    stat to topics words age nouns of sort stance trait use""".split()  # noqa: SIM905
)
NAMED_IN_LOWER_CASE = ("functions", "goals", "components", "risks", "picks", "deeds", "gestures")


def values(data: object, place: Place = ()) -> Iterator[tuple[Place, object]]:
    """Everything in a document, tables and lists too, down to one step past the deepest allowed."""
    yield place, data
    if len(place) <= MAX_DEPTH and isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from values(value, (*place, step))


def excess(place: Place, value: object) -> str | None:
    if len(place) > MAX_DEPTH:
        return f"this is nested more than {MAX_DEPTH} deep, which is the limit"
    if isinstance(value, dict | list) and len(value) > MAX_LIST_LENGTH:
        return f"this has more than {MAX_LIST_LENGTH:,} entries, which is the limit"
    if isinstance(value, str) and (found := CONTROL.search(value)):
        return f"this holds the control character U+{ord(found[0]):04X}"
    if isinstance(value, str) and len(tidy_text(value)) > MAX_TEXT_LENGTH:
        return f"this is longer than {MAX_TEXT_LENGTH} characters, which is the limit"
    return None


def tidy_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def tidied(data: Any, keys: tuple[str, ...] = ()) -> Any:
    if isinstance(data, dict):
        return {key: tidied(value, (*keys, key)) for key, value in data.items()}
    if isinstance(data, list):
        return [tidied(value, keys) for value in data]
    if not isinstance(data, str):
        return data
    is_name = keys[-1] == "name" and keys[0] in NAMED_IN_LOWER_CASE
    is_keyword = keys[-1] in KEYWORDS or keys == ("omens", "risk") or keys[0] == "lists"
    return tidy_text(data).lower() if is_name or is_keyword else tidy_text(data)


def typed_data(source: str, file: str) -> dict[str, Any]:
    if found := ENDLESS_KEY.search(source):
        line = source.count("\n", 0, found.end()) + 1
        raise refusal([f"{file}: line {line}: this is nested more than {MAX_DEPTH} deep"])
    data = loaded(source, file)
    faults = [
        f"{file}: {location(place, data) or 'the file'}: {cause}"
        for place, value in values(data)
        if (cause := excess(place, value))
    ]
    if faults:
        raise refusal(faults)
    return dict(tidied(data))


def parse_typed(shape: type[Model], source: str, file: str) -> Model:
    return validated(shape, typed_data(source, file), file)
