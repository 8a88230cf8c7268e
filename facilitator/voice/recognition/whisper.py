"""Whisper's three steps, through CTranslate2: faster-whisper always encodes 30 seconds."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from facilitator.errors import UserError
from facilitator.voice.audio.samples import RATE, Samples

FULL_WINDOW = 30
TOKENS_A_SECOND, SPARE_TOKENS = 7, 8
STAMPS_A_SECOND = 50
SIZES = {384: "tiny", 512: "base", 768: "small", 1024: "medium", 1280: "large"}


@dataclass(frozen=True)
class Encoded:
    states: Samples
    seconds: float  # Of sound, without the padding.

    @property
    def heard(self) -> Samples:
        """The states of the sound alone."""
        return self.states[0, : max(4, int(self.seconds * STAMPS_A_SECOND))]


@dataclass(frozen=True)
class Decoded:
    text: str
    no_speech: float
    likelihood: float  # The mean log probability of its tokens.
    ran_on: bool  # It reached the bound on its length.
    covers: float  # Seconds of the sound. Whisper sometimes stops at the end of a sentence.


class Scored(NamedTuple):
    """Log probabilities."""

    words: float
    end: float  # Of the closing mark, which says that nothing follows.
    worst: float  # Of the least likely token among the words.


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

    @cached_property
    def name(self) -> str:
        """Told by its shape, since a folder may be called anything."""
        width = self.encode(np.zeros(RATE // 10, np.float32), 1).states.shape[-1]
        size = "large-v3" if self._model.n_mels > 80 else SIZES.get(width, "other")
        return size if self._model.is_multilingual else f"{size}.en"

    def encode(self, audio: Samples, window: float) -> Encoded:
        padded = np.zeros(round(min(window, FULL_WINDOW) * 10) * RATE // 10, np.float32)
        padded[: len(audio)] = audio * (0.5 / max(float(np.abs(audio).max()), 1e-6))
        features = self.stock.feature_extractor(padded, padding=0)
        states = self._model.encode(_view(features[None]), to_cpu=True)
        return Encoded(np.array(states.to(ctranslate2.DataType.float32)), len(audio) / RATE)

    def decode(self, heard: Encoded, before: Sequence[str] = (), beams: int = 1) -> Decoded:
        """The likeliest text, as if the lines `before` had just been said.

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
            # CTranslate2 generates at most half of this, and counts the prompt against the whole.
            max_length=min(448, most + max(most, len(prompt))),
            return_no_speech_prob=True,
            return_scores=True,
        )
        (ids,) = result.sequences_ids
        # Words that start after the sound has ended were not in it.
        last = stamp + heard.seconds * STAMPS_A_SECOND - STAMPS_A_SECOND / 4
        kept = ids[: next((at for at, id_ in enumerate(ids) if at and id_ >= last), len(ids))]
        timed = (ids[-1] - stamp) / STAMPS_A_SECOND if ids and ids[-1] > stamp else None
        covers = heard.seconds if timed is None or kept != ids else timed
        text, ran_on = tokens.decode(kept).strip(), len(kept) >= most - 1
        return Decoded(text, result.no_speech_prob, result.scores[0], ran_on, covers)

    def score(self, heard: Encoded, texts: Sequence[str]) -> list[Scored]:
        """How likely each text is to be what was said. Each ends in a mark."""
        aligned = self._model.align(
            _view(np.repeat(heard.states, len(texts), axis=0)),
            self._tokens.sot_sequence,
            [self._tokens.encode(f" {text}") for text in texts],
            8,  # The alignment itself is not wanted, so it is made over hardly any frames.
            median_filter_width=1,
        )
        logs = (np.log(np.array(each.text_token_probs) + 1e-12).tolist() for each in aligned)
        return [Scored(sum(said), end, min(said, default=0)) for *said, end in logs]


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
