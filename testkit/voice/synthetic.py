"""Synthetic players and rooms: Piper, Flite and eSpeak voices, reverberation and noise."""

import functools
import hashlib
import io
import subprocess
import tempfile
import wave
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.models import piper_file
from facilitator.voice.speech.voices import load_voice

TUNING_VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_US-norman-medium", "awb", "slt")
MEASURING_VOICES = ("en_US-kristin-medium", "en_GB-cori-high", "rms")
CACHE = Path(tempfile.gettempdir()) / "facilitator-synthetic-speech"


@functools.cache
def _piper(voice: str) -> Any:
    return load_voice(piper_file(voice))


def say(text: str, voice: str, take: int = 0) -> Samples:
    """Dry speech. Each take has its own pitch and pace, and is made only once."""
    key = hashlib.sha256(f"{voice} {take} {text}".encode()).hexdigest()
    saved = CACHE / f"{key}.npy"
    if not saved.exists():
        if "_" in voice:
            chunks = list(_piper(voice).synthesize(text))
            rate = chunks[0].sample_rate
            breath = np.zeros(rate // 4, np.float32)
            dry = np.concatenate([part for c in chunks for part in (c.audio_float_array, breath)])
        else:
            command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
            if "+" in voice:
                command = ["espeak-ng", "-v", voice, "--stdout", "--", text]
            made = subprocess.run(command, capture_output=True, check=True).stdout
            with wave.open(io.BytesIO(made)) as file:
                rate = file.getframerate()
                dry = np.frombuffer(file.readframes(file.getnframes()), np.int16) / np.float32(
                    2**15
                )
        shift = np.random.default_rng(int(key[:8], 16)).uniform(0.93, 1.07)
        dry = soxr.resample(dry, rate * shift, RATE)
        loud = np.flatnonzero(np.abs(dry) > 0.01 * np.abs(dry).max())
        CACHE.mkdir(exist_ok=True)
        np.save(saved, (dry[loud[0] : loud[-1]] / np.abs(dry).max() * 0.4).astype(np.float16))
    speech: Samples = np.load(saved).astype(np.float32)
    return speech


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def reverberate(dry: Samples, random: np.random.Generator) -> Samples:
    """A living room: 0.3 to 0.5 s to die away, with the direct sound 6 dB over the reflections."""
    decay = random.uniform(0.3, 0.5)
    times = np.arange(int(decay * RATE)) / RATE
    response = random.standard_normal(len(times)) * 10 ** (-3 * times / decay) * (times > 0.003)
    response *= 0.5 / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(dry) + len(response)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(response, size))
    return wet[: len(dry)].astype(np.float32)


def noise(samples: int, random: np.random.Generator, slope: float = 0.5) -> Samples:
    """Noise of unit power above 50 Hz: white at slope 0, pink at 0.5, brown at 1."""
    size = 1 << samples.bit_length()
    pitches = np.fft.rfftfreq(size, 1 / RATE)
    spectrum = np.fft.rfft(random.standard_normal(size)) * (pitches > 50) / (pitches + 1) ** slope
    shaped = np.fft.irfft(spectrum)[:samples]
    result: Samples = (shaped / shaped.std()).astype(np.float32)
    return result


def in_room(
    dry: Samples, random: np.random.Generator, before: float = 0.6, after: float = 1.0
) -> Samples:
    """The speech with reverberation, and pink or white noise 15 dB under it."""
    wet = reverberate(np.concatenate([silence(before), dry, silence(after)]), random)
    level = wet[round(before * RATE) :][: len(dry)].std()
    hiss = noise(len(wet), random, slope=random.choice([0, 0.5]))
    heard: Samples = (wet + hiss * level * 10 ** (-15 / 20)).astype(np.float32)
    return heard
