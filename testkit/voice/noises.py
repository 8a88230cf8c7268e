"""Sounds of a table that are not speech."""

from collections.abc import Callable

import numpy as np

from facilitator.voice.audio.samples import RATE, Samples
from testkit.voice.synthetic import noise, reverberate, silence

Random = np.random.Generator


def scattered(seconds: int, random: Random, each: float, make: Callable[[], Samples]) -> Samples:
    sound = 0.002 * noise(seconds * RATE, random)
    for start in random.integers(0, len(sound), round(seconds / each)):
        event = make()[: len(sound) - start]
        sound[start : start + len(event)] += event
    return reverberate(sound, random)


def dice(seconds: int, random: Random) -> Samples:
    def throw() -> Samples:
        sound, times = silence(1), np.arange(400) / RATE
        for at in np.cumsum(0.12 * 0.8 ** np.arange(10) * random.uniform(0.6, 1.4, 10)):
            click = np.sin(2 * np.pi * random.uniform(1500, 4000) * times) * np.exp(-300 * times)
            sound[round(at * RATE) :][:400] += 0.4 * click * (1 - at)
        return sound

    return scattered(seconds, random, 2, throw)


def music(seconds: int, random: Random) -> Samples:
    def note() -> Samples:
        times, pitch = np.arange(RATE) / RATE, 110 * 2 ** (random.integers(0, 30) / 12)
        tone = sum(np.sin(2 * np.pi * pitch * n * times) / n for n in range(1, 7))
        sound: Samples = (0.1 * tone * np.minimum(50 * times, 1) * np.exp(-4 * times)).astype("f")
        return sound

    return scattered(seconds, random, 0.25, note)


NOISES: dict[str, Callable[[int, Random], Samples]] = {
    "silence": lambda seconds, _: silence(seconds),
    "hiss": lambda seconds, random: 0.05 * noise(seconds * RATE, random, random.uniform(0, 1)),
    "hum": lambda seconds, _: (0.1 * np.sin(np.arange(seconds * RATE) / 50) ** 3).astype("f"),
    "dice": dice,
    "music": music,
}
