"""Transcription by an OpenAI-compatible server: the one way that sound leaves this machine."""

import io
import os
import wave
from collections.abc import Sequence

import numpy as np
import openai

from facilitator.errors import UserError
from facilitator.table.hearing import Hints, Hypothesis
from facilitator.text.phonemes import sound
from facilitator.text.words import as_sentence, spells, words
from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.recognition.recognizer import SHORT, Transcript
from facilitator.voice.recognition.rivals import rivals_of
from facilitator.voice.recognition.sounding import AsWritten
from facilitator.voice.settings import VoiceSettings

DEADLINE = 15.0
MOST_MISFIT, SHORTEST = 0.36, 10
ASKED_ABOUT = 0.4  # With no sound to score it against, a likeness is never acted on.
LISTS_LANGUAGES = "gpt-transcribe"
# Given noise, a server may say its prompt back, so that holds nothing that erases or takes back.
VOCABULARY = "An action is called difficult, perilous or both. Ritual, Fetish, Seeker."
COMMANDS = {"difficult", "perilous", "both", "ritual", "card", "undo", "pause"}


class RemoteRecognizer:
    """A server gives only text, so a misheard phrase is told by its likeness alone."""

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

    def recognise(self, audio: Samples, hints: Hints) -> Transcript:
        text = self.transcribe(audio, hints.names)

        def weigh(_is_command: bool) -> list[Hypothesis]:
            if len(audio) > SHORT * RATE or not (said := sound(text)):
                return []
            rivals = rivals_of(text, AsWritten(said), hints.sayings)
            # Short words sound like too many others.
            close = [
                r for r in rivals if r.misfit <= MOST_MISFIT * len(said) and len(said) >= SHORTEST
            ]
            return [Hypothesis(as_sentence(each.text), ASKED_ABOUT) for each in close[:1]]

        return Transcript(Hypothesis(text, 1), weigh, lambda: text)

    def transcribe(self, audio: Samples, names: Sequence[str]) -> str:
        prompt = " ".join([*(f"{name}." for name in names), VOCABULARY])
        is_listed = self._model.startswith(LISTS_LANGUAGES)
        try:
            reply = self._client.audio.transcriptions.create(
                model=self._model,
                file=("speech.wav", _wav(audio), "audio/wav"),
                language=openai.omit if is_listed else "en",
                languages=["en"] if is_listed else openai.omit,
                prompt=prompt,
            )
        except openai.APIStatusError as error:
            cause = f"it answered {error.status_code}"
        except (openai.APIError, ValueError) as error:
            cause = str(error).rstrip(".").lower()
        else:
            if isinstance(text := getattr(reply, "text", None), str):
                return "" if is_echo(text, prompt) else text.strip()
            cause = "its answer held no text"
        raise UserError(
            f"The transcription server {self._address} failed: {cause}. Check that it is running, "
            "and check `server`, `whisper` and `server_key_variable` under [voice]."
        )


def is_echo(text: str, prompt: str) -> bool:
    """A stretch of the prompt, or a bare list of commands such as a server's own prompt holds."""
    said = words(text)
    recited = len(COMMANDS.intersection(said)) > 2 and COMMANDS.issuperset(set(said) - {"x"})
    return recited or (len(said) > 2 and spells(prompt, [text]))


def _wav(audio: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes())
    return file.getvalue()
