"""Subtracting the loudspeaker's sound from the microphone's, given what was played.

Each call fits the room afresh on a few seconds of sound, so there is nothing to converge or to
diverge when someone moves the laptop or talks over it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from facilitator.voice.audio.samples import Samples
from facilitator.voice.audio.spectrum import sound_of, spectra

WINDOW = 1024
TAPS, EARLY_TAPS = 14, 2  # Hops of the room's response, and how many lie before its peak.
# The share of the echo that subtraction is expected to leave: late reverberation and distortion.
LEFT_OVER, LEFT_OVER_DECAY = 0.006, 0.82
CLEARLY = 3
AROUND = 21  # Hops: the soft start and end of a person's word are kept with its loud middle.


def find_delay(heard: Samples, played: Samples) -> int | None:
    """Where `heard` lines up with the longer `played`, or None if it holds no such echo."""
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    strength = np.abs(cross)
    match = np.abs(np.fft.irfft(cross / (strength + 0.01 * strength.mean() + 1e-12)))
    match = match[: len(played) - len(heard) + 1]
    return int(match.argmax()) if match.max() > 12 * match.mean() else None


def subtract(heard: Samples, played: Samples) -> Samples:
    """`heard` without the echo of `played`, which is as long and already lined up."""
    near, far = spectra(heard, WINDOW), spectra(played, WINDOW)
    padded = np.pad(far, ((0, 0), (TAPS - 1 - EARLY_TAPS, EARLY_TAPS)))
    history = np.ascontiguousarray(sliding_window_view(padded, TAPS, axis=1))
    rest = near
    for _ in range(3):
        # Moments that the last fit left loud hold a person's voice, and must not bend the next.
        power = np.abs(rest) ** 2
        weights = 1 / (power + 0.05 * power.mean(axis=1, keepdims=True) + 1e-9)
        weighted = (history.conj() * weights[..., None]).transpose(0, 2, 1)
        gram = weighted @ history
        scale = np.trace(gram, axis1=1, axis2=2).real[:, None, None]
        ridge = (1e-5 * scale + 1e-9) * np.eye(TAPS, dtype=np.float32)
        echo = (history @ np.linalg.solve(gram + ridge, weighted @ near[..., None]))[..., 0]
        rest = near - echo
    left_over = LEFT_OVER * np.abs(echo) ** 2
    for hop in range(1, left_over.shape[1]):
        left_over[:, hop] = np.maximum(left_over[:, hop], LEFT_OVER_DECAY * left_over[:, hop - 1])
    keep = np.clip(1 - left_over / (np.abs(rest) ** 2 + 1e-12), 0, 1)
    # Whatever is left still sounds like speech, so keep only moments that hold clearly more.
    louder = (np.abs(rest * keep) ** 2).sum(axis=0) > CLEARLY * left_over.sum(axis=0)
    keep *= np.convolve(louder, np.ones(AROUND), "full")[AROUND // 2 :][: len(louder)] > 1
    return sound_of(rest * keep)[: len(heard)]
