"""Synthetic speech in rooms of all kinds, for the phoneme model to learn from."""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np
import soxr

from facilitator.reading.sayings import DICE, FACES, examples
from facilitator.text.numbers import CARDINALS
from facilitator.text.words import as_sentence, words
from facilitator.voice.audio.samples import RATE, Samples
from testkit.voice.real import Recordings, speech_level
from testkit.voice.synthetic import noise, reverberate, say, silence

# Left out, with the real speakers, until the calibration has been fitted: it must meet strangers.
STRANGERS = ("en_US-norman-medium", "awb")
VOICES = {
    "en_US-ljspeech-medium": 4,
    "en_US-john-medium": 4,
    "en_US-bryce-medium": 3,
    "slt": 3,
    "kal16": 3,
    **dict.fromkeys(("en-us+m3", "en-us+f2", "en-gb+m1", "en-gb+f4", "en-us+klatt"), 0.5),
}
SHORT_ANSWERS = ("both", "perilous", "difficult", "X-card", "undo", "pause", "yes", "no", *FACES)
TAKES, STRANGERS_SHARE, LONGEST = 2, 14, 3.5


def texts(count: int, dice: Random) -> list[str]:
    found = examples()
    told = [e for (label, _), lines in found.items() if label in ("story", "aside") for e in lines]
    asked = [
        e for (label, _), lines in found.items() if label not in ("story", "aside") for e in lines
    ]
    uses = Counter(each for line in (*told, *asked) for each in words(line) if each.isalpha())
    told, asked = (
        [e for e in lines if all(uses[w] > 2 for w in words(e))] for lines in (told, asked)
    )
    lone = [each for each, used in uses.items() if used > 2 and len(each) > 2]
    shares = (told, 6), (asked, 6), (lone, 5), ([*SHORT_ANSWERS, *CARDINALS[:13]], 1), (DICE, 0.5)
    piles = dice.choices(*zip(*shares, strict=True), k=count)
    chosen = (dice.choice(pile) for pile in piles)
    return [as_sentence(each) for each in chosen if re.search("[a-z]", each)]


def in_any_room(
    dry: Samples, other: Samples, real: Recordings, random: np.random.Generator
) -> Samples:
    dry = soxr.resample(dry, RATE * random.uniform(0.86, 1.16), RATE)
    sound = np.concatenate(
        [silence(random.uniform(0.25, 0.55)), dry, silence(random.uniform(0.15, 0.35))]
    )
    level = speech_level(sound)
    if random.random() < 0.15:
        behind = np.resize(np.roll(other, random.integers(len(other))), len(sound))
        sound = sound + behind * level / speech_level(other) / random.uniform(2.8, 5)
    if random.random() < 0.75:
        sound = reverberate(sound, random)
    # Every microphone colours the sound, and some stop at a telephone's pitch.
    spectrum = np.fft.rfft(sound)
    pitches = np.linspace(0, 1, len(spectrum))
    gains = 10 ** (np.interp(pitches**0.5, np.linspace(0, 1, 8), random.normal(0, 4, 8)) / 20)
    sound = np.fft.irfft(spectrum * gains * (pitches < random.choice([2] * 6 + [0.48])), len(sound))
    is_kitchen = random.random() < 0.25
    hiss = (
        real.kitchen(len(sound), random)
        if is_kitchen
        else noise(len(sound), random, random.uniform(0, 0.7))
    )
    below = random.uniform(10, 22) if random.random() < 0.7 else random.uniform(22, 45)
    heard: Samples = (sound + hiss * speech_level(sound) * 10 ** (-below / 20)).astype(np.float32)
    return heard


def clips(
    real: Recordings, count: int, seed: int, *, with_strangers: bool = False
) -> Iterator[tuple[str, Samples]]:
    dice, random = Random(seed), np.random.default_rng(seed)
    voices = VOICES | dict.fromkeys(STRANGERS * with_strangers, STRANGERS_SHARE)
    other = say("Somebody else is talking too.", "slt")
    for text in texts(count, dice):
        dry = say(text, dice.choices(list(voices), list(voices.values()))[0])
        for _ in range(TAKES):
            if len(sound := in_any_room(dry, other, real, random)) <= LONGEST * RATE:
                yield text, sound
        other = dry
    for text, recorded in (real.words() + real.digits()) * TAKES * with_strangers:
        yield text, in_any_room(recorded, other, real, random)
