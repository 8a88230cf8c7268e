"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from facilitator.core.terms import Ending, Order, Rituals

Players = Annotated[str | None, Option(metavar="Ana,Ben", help="Seats in order. Skips set-up.")]
First = Annotated[str | None, Option(metavar="NAME", help="The first Seeker; else drawn.")]
OrderOfPlay = Annotated[Order, Option(case_sensitive=False, help="When the Seeker changes.")]
RitualStyle = Annotated[Rituals, Option(case_sensitive=False, help="With a rite, or diceless.")]
EndingStyle = Annotated[Ending, Option(case_sensitive=False, help="How a Fetish transcends.")]
AiEyes = Annotated[int | None, Option(metavar="N", help="Default: 3 for one player, else 0.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed and lines, the same game.")]
Game = Annotated[Path | None, Option(metavar="FILE", help="Create this saved game, or resume it.")]
Packs = Annotated[list[Path] | None, Option(metavar="FOLDER", help="Add a pack to a new game.")]
Model = Annotated[str | None, Option(metavar="NAME", help="A language model for the AI Eyes.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The model's OpenAI-style server.")]
Voice = Annotated[bool, Option("--voice", help="Listen to the microphone, and speak.")]
Audio = Annotated[Path | None, Option(metavar="FILE", help="Listen to a recording instead.")]
Whisper = Annotated[str | None, Option(metavar="NAME_OR_DIR", help="The speech model.")]
Port = Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")]
Lan = Annotated[bool, Option("--lan", help="Serve the local network, so that phones can join.")]
Circle = Annotated[bool, Option("--ritual", help="A circle's rituals, not the Search.")]
Json = Annotated[bool, Option("--json", help="JSON lines on standard output.")]
ConfigFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="FACILITATOR_CONFIG", help="The config to use.")
]
