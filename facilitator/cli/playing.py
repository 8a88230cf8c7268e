"""The commands that play a game."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from facilitator.cli.options import Flags
from facilitator.cli.session import run_session

NO_SERVER: dict[str, object] = {"port": None, "lan": False}
SEARCH_ONLY = ("first", "order", "rituals", "ending", "ai_eyes")


def command(about: str, *without: str, **fixed: Any) -> Callable[..., None]:
    """Typer reads a command's flags from its signature."""

    def run(**given: Any) -> None:
        run_session(Flags(**given, **fixed))

    flags = [p for name, p in signature(Flags).parameters.items() if name not in (*without, *fixed)]
    run.__dict__["__signature__"] = signature(run).replace(parameters=flags)
    run.__doc__ = about
    return run


COMMANDS = {
    "play": command(
        "Play the Search, at a table or alone. This is the default.", circle=False, **NO_SERVER
    ),
    "ritual": command(
        "Lead a circle through rituals in four stages.", *SEARCH_ONLY, circle=True, **NO_SERVER
    ),
    "serve": command("Put either game on a table screen and the players' phones."),
}
