"""TOML to models, with errors that name the file, the entry and the cause."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from facilitator.errors import UserError

Model = TypeVar("Model", bound=BaseModel)
SHIPPED = files("facilitator_rules")
MAX_DOCUMENT_BYTES = 1_000_000


def shipped(name: str) -> dict[str, Any]:
    """Wording and phrases come from the installed version, not from a saved game."""
    return tomllib.loads(SHIPPED.joinpath(name).read_text("utf-8"))


def read_document(path: Path) -> str:
    """A config or pack file, with or without the mark that Windows editors put first."""
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise UserError(
                f"{path} is larger than {MAX_DOCUMENT_BYTES:,} bytes, which is the limit."
            )
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text. Save it again with that encoding.") from error


def location(path: tuple[int | str, ...]) -> str:
    return "".join(f" #{s + 1}" if isinstance(s, int) else f".{s}" for s in path).lstrip(".")


def parse(shape: type[Model], source: str, file: str) -> Model:
    try:
        return validated(shape, tomllib.loads(source), file)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{file} is not valid TOML: {error}") from error
    except RecursionError as error:
        raise UserError(f"{file} is nested too deeply to read.") from error


def validated(shape: type[Model], data: object, file: str) -> Model:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        faults = (
            f"{file}: {location(fault['loc'])}: "
            + ("no such key" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        )
        raise UserError("\n".join(faults)) from error
