"""Finding sound devices through PortAudio."""

import threading
from typing import Any, Literal

from facilitator.errors import UserError

# Held while an output stream is open, since looking for new devices closes every stream.
OUTPUT_OPEN = threading.Lock()
# Set while the loudspeaker fails. It may come back as a new device, which must be looked for.
OUTPUT_LOST = threading.Event()


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise UserError(
            "The PortAudio library is missing. Install it: `sudo apt install libportaudio2` on "
            "Debian or Ubuntu, `sudo dnf install portaudio` on Fedora."
        ) from error
    return sounddevice


def devices(kind: Literal["input", "output"]) -> list[dict[str, Any]]:
    return [device for device in portaudio().query_devices() if device[f"max_{kind}_channels"]]


def find_device(name: str | None, kind: Literal["input", "output"]) -> dict[str, Any]:
    """The default device, else the one so named, else the first with that in its name."""
    noun = {"input": "microphone", "output": "loudspeaker"}[kind]
    present = devices(kind)
    if not present:
        raise UserError(f"No {noun} was found. Plug one in, then run `facilitator doctor`.")
    if name is None:
        default = portaudio().default.device[kind]
        return next((device for device in present if device["index"] == default), present[0])
    matching = [device for device in present if name.casefold() in device["name"].casefold()]
    if not matching:
        names = ", ".join(repr(device["name"]) for device in present)
        raise UserError(f"No {noun} is called {name!r}. Under [voice], name one of: {names}.")
    return next((d for d in matching if d["name"].casefold() == name.casefold()), matching[0])


def look_again() -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public restart.

    Every stream must be closed first, and `OUTPUT_OPEN` held.
    """
    portaudio()._terminate()
    portaudio()._initialize()
