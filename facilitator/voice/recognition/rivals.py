"""What else a transcript may have been: the legal phrases that sound most like it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from facilitator.table.hearing import Chance, Sayings
from facilitator.text.phonemes import plain_words, sound
from facilitator.voice.recognition.sounding import Sounding

OF_A_KIND = 4  # Of each kind of saying, this many are fitted to the sound.
WHOLE, MENDED, MOST_ALIKE = 3, 2, 2  # The best few go on, with no more than this of one intent.
LEAST_ALIKE, MENDED_NEAR = 35, 0.7
KEY_ALIKE = {Chance.EXPECTED: 0.2, Chance.LIKELY: 0.2, Chance.UNLIKELY: 0.45}
HEAD_START = {Chance.EXPECTED: 4.0, Chance.LIKELY: 2.5, Chance.UNLIKELY: 0.0}
KEY_HEAD_START, FOR_EACH_PHONEME = 2.0, 0.8
LONGEST_SPAN = 4  # Words.
FEW_SOUNDS = 9  # Phonemes. So little can be misheard as nearly anything.


class Rival(NamedTuple):
    text: str
    sayings: Sayings
    is_mended: bool = False
    misfit: float = 0.0
    lead: float = 0.0  # How much better it promises than the best of any other intent.

    @property
    def promise(self) -> float:
        """A short phrase would otherwise fit anything better than a long one, by saying less."""
        known = HEAD_START[self.sayings.chance] + KEY_HEAD_START * (self.text in self.sayings.keys)
        return known + FOR_EACH_PHONEME * len(sound(self.text)) / 2 - self.misfit


@lru_cache(maxsize=1024)
def sounds_of(phrases: tuple[str, ...]) -> list[str]:
    return [sound(each) for each in phrases]


def rivals_of(text: str, sounding: Sounding, listened_for: Sequence[Sayings]) -> list[Rival]:
    """With the written words among them, if they are a phrase."""
    near = [*_whole({sound(text), sounding.likeliest} - {""}, listened_for)]
    near += _mended(text, listened_for)
    misfits = sounding.misfits([sound(each.text) for each in near])
    fitted = [each._replace(misfit=misfit) for each, misfit in zip(near, misfits, strict=True)]
    fitted.sort(key=lambda each: -each.promise)
    found: dict[str, Rival] = {}
    for each in fitted:
        peers = [other for other in found.values() if other.is_mended == each.is_mended]
        alike = sum(other.sayings.intent == each.sayings.intent for other in peers)
        has_room = len(peers) < (MENDED if each.is_mended else WHOLE) and alike < MOST_ALIKE
        # A word put where no phrase has it makes nonsense that the reader may yet act on.
        if each.is_mended and not (has_room and nearness(each.text, [each.sayings]) >= MENDED_NEAR):
            continue
        if has_room or sound(each.text) == sound(text):
            others = (e.promise for e in fitted if e.sayings.intent != each.sayings.intent)
            found.setdefault(sound(each.text), each._replace(lead=each.promise - next(others, -20)))
    return list(found.values())


def nearness(text: str, listened_for: Sequence[Sayings]) -> float:
    """From 0 to 1: how like the text is to any phrase."""
    found = (
        process.extractOne(sound(text), sounds_of(each.phrases), scorer=fuzz.ratio)
        for each in listened_for
    )
    return max((best[1] / 100 for best in found if best), default=0.0)


def _whole(heard: set[str], listened_for: Sequence[Sayings]) -> Iterator[Rival]:
    is_brief = min(map(len, heard), default=0) <= 2 * FEW_SOUNDS
    for each in listened_for:
        sounds = sounds_of(each.phrases)
        phrases = [key for key in each.keys if is_brief and " " not in key]
        for said in sorted(heard):
            near = process.extract(
                said, sounds, scorer=fuzz.ratio, limit=OF_A_KIND, score_cutoff=LEAST_ALIKE
            )
            phrases += [each.phrases[at] for *_, at in near]
        yield from (Rival(phrase, each) for phrase in dict.fromkeys(phrases))


def _mended(text: str, listened_for: Sequence[Sayings]) -> Iterator[Rival]:
    """The text with a few words put right: "Ooh, that is careless" to "Ooh, that is perilous"."""
    said, plain = text.split(), f" {' '.join(plain_words(text))} "
    sizes = range(1, min(LONGEST_SPAN + 1, len(said)))
    spans = [(at, at + size) for size in sizes for at in range(len(said) - size + 1)]
    heard = [sound(" ".join(said[start:end])) for start, end in spans]
    for each in (each for each in listened_for if spans and each.keys):
        keys = sounds_of(each.keys)
        alike = process.cdist(heard, keys, scorer=fuzz.ratio) / 100
        alike -= np.array([1 / (1 + len(key)) for key in keys])  # A short key is like many words.
        most = OF_A_KIND * (1 if each.chance is Chance.UNLIKELY else 3)
        # Each span's best key, so that one near likeness does not crowd out the other spans.
        for span in np.argsort(-alike.max(axis=1))[:most]:
            at = alike[span].argmax()
            key, (start, end) = each.keys[at], spans[span]
            if (
                alike[span, at] >= KEY_ALIKE[each.chance]
                and f" {' '.join(plain_words(key))} " not in plain
            ):
                mark = said[end - 1][len(said[end - 1].rstrip(",.!?:")) :]
                mended = " ".join([*said[:start], key.rstrip(",?") + mark, *said[end:]])
                yield Rival(mended, each, is_mended=True)
