"""The flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from facilitator.core.terms import Ending, Order, Rituals


def takes(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


def choice(help: str) -> Any:
    return Option(case_sensitive=False, help=help)


Model = Annotated[
    str | None, takes("NAME", "A language model for the AI Eyes; 'local' runs one here.")
]
BaseUrl = Annotated[str | None, takes("URL", "The model's OpenAI-style server.")]
Voice = Annotated[bool, Option("--voice", help="Listen to the microphone, and speak.")]
Whisper = Annotated[str | None, takes("NAME_OR_DIR", "The speech model.")]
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
    players: Annotated[str | None, takes("Ana,Ben", "Seats in order. Skips set-up.")] = None
    first: Annotated[str | None, takes("NAME", "The first Seeker; else drawn.")] = None
    order: Annotated[Order, choice("When the Seeker changes.")] = Order.ALTERNATING
    rituals: Annotated[
        Rituals | None, choice("One rite, three or none. Default: finale; staged for a script.")
    ] = None
    ending: Annotated[Ending, choice("How a Fetish transcends.")] = Ending.VEILED
    ai_eyes: Annotated[int | None, takes("N", "Default: 3 for one player, else 0.")] = None
    seed: Annotated[int | None, takes("N", "The same seed and lines, the same game.")] = None
    game: Annotated[Path | None, takes("FILE", "Create this saved game, or resume it.")] = None
    pack: Annotated[list[Path] | None, takes("FOLDER", "Add a pack to a new game.")] = None
    model: Model = None
    base_url: BaseUrl = None
    voice: Voice = False
    audio: Annotated[Path | None, takes("FILE", "Listen to a recording instead.")] = None
    whisper: Whisper = None
    json: Annotated[bool, Option("--json", help="JSON lines on standard output.")] = False
    config: ConfigFile = None
