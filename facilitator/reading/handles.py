"""How a control names one thing exactly, where words might fit another."""

from collections.abc import Iterable
from json import dumps
from typing import TypeVar
from zlib import crc32

T = TypeVar("T")


def handle(thing: object) -> str:
    return f"#{crc32(dumps(thing).encode()):010}"


def is_handle(text: str) -> bool:
    return text.startswith("#") and text[1:].isdecimal() and len(text) == len(handle(None))


def handled(text: str, among: Iterable[T]) -> T | None:
    return next((each for each in among if handle(each) == text.strip()), None)
