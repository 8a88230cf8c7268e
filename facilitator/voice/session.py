"""The way in to hands-free play. Nothing heavy is imported until it is asked for."""

import asyncio
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING

from facilitator.table.room import Room
from facilitator.voice.loading import load_recognizer, require_extra
from facilitator.voice.settings import VoiceSettings

if TYPE_CHECKING:
    from facilitator.voice.audio.ear import Ear
    from facilitator.voice.recognition.recognizer import Recognizer


def prepare(
    room: Room, settings: VoiceSettings, audio: Path | None = None
) -> Coroutine[object, object, None]:
    """Loads and opens everything, or says why not. The result listens until a recording ends."""
    require_extra()
    from facilitator.voice.audio.devices import find_device
    from facilitator.voice.audio.ear import Ear
    from facilitator.voice.audio.recording import Recording
    from facilitator.voice.live import Live

    # Before the model, which may be a long download.
    recording = Recording(audio, settings) if audio else None
    if not recording:
        find_device(settings.microphone, "input")
    recognizer, trouble = load_recognizer(settings)
    if trouble:
        print(trouble, file=sys.stderr)
    if recording:
        return hear_through(room, recognizer, Ear(recording, settings.thinking_seconds))
    return Live(room, recognizer, settings).run()


async def hear_through(room: Room, recognizer: "Recognizer", ear: "Ear") -> None:
    """A recording waits for the model, so it is heard alike on any machine."""
    from facilitator.voice.turns.listener import Listener

    listener = Listener(room, recognizer, ear.source.owners)
    sounds = (sound for sound in ear.sounds() if not getattr(sound, "tentative", False))
    while not room.closed.is_set() and (sound := await asyncio.to_thread(next, sounds, None)):
        await listener.take(sound)
