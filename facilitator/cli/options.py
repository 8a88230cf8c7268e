"""The flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from facilitator.core.terms import Ending, Order, Rituals

Model = Annotated[str | None, Option(metavar="NAME", help="A language model for the AI Eyes.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The model's OpenAI-style server.")]
Voice = Annotated[bool, Option("--voice", help="Listen to the microphone, and speak.")]
Whisper = Annotated[str | None, Option(metavar="NAME_OR_DIR", help="The speech model.")]
ConfigFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="FACILITATOR_CONFIG", help="The config to use.")
]


@dataclass(frozen=True)
class Flags:
    """Those of `serve`. `play` and `ritual` each leave some out."""

    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8765
    lan: Annotated[
        bool, Option("--lan", help="Serve the local network, so that phones can join.")
    ] = False
    circle: Annotated[bool, Option("--ritual", help="A circle's rituals, not the Search.")] = False
    players: Annotated[
        str | None, Option(metavar="Ana,Ben", help="Seats in order. Skips set-up.")
    ] = None
    first: Annotated[str | None, Option(metavar="NAME", help="The first Seeker; else drawn.")] = (
        None
    )
    order: Annotated[Order, Option(case_sensitive=False, help="When the Seeker changes.")] = (
        Order.ALTERNATING
    )
    rituals: Annotated[Rituals, Option(case_sensitive=False, help="With a rite, or diceless.")] = (
        Rituals.STAGED
    )
    ending: Annotated[Ending, Option(case_sensitive=False, help="How a Fetish transcends.")] = (
        Ending.VEILED
    )
    ai_eyes: Annotated[
        int | None, Option(metavar="N", help="Default: 3 for one player, else 0.")
    ] = None
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed and lines, the same game.")
    ] = None
    game: Annotated[
        Path | None, Option(metavar="FILE", help="Create this saved game, or resume it.")
    ] = None
    pack: Annotated[
        list[Path] | None, Option(metavar="FOLDER", help="Add a pack to a new game.")
    ] = None
    model: Model = None
    base_url: BaseUrl = None
    voice: Voice = False
    audio: Annotated[Path | None, Option(metavar="FILE", help="Listen to a recording instead.")] = (
        None
    )
    whisper: Whisper = None
    json: Annotated[bool, Option("--json", help="JSON lines on standard output.")] = False
    config: ConfigFile = None
