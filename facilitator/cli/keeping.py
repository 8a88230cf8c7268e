"""The commands for after and between games."""

from collections.abc import Callable

COMMANDS: dict[str, Callable[..., None]] = {}
