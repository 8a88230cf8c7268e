"""Whatever the voice extra needs, or a message that says how to get it."""

import ctypes
import importlib.util
import os
import sys
from typing import TYPE_CHECKING

from facilitator.errors import UserError
from facilitator.voice.settings import VoiceSettings

if TYPE_CHECKING:
    from facilitator.voice.recognition.recognizer import Recognizer

EXTRA = ("soxr", "sounddevice", "faster_whisper")


def require_extra() -> None:
    """Call before any of it is imported."""
    # Threads that spin while they wait starve each other as soon as another program is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if missing := [name for name in EXTRA if importlib.util.find_spec(name) is None]:
        raise UserError(
            f"Listening needs the voice extra ({', '.join(missing)} not found). In the project's "
            'folder, run: pip install ".[voice,speak]"'
        )


def release_memory() -> None:
    """glibc keeps what each thread has freed, which over an hour comes to hundreds of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def load_recognizer(settings: VoiceSettings) -> tuple["Recognizer", str | None]:
    """Also why a GPU that is present goes unused, if it does."""
    if settings.server:
        from facilitator.voice.recognition.remote import RemoteRecognizer

        return RemoteRecognizer(settings), None
    from facilitator.voice.models import whisper_folder
    from facilitator.voice.recognition.local import LocalRecognizer
    from facilitator.voice.recognition.whisper import load_whisper

    whisper, trouble = load_whisper(whisper_folder(settings.whisper))
    return LocalRecognizer(whisper), trouble
