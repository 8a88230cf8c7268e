"""Piper's voices, and who speaks with which."""

import importlib.util
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from facilitator.errors import UserError
from facilitator.text.names import FACILITATOR
from facilitator.voice.models import piper_file
from facilitator.voice.settings import VoiceSettings

if TYPE_CHECKING:
    from piper import PiperVoice


class Voices:
    """The first is the facilitator's. The AI Eyes share out the others, which load when needed."""

    def __init__(self, settings: VoiceSettings) -> None:
        installed = importlib.util.find_spec("piper") is not None
        self.files = [piper_file(name) for name in settings.voices if installed]
        self._cast: dict[str, int] = {}
        self._loaded = {file: load_voice(file) for file in self.files[:1]}

    def file_of(self, speaker: str) -> Path:
        others = self.files[1:]
        if speaker == FACILITATOR or not others:
            return self.files[0]
        return others[self._cast.setdefault(speaker, len(self._cast)) % len(others)]

    def of(self, speaker: str) -> "PiperVoice":
        if (file := self.file_of(speaker)) not in self._loaded:
            self._loaded[file] = load_voice(file)
        return self._loaded[file]


def load_voice(file: Path) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    # `PiperVoice.load` would take every core from Whisper, and keep its longest sentence's memory.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, (os.cpu_count() or 1) // 2)
    options.enable_cpu_mem_arena = False
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_text("utf-8")))
        session = onnxruntime.InferenceSession(str(file), options, ["CPUExecutionProvider"])
        return PiperVoice(session, config)
    except Exception as error:  # onnxruntime's errors share no base class.
        raise UserError(
            f"Can't load the Piper voice {file}: {error}. It needs its .onnx.json file beside it."
        ) from error
