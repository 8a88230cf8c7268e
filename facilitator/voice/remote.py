"""Transcription by an OpenAI-compatible server: the one way that sound leaves this machine."""

import io
import os
import wave
from collections.abc import Mapping, Sequence

import numpy as np
import openai

from facilitator.errors import UserError
from facilitator.voice.audio import RATE, Samples
from facilitator.voice.likeness import likeness
from facilitator.voice.recognizer import LIKELY, SHORT, Transcript, repairs
from facilitator.voice.settings import VoiceSettings

DEADLINE = 15.0
VERY_ALIKE = 0.85
VOCABULARY = "An action is called difficult, perilous or both. Ritual, X-card, undo."


class RemoteRecognizer:
    """A server gives only text, so a misheard phrase is told by its spelling alone."""

    def __init__(self, settings: VoiceSettings) -> None:
        self._model, self._address = settings.whisper, settings.server
        variable = settings.server_key_variable
        # Never the client's own default, which would hand OPENAI_API_KEY to any server.
        key = os.environ.get(variable, "") if variable else "none"
        if not key:
            raise UserError(f"{variable} is not set. It should hold the key to {self._address}.")
        self._client = openai.OpenAI(
            base_url=self._address, api_key=key, timeout=DEADLINE, max_retries=1
        )

    def transcribe(self, audio: Samples, names: Sequence[str]) -> Transcript:
        try:
            reply = self._client.audio.transcriptions.create(
                model=self._model,
                file=("speech.wav", _wav(audio), "audio/wav"),
                language="en",
                prompt=" ".join([*(f"{name}." for name in names), VOCABULARY]),
            )
        except openai.APIStatusError as error:
            cause = f"it answered {error.status_code}"
        except (openai.APIError, ValueError) as error:
            cause = str(error).rstrip(".").lower()
        else:
            if isinstance(text := getattr(reply, "text", None), str):
                return Transcript(text.strip(), audio)
            cause = "its answer held no text"
        raise UserError(
            f"The transcription server {self._address} failed: {cause}. Check that it is running, "
            "and check `server`, `whisper` and `server_key_variable` under [voice]."
        )

    def rivals(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        if len(heard.audio) > SHORT * RATE:
            return []
        alike = {p: likeness(heard.text, p) for p, needed in phrases.items() if needed <= LIKELY}
        # Short words sound like too many others.
        close = [phrase for phrase in alike if alike[phrase] >= VERY_ALIKE and len(phrase) > 5]
        return [*sorted(close, key=lambda p: -alike[p]), *repairs(heard.text, phrases, 0.9)]

    def second_opinions(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        return []


def _wav(audio: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes())
    return file.getvalue()
