"""Real table talk, read aloud by the synthetic players."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap

import numpy as np

from facilitator.voice.audio.samples import RATE, Samples
from testkit.voice.synthetic import MEASURING_VOICES, in_room, say, silence

SLOW_VOICE, MOST_WORDS_FOR_IT = "en_GB-cori-high", 8
FOR_MEASURING = 3200  # The first so many turns.


def turns(data: Path, *, tuning: bool = False) -> list[str]:
    """Without the transcribers' notes."""
    lines = (data / "table-talk.txt").read_text("utf-8").splitlines()
    lines = lines[FOR_MEASURING:] if tuning else lines[:FOR_MEASURING]
    bare = (" ".join(re.sub(r"\[.*?\]|\(.*?\)", " ", line).split()) for line in lines)
    return [line for line in bare if re.search(r"[A-Za-z]", line)]


def read_aloud(data: Path, minutes: float) -> Iterator[tuple[str, Samples]]:
    """Each turn in the next voice, with 0.6 to 1.2 s between turns."""
    random, samples = np.random.default_rng(0), 0
    for index, turn in enumerate(turns(data)):
        short = len(turn.split()) <= MOST_WORDS_FOR_IT
        voices = [voice for voice in MEASURING_VOICES if short or voice != SLOW_VOICE]
        parts = [say(part, voices[index % len(voices)]) for part in wrap(turn, 400)]
        dry = np.concatenate([each for part in parts for each in (part, silence(0.2))])
        sound = in_room(dry, random, before=0.2, after=random.uniform(0.2, 0.8))
        yield turn, sound
        if (samples := samples + len(sound)) >= minutes * 60 * RATE:
            return
