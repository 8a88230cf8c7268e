"""The numbers that tell a right hearing from a wrong one. The calibration weighs them.

Whisper writes "Parallels" for "Perilous" because the word is rare, not because it sounds wrong.
So each text is also scored against plain noise, which shows how rare it is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from facilitator.table.hearing import CARE, Chance, Sayings
from facilitator.text.phonemes import likeness, plain_words, sound
from facilitator.voice.audio.samples import FRAME, RATE, Samples
from facilitator.voice.recognition.rivals import Rival, nearness, rivals_of
from facilitator.voice.recognition.sounding import Sounding
from facilitator.voice.recognition.whisper import Decoded, Scored

WORST_FIT = 50
UNLISTED = Sayings("", Chance.UNLIKELY, ())


def phonemes_in(text: str) -> int:
    return len(sound(text)) // 2


@dataclass(frozen=True)
class Evidence:
    audio: Samples
    decoded: Decoded
    text: str
    sounding: Sounding
    listened_for: Sequence[Sayings]

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals_of(self.text, self.sounding, self.listened_for)

    @cached_property
    def as_rival(self) -> Rival:
        """The written words. If they are no phrase, they lead by how much better they fit."""
        said, fit = plain_words(self.text), Rival(self.text, UNLISTED, misfit=self.misfit)
        if own := next((each for each in self.rivals if plain_words(each.text) == said), None):
            return own._replace(text=self.text)
        return fit._replace(lead=fit.promise - max((e.promise for e in self.rivals), default=-20))

    @cached_property
    def nearness(self) -> float:
        """The reader makes a command of many a stray word, but those are like no phrase."""
        return nearness(self.text, self.listened_for)

    @cached_property
    def misfit(self) -> float:
        """Of the written words."""
        return min(self.sounding.misfits([sound(self.text)])[0], WORST_FIT)

    @cached_property
    def levels(self) -> Samples:
        """Of each frame's higher pitches, in decibels: a rumble tells nothing."""
        sharp = np.diff(self.audio, prepend=0) + 0.2 * self.audio
        frames = np.resize(sharp, (max(1, len(sharp) // FRAME), FRAME))
        levels: Samples = 10 * np.log10(np.square(frames).mean(axis=1) + 1e-10)
        return levels

    @cached_property
    def voiced_seconds(self) -> float:
        quiet, loud = np.percentile(self.levels, [10, 97])
        return (
            float(1 + np.sum(self.levels > max(loud - 22, (quiet * 2 + loud) / 3))) * FRAME / RATE
        )

    def pace(self, text: str) -> float:
        """The log of phonemes a second, against the usual."""
        return math.log((phonemes_in(text) + 1) / self.voiced_seconds / 13)

    @cached_property
    def of_speech(self) -> list[float]:
        quiet, loud = np.percentile(self.levels, [10, 97])
        decoded, no_speech = self.decoded, min(max(self.decoded.no_speech, 1e-4), 1 - 1e-4)
        return [
            math.log(no_speech / (1 - no_speech)),
            decoded.likelihood,
            min(float(loud - quiet), 25),
            math.log(1 + phonemes_in(self.text)),
            self.pace(self.text),
            float(decoded.ran_on),
            math.log(1 + len(self.sounding.likeliest)),
            self.misfit / (phonemes_in(self.text) + 1),
        ]

    @cached_property
    def of_written(self) -> list[float]:
        own = self.as_rival
        return [
            *self.of_speech,
            self.misfit,
            min(max(own.lead, -10), 10),
            min(max(self.misfit - min((each.misfit for each in self.rivals), default=0), 0), 20),
            self.nearness,
            abs(self.pace(self.text)),
            len(plain_words(self.text)) == 1,
            own.sayings.chance is Chance.EXPECTED,
            own.sayings is UNLISTED,
        ]

    def of_rival(
        self, rival: Rival, scores: dict[str, Scored], rarity: dict[str, float], *, is_command: bool
    ) -> list[float]:
        """`is_command` is about the written words."""
        text, own, written = rival.text, scores[rival.text], scores[self.text]
        said, heard = plain_words(text), plain_words(self.text)
        longer = math.log((phonemes_in(text) + 1) / (phonemes_in(self.text) + 1))
        gains = {each: scores[each].words - rarity[each] for each in scores}
        return [
            own.words,
            own.end,
            own.worst,
            rarity[text],
            min(gains[text], 15),
            gains[text] - max(gains.values()),
            own.words / (phonemes_in(text) + 1),
            written.words,
            written.worst,
            rarity[self.text],
            max(own.words + own.end - written.words - written.end, -12),
            likeness(text, self.text),
            misfit := min(rival.misfit, WORST_FIT),
            misfit / (phonemes_in(text) + 1),
            math.log(1 + misfit),
            min(max(misfit - self.misfit, -15), 35),
            math.log(1 + self.misfit),
            min(max(rival.lead, -10), 15),
            math.log(1 + len(self.sounding.likeliest)),
            math.log(1 + phonemes_in(text)),
            max(longer, 0),
            max(-longer, 0),
            abs(self.pace(text)),
            len(said) == 1,
            said == heard,
            is_command,
            self.nearness,
            rival.sayings is UNLISTED,
            set(said) < set(heard),
            rival.is_mended,
            rival.sayings.chance is Chance.EXPECTED,
            rival.sayings.chance is Chance.LIKELY,
            rival.sayings.intent in CARE,
            text in rival.sayings.keys,
            *self.of_speech[:3],
        ]
