"""Sound as short-time spectra, and the removal of steady noise from it."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from facilitator.voice.audio.samples import Samples

OVERLAP = 4
NOISE_WINDOW = 512
LEAST_GAIN = 0.12

Spectra = NDArray[np.complexfloating[Any, Any]]


def _taper(window: int) -> Samples:
    return np.sqrt(np.hanning(window + 1)[:-1]).astype(np.float32)


def spectra(sound: Samples, window: int) -> Spectra:
    """Shaped (pitches, moments)."""
    windows = sliding_window_view(np.pad(sound, window), window)[:: window // OVERLAP]
    return np.fft.rfft(windows * _taper(window)).T.astype(np.complex64)


def sound_of(moments: Spectra) -> Samples:
    window = 2 * (len(moments) - 1)
    hop = window // OVERLAP
    sound = np.zeros(moments.shape[1] * hop + window, np.float32)
    for index, part in enumerate(np.fft.irfft(moments.T) * _taper(window)):
        sound[index * hop :][:window] += part
    return sound[window:] * np.float32(2 / OVERLAP)


def denoise(sound: Samples) -> Samples:
    """A Wiener filter. An utterance starts and ends in quiet, which shows what the noise is."""
    moments = spectra(sound, NOISE_WINDOW)
    power = np.abs(moments.T) ** 2
    inner = power[OVERLAP:-OVERLAP]
    quietest = np.argsort(np.log(inner + 1e-12).mean(axis=1))[: max(1, len(inner) // 5)]
    over_noise = power / (inner[quietest].mean(axis=0) + 1e-12)
    gains, before = np.empty_like(power), np.zeros(len(moments), np.float32)
    for index, ratio in enumerate(over_noise):
        speech = 0.95 * before + 0.05 * np.maximum(ratio - 1, 0)
        gains[index] = np.maximum(speech / (1 + speech), LEAST_GAIN)
        before = gains[index] ** 2 * ratio
    return sound_of(moments * gains.T)[: len(sound)]
