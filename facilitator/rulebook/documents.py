"""TOML to models, with errors that name the file, the entry and the cause."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import tomli  # tomllib, compiled: a game starts by reading some 150 KB of TOML.
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from facilitator.errors import UserError

Model = TypeVar("Model", bound=BaseModel)
Place = Sequence[int | str]
SHIPPED = files("facilitator_rules")
MAX_DOCUMENT_BYTES = 1_000_000
MAX_FAULTS_SHOWN = 40
LONGEST_LABEL = 30
CAUSES = {
    "extra_forbidden": "no such key",
    "missing": "this is missing",
    "tuple_type": "this must be a list: [...], or entries that each start with [[two brackets]]",
    "model_type": "this must be a table of keys and values",
    "string_type": "this must be text, in quotes",
    "string_too_short": "this must not be empty",
}
# What word processors and Windows paths put into a line of TOML.
HINTS = {
    r"[=\[,]\s*[“”‘’]": "Text must stand between straight quotes, not curly ones.",
    "[\u00a0\u200b\u202f\u3000]": "That line has a special kind of space. Type it afresh.",
    r"\\": r"Text with backslashes, such as a Windows path, goes in single quotes: 'C:\packs'.",
}


def shipped(name: str) -> dict[str, Any]:
    """Wording and phrases come from the installed version, not from a saved game."""
    return tomli.loads(SHIPPED.joinpath(name).read_text("utf-8"))


def read_document(path: Path) -> str:
    """A config or pack file, with or without the mark that Windows editors put first."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    if len(raw) > MAX_DOCUMENT_BYTES:
        raise UserError(f"{path} is larger than {MAX_DOCUMENT_BYTES:,} bytes, which is the limit.")
    try:
        return re.sub(r"\r+\n?", "\n", raw.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{path} is not UTF-8 text (see line {line}). Save it again with that encoding."
        ) from error


def refusal(faults: Sequence[str]) -> UserError:
    """One fault to a line. Whatever is quoted from a file cannot reach the terminal as a code."""
    lines = [
        "".join(char if char.isprintable() else ascii(char)[1:-1] for char in fault[:500])
        for fault in faults[:MAX_FAULTS_SHOWN]
    ]
    more = len(faults) - len(lines)
    return UserError("\n".join(lines + [f"... and {more} more."] * bool(more)))


def location(place: Place, data: Any) -> str:
    """Such as `cards #2 (The Lamp).acts #1.goal`."""
    found = ""
    for step in place:
        found += f" #{step + 1}" if isinstance(step, int) else f".{step}"
        try:
            data = data[step]
        except (LookupError, TypeError):
            data = None
        label = data.get("name") or data.get("text") if isinstance(data, dict) else None
        if isinstance(step, int) and isinstance(label, str):
            found += f" ({label[:LONGEST_LABEL]}{'…' * (len(label) > LONGEST_LABEL)})"
    return found.removeprefix(".")


def loaded(source: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(source)
    except RecursionError as error:
        raise refusal([f"{file} is nested too deeply to read."]) from error
    except ValueError as error:
        number = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = source.split("\n")[int(number[1]) - 1 if number else -1]
        hint = next((hint for sign, hint in HINTS.items() if re.search(sign, line)), "")
        raise refusal([f"{file} is not valid TOML: {error}. {hint}".strip()]) from error


def cause(fault: ErrorDetails) -> str:
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    if fault["type"] == "extra_forbidden" and key != key.lower():
        return f"no such key. Keys are all in lower case, as {key.lower()}"
    return CAUSES.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")


def validated(shape: type[Model], data: object, file: str) -> Model:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        faults = [f"{file}: {location(f['loc'], data)}: {cause(f)}" for f in error.errors()]
        raise refusal(faults) from error


def parse(shape: type[Model], source: str, file: str) -> Model:
    return validated(shape, loaded(source, file), file)
