"""Sound to words. First what Whisper freely writes; then, on request, what else it may have been.

Whisper writes "Parallels" for "Perilous" because the word is rare, not because it sounds wrong.
So a phrase is judged by how much likelier the sound makes it than plain noise would.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from facilitator.voice.audio import RATE, Samples
from facilitator.voice.likeness import NUMBERS, likeness, plain_words, with_word
from facilitator.voice.spectrum import denoise
from facilitator.voice.whisper import FULL_WINDOW, Encoded, Whisper

SHORT = 3.5  # Seconds, with the quiet at each end: longer sound is never a phrase.
SHORT_WINDOW, PADDING = 5, 8
NO_SPEECH = 0.6
SHORTLIST = 3
# Evidence is in nats. These were fitted on the tuning voices of benchmarks/voice.
RARITY_FORGIVEN = 0.9
EXPECTED, LIKELY, UNLIKELY = 2.0, 5.3, 8.0  # The evidence that a phrase needs.
MOST_BEHIND, ONE_WORD_MOST_BEHIND = 6.0, 9.0  # How far a rival may trail Whisper's own words.
SURE, FAIR, POOR, HOPELESS = -3.0, -7.0, -10.0, -14.0  # Log probabilities of a whole text.
ALIKE, VERY_ALIKE = 0.6, 0.7
MOST_UNREAD = 0.9  # Seconds at the end of an utterance that may hold no words.


@dataclass(frozen=True)
class Transcript:
    text: str
    audio: Samples
    encoded: Encoded | None = None  # Kept for short sound, which may be asked about again.
    doubted: str = ""  # What Whisper wrote, when it also thought that nobody had spoken.


class Recognizer(Protocol):
    def transcribe(self, audio: Samples, names: Sequence[str]) -> Transcript: ...

    def rivals(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        """What else was probably said, best first, given each phrase and the evidence it needs."""

    def second_opinions(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        """Slower readings, for when an answer is due or the words were nearly a phrase."""


def repairs(text: str, phrases: Mapping[str, float], least: float = ALIKE) -> list[str]:
    """The text with a misheard key word put right: "I call Carolis" to "I call perilous"."""
    keys = {
        plain_words(phrase)[-1]
        for phrase, needed in phrases.items()
        if needed <= LIKELY and plain_words(phrase)
    }
    found = [with_word(text, key) for key in sorted(keys) if len(key) > 3]
    return [repaired for alike, repaired in sorted(found, reverse=True)[:2] if alike >= least]


class LocalRecognizer:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper
        hiss = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
        self._noise = whisper.encode(denoise(hiss), SHORT_WINDOW)
        self._on_noise: dict[str, float] = {}

    def transcribe(self, audio: Samples, names: Sequence[str]) -> Transcript:
        seconds = len(audio) / RATE
        short = seconds <= SHORT
        # In a word or two, a prompt of names draws out names; there they are matched by sound.
        before = [", ".join(names) + "."] if names and not short else []
        if short:
            encoded = self.whisper.encode(denoise(audio), SHORT_WINDOW)
        else:  # Narration waits for a pause anyway, so it can afford more care.
            encoded = self.whisper.encode(audio, seconds + PADDING)
        best = self.whisper.decode(encoded, before, beams=1 if short else 5)[0]
        if best.ran_on or loops(best.text) or best.covers < seconds - MOST_UNREAD:
            best = self.whisper.decode(self.whisper.encode(audio, FULL_WINDOW), before)[0]
        if best.ran_on and loops(best.text):
            return Transcript("", audio)
        if not before and best.no_speech > NO_SPEECH:
            return Transcript("", audio, encoded if short else None, doubted=best.text)
        return Transcript(best.text, audio, encoded if short else None)

    def rivals(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        if heard.doubted:
            due = {phrase: needed for phrase, needed in phrases.items() if needed <= EXPECTED}
            return self.rivals(replace(heard, text=heard.doubted, doubted=""), due)
        if heard.encoded is None or not plain_words(heard.text):
            return []
        shortlist, mended = _shortlist(heard.text, phrases), repairs(heard.text, phrases)
        if not shortlist and not mended:
            return []
        scores = self._scores(heard.encoded, [heard.text, *shortlist, *mended])
        if new := [phrase for phrase in shortlist if phrase not in self._on_noise]:
            self._on_noise |= self._scores(self._noise, new)
        surplus = {}
        for phrase in shortlist:
            allowed = ONE_WORD_MOST_BEHIND if " " not in phrase else MOST_BEHIND
            if " " in phrase and scores[heard.text] > SURE:
                allowed /= 2
            if scores[phrase] >= max(HOPELESS, scores[heard.text] - allowed):
                evidence = scores[phrase] - RARITY_FORGIVEN * self._on_noise[phrase]
                surplus[phrase] = evidence - phrases[phrase]
        return [
            *(t for t in mended if scores[t] >= max(POOR, scores[heard.text] - MOST_BEHIND)),
            *sorted((p for p in surplus if surplus[p] >= 0), key=lambda p: -surplus[p]),
        ]

    def second_opinions(self, heard: Transcript, phrases: Mapping[str, float]) -> list[str]:
        due = [phrase for phrase, needed in phrases.items() if needed <= EXPECTED]
        said = plain_words(heard.text)
        near = sorted(phrases, key=lambda phrase: -likeness(heard.text, phrase))[:SHORTLIST]
        keyed = repairs(heard.text, phrases, ALIKE - 0.1) or not set(phrases).isdisjoint(said)
        nearly = len(said) > 1 and (keyed or likeness(heard.text, near[0]) >= VERY_ALIKE)
        if heard.encoded is None or not said or not (due or nearly):
            return []
        prompt = [_as_written(phrase) for phrase in dict.fromkeys([*due[:8], *near])]
        encoded = self.whisper.encode(heard.audio, 2 * SHORT_WINDOW)
        found = [each.text for each in self.whisper.decode(encoded, prompt, beams=5) if each.text]
        found += [mended for text in found[:1] for mended in repairs(text, phrases)]
        # The prompt puts words in Whisper's mouth, so they must stand up without it.
        scores = self._scores(encoded, [heard.text, *found])
        # Beating Whisper's first try proves little when that was garbled, as strange names are.
        best = max(scores.values())
        least = max(HOPELESS, best - MOST_BEHIND) if due else max(FAIR, best - MOST_BEHIND / 2)
        return [text for text in found if scores[text] >= least and _keeps_all(text, said)]

    def _scores(self, encoded: Encoded, texts: Iterable[str]) -> dict[str, float]:
        spellings = {text: list(_spellings(text)) for text in texts}
        every = list(dict.fromkeys(each for found in spellings.values() for each in found))
        scores = dict(zip(every, self.whisper.score(encoded, every), strict=True))
        return {
            text: float(np.logaddexp.reduce([scores[each] for each in found]))
            for text, found in spellings.items()
        }


def _shortlist(text: str, phrases: Mapping[str, float]) -> list[str]:
    """The phrases worth scoring. One word can be misheard as anything, so those are all tried."""
    said = plain_words(text)
    open_to = [p for p in phrases if _keeps_all(p, said)]
    alike = sorted(open_to, key=lambda phrase: -likeness(text, phrase))[:SHORTLIST]
    single = [p for p in open_to if " " not in p and phrases[p] <= LIKELY and len(said) <= 3]
    return list(dict.fromkeys([*(p for p in alike if likeness(text, p) >= ALIKE - 0.1), *single]))


def _keeps_all(text: str, said: list[str]) -> bool:
    """A rival may not just leave words out: "Both hit" was heard well, and is not "Both"."""
    return not set(plain_words(text)) < set(said)


def _as_written(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".,!") + ("" if text.endswith("?") else ".")


def _spellings(text: str) -> Iterator[str]:
    """Whisper writes a lone word in more than one way, and its chance is spread over them."""
    yield _as_written(text)
    if text.lower() in NUMBERS:
        yield f"{NUMBERS.index(text.lower())}."
    elif " " not in text and len(text) > 5:
        yield _as_written(text).lower()


def loops(text: str) -> bool:
    """Whether it ends by saying the same thing again and again, for longer than people do."""
    said = plain_words(text)
    return any(
        len(said) >= size * times and said[-size * times :] == said[-size:] * times
        for size in range(1, 20)
        for times in [max(2, 8 // size)]
    )
