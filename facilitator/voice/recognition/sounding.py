"""How well phrases fit a sound, by their phonemes alone.

Whisper's decoder prefers common words, and in noise it writes "Go" for "Both". A small model of our
own reads phonemes off Whisper's encoder, with no words in mind. training/phonemes.py makes it.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import onnxruntime
from rapidfuzz.distance import Indel

from facilitator.text.phonemes import CODES, numbered, without_r
from facilitator.voice.audio.samples import Samples
from facilitator.voice.recognition.calibration import FITTED
from facilitator.voice.recognition.whisper import Encoded

BY_NUMBER = ["", *CODES.values()]  # Nought is CTC's blank.
NEVER = 200.0


class Sounding(Protocol):
    @property
    def likeliest(self) -> str:
        """As `phonemes.sound` would give it."""

    def misfits(self, sounds: Sequence[str]) -> list[float]:
        """Nought for the best that anything could do, and more the worse that each fits."""


class AsWritten:
    """With no phoneme model, all that is known is how the written words sound."""

    def __init__(self, written: str) -> None:
        self.likeliest = written

    def misfits(self, sounds: Sequence[str]) -> list[float]:
        return [float(Indel.distance(self.likeliest, each)) for each in sounds]


class AsHeard:
    def __init__(self, scores: Samples) -> None:
        """`scores` are log probabilities, shaped (moments, phonemes)."""
        self._costs = scores.max(axis=1, keepdims=True) - scores
        best = scores.argmax(axis=1)
        self.likeliest = "".join(BY_NUMBER[n] for n in best[np.diff(best, prepend=-1) != 0])

    def misfits(self, sounds: Sequence[str]) -> list[float]:
        """Each may be said as an American would, or with no R after a vowel."""
        ways = list(dict.fromkeys([*sounds, *map(without_r, sounds)]))
        cost = dict(zip(ways, self._costs_of(ways), strict=True))
        return [min(cost[each], cost[without_r(each)]) for each in sounds]

    def _costs_of(self, sounds: Sequence[str]) -> list[float]:
        """Viterbi, for all at once, through each one's phonemes with a blank around every one."""
        lengths = np.array([len(each) for each in sounds], int)
        steps = np.zeros((len(sounds), lengths.max(initial=0) + 2), int)
        for row, each in zip(steps, sounds, strict=True):
            row[1 : len(each) : 2] = numbered(each)
        skips = np.where(steps[:, 2:] != steps[:, :-2], 0, NEVER).astype(np.float32)
        cost = np.full(steps.shape, NEVER, np.float32)
        cost[:, 0] = 0
        for moment in self._costs:
            before = cost.copy()
            np.minimum(cost[:, 1:], before[:, :-1], out=cost[:, 1:])
            np.minimum(cost[:, 2:], before[:, :-2] + skips, out=cost[:, 2:])
            cost += moment[steps]
        rows = np.arange(len(sounds))
        ends = np.minimum(cost[rows, lengths], cost[rows, np.maximum(lengths - 1, 0)])
        return [float(each) for each in np.minimum(ends, NEVER)]


class PhonemeModel:
    def __init__(self, whisper: str) -> None:
        file, options = FITTED.joinpath(f"{whisper}.onnx"), onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = file.is_file() and onnxruntime.InferenceSession(file.read_bytes(), options)

    def sounding(self, encoded: Encoded, written: str) -> Sounding:
        if not self._session:
            return AsWritten(written)
        return AsHeard(self._session.run(None, {"states": encoded.heard[None]})[0][0])
