"""Recordings of people and of a kitchen. Half of the speakers are for tuning."""

import functools
from pathlib import Path

import numpy as np
from faster_whisper import decode_audio

from facilitator.voice.audio.samples import FRAME, RATE, Samples
from testkit.voice.synthetic import noise, silence

Random = np.random.Generator


@functools.cache
def load(file: Path) -> Samples:
    sound: Samples = decode_audio(str(file))
    return sound


def speech_level(sound: Samples) -> float:
    """Of the frames within 20 dB of the loudest, so that the quiet around a word does not count."""
    powers = np.square(sound[: len(sound) // FRAME * FRAME]).reshape(-1, FRAME).mean(axis=1)
    return float(np.sqrt(powers[powers > powers.max() / 100].mean()))


def padded(sound: Samples, random: Random) -> Samples:
    """The recordings are cut tight, so each is set in faint hiss."""
    whole = np.concatenate([silence(1), sound, silence(1)])
    return (whole + noise(len(whole), random) * sound.std() / 100).astype(np.float32)


def talked_over(sound: Samples, other: Samples, random: Random) -> Samples:
    """With all of `other` 10 dB under it, starting up to 1.5 s before."""
    other = other[np.flatnonzero(np.abs(other) > np.abs(other).max() / 8)[0] :]
    start = int(random.integers(0, RATE * 3 // 2))
    whole = silence(0.5 + max(start + len(sound), len(other) + RATE) / RATE)
    whole[start:][: len(sound)] = sound
    whole[RATE // 4 :][: len(other)] += other * speech_level(sound) / speech_level(other) / 10**0.5
    return whole + noise(len(whole), random) * sound[: RATE // 4].std() * (whole == 0)


class Recordings:
    def __init__(self, data: Path, *, tuning: bool) -> None:
        self._data, self._tuning = data, tuning

    def _half(self, pattern: str) -> list[Path]:
        """Files are numbered by speaker, and the even ones are for tuning."""
        files = sorted((self._data / "voices").glob(pattern))
        return [file for file in files if (int(file.stem[-1]) % 2 == 0) == self._tuning]

    def words(self) -> list[tuple[str, Samples]]:
        return [(file.stem.partition("_")[0], load(file)) for file in self._half("words/*.flac")]

    def keywords(self) -> list[tuple[str, Samples]]:
        files = self._half("keywords/*.flac")
        return [(file.stem.partition("_")[0].replace("-", " "), load(file)) for file in files]

    def sentences(self) -> list[Samples]:
        return [load(file) for file in self._half("sentences/*.flac")]

    def digits(self) -> list[tuple[str, Samples]]:
        """At a telephone's rate. Of three speakers, one is for tuning."""
        files = sorted((self._data / "digits").glob("*.wav"))
        return [(f.name[0], load(f)) for f in files if ("_a_" in f.name) == self._tuning]

    def kitchen(self, samples: int, random: Random) -> Samples:
        """Of unit power, from this half of the recording."""
        half = np.array_split(load(self._data / "voices" / "kitchen.flac"), 2)[not self._tuning]
        part = np.resize(np.roll(half, -int(random.integers(len(half)))), samples)
        result: Samples = part / part.std()
        return result

    def in_kitchen(self, sound: Samples, random: Random) -> Samples:
        """12 dB over it."""
        whole = np.concatenate([silence(1), sound, silence(1)])
        return whole + self.kitchen(len(whole), random) * np.float32(speech_level(sound) / 10**0.6)
