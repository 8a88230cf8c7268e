"""Whisper's three steps, through CTranslate2: faster-whisper always encodes 30 seconds."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from facilitator.errors import UserError
from facilitator.voice.audio.samples import RATE, Samples

FULL_WINDOW = 30
TOKENS_A_SECOND, SPARE_TOKENS = 7, 8
STAMPS_A_SECOND = 50


@dataclass(frozen=True)
class Encoded:
    states: Samples
    seconds: float  # Of sound, without the padding.


@dataclass(frozen=True)
class Decoded:
    text: str
    no_speech: float
    ran_on: bool  # It reached the bound on its length.
    covers: float  # Seconds of the sound. Whisper sometimes stops at the end of a sentence.


class Whisper:
    def __init__(self, folder: Path, device: str) -> None:
        kind = "int8" if device == "cpu" else "auto"
        threads = min(4, os.cpu_count() or 1)
        self.stock = WhisperModel(str(folder), device, compute_type=kind, cpu_threads=threads)
        self.device = device
        self._model = self.stock.model
        self._tokens = Tokenizer(
            self.stock.hf_tokenizer, self._model.is_multilingual, "transcribe", "en"
        )

    def encode(self, audio: Samples, window: float) -> Encoded:
        padded = np.zeros(round(min(window, FULL_WINDOW) * 10) * RATE // 10, np.float32)
        padded[: len(audio)] = audio * (0.5 / max(float(np.abs(audio).max()), 1e-6))
        features = self.stock.feature_extractor(padded, padding=0)
        states = self._model.encode(_view(features[None]), to_cpu=True)
        return Encoded(np.array(states.to(ctranslate2.DataType.float32)), len(audio) / RATE)

    def decode(self, heard: Encoded, before: Sequence[str] = (), beams: int = 1) -> list[Decoded]:
        """The likeliest texts, as if the lines `before` had just been said.

        Timestamps stay on: without them, a short window says its sentence over and over.
        """
        tokens, stamp = self._tokens, self._tokens.timestamp_begin
        prompt = [tokens.sot_prev] if before else []
        for second, line in enumerate(before):
            start = stamp + second * STAMPS_A_SECOND
            prompt += [start, *tokens.encode(f" {line}"), start + STAMPS_A_SECOND]
        prompt += tokens.sot_sequence
        most = round(heard.seconds * TOKENS_A_SECOND) + SPARE_TOKENS
        (result,) = self._model.generate(
            _view(heard.states),
            [prompt],
            beam_size=beams,
            num_hypotheses=beams,
            # CTranslate2 generates at most half of this, and counts the prompt against the whole.
            max_length=min(448, most + max(most, len(prompt))),
            return_no_speech_prob=True,
        )
        decoded = []
        for ids in result.sequences_ids:
            # Words that start after the sound has ended were not in it.
            last = stamp + heard.seconds * STAMPS_A_SECOND - STAMPS_A_SECOND / 4
            kept = ids[: next((at for at, id_ in enumerate(ids) if at and id_ >= last), len(ids))]
            text = tokens.decode(kept).strip()
            timed = (ids[-1] - stamp) / STAMPS_A_SECOND if ids and ids[-1] > stamp else None
            covers = heard.seconds if timed is None or kept != ids else timed
            decoded.append(Decoded(text, result.no_speech_prob, len(kept) >= most - 1, covers))
        return decoded

    def score(self, heard: Encoded, texts: Sequence[str]) -> list[float]:
        """The log probability of each text being what was said."""
        aligned = self._model.align(
            _view(np.repeat(heard.states, len(texts), axis=0)),
            self._tokens.sot_sequence,
            [self._tokens.encode(f" {text}") for text in texts],
            8,  # The alignment itself is not wanted, so it is made over hardly any frames.
            median_filter_width=1,
        )
        return [float(np.log(np.array(each.text_token_probs) + 1e-12).sum()) for each in aligned]


def _view(array: Samples) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array))


def load_whisper(folder: Path) -> tuple[Whisper, str | None]:
    """The model on a GPU if one works, else on the CPU along with why the GPU did not."""
    trouble = None
    if ctranslate2.get_cuda_device_count():
        try:
            return _tried(Whisper(folder, "cuda")), None
        except (RuntimeError, ValueError) as error:
            trouble = f"The GPU can't be used, so the CPU listens instead: {error}"
    try:
        return _tried(Whisper(folder, "cpu")), trouble
    except Exception as error:  # The tokenizer's library raises nothing narrower.
        raise UserError(
            f"Can't load the Whisper model in {folder}: {error}. Delete it and fetch it again."
        ) from error


def _tried(whisper: Whisper) -> Whisper:
    """CUDA's libraries load only at the first use, so use every step now."""
    heard = whisper.encode(np.zeros(RATE // 10, np.float32), 2)
    whisper.decode(heard)
    whisper.score(heard, ["Yes."])
    return whisper
