"""A few words that stand out from quieter talk, as a call does over two people chatting."""

import numpy as np

from facilitator.voice.audio.samples import FRAME, RATE, Samples

SHORTEST, LONGEST, LEAST_BEHIND = (round(seconds * RATE / FRAME) for seconds in (0.3, 2.6, 0.8))
BEFORE, AFTER = 8, 7  # Frames, for a word's soft start and end.
FLOOR = 10**-2.4  # Of the loudest frames' power. Anything quieter is a gap, not talk.
STANDS_OUT = 10**0.7


def foreground(audio: Samples) -> tuple[int, int] | None:
    """In samples: the stretch that best divides the sound into a loud part and a quiet rest."""
    power = _powers(audio)
    if len(power) < SHORTEST + LEAST_BEHIND:
        return None
    is_talk = power > max(np.sort(power)[-3] * FLOOR, 2 * np.percentile(power, 5))
    sums, counts = (np.concatenate([[0], np.cumsum(each)]) for each in (power * is_talk, is_talk))
    starts = np.arange(len(power))[:, None]
    ends = np.minimum(starts + np.arange(SHORTEST, LONGEST), len(power))
    inside = np.maximum(counts[ends] - counts[starts], 1)
    outside = np.maximum(counts[-1] - inside, 1)
    loud = (sums[ends] - sums[starts]) / inside + 1e-12
    quiet = np.maximum(sums[-1] - loud * inside, 0) / outside + 1e-12
    misfit = np.where(loud > quiet, inside * np.log(loud) + outside * np.log(quiet), np.inf)
    best = np.unravel_index(misfit.argmin(), misfit.shape)
    if outside[best] < LEAST_BEHIND or loud[best] < STANDS_OUT * quiet[best]:
        return None
    talk = int(best[0]) + np.flatnonzero(is_talk[best[0] : ends[best]])
    return max(0, int(talk[0]) - BEFORE) * FRAME, min(len(power), int(talk[-1]) + AFTER) * FRAME


def peak_level(audio: Samples) -> float:
    """Of the loudest fifth of a second or so, in decibels."""
    return float(10 * np.log10(np.sort(_powers(audio))[-6:].mean() + 1e-10))


def _powers(audio: Samples) -> Samples:
    powers: Samples = np.square(audio[: len(audio) // FRAME * FRAME]).reshape(-1, FRAME).mean(1)
    return powers
