"""Sound to words. First what Whisper freely writes; then, on request, what else it may have been.

Whisper writes "Parallels" for "Perilous" because the word is rare, not because it sounds wrong.
So a phrase is judged by how much likelier the sound makes it than plain noise would.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from facilitator.table.hearing import Hints, Hypothesis
from facilitator.text.numbers import CARDINALS
from facilitator.text.words import as_sentence
from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.audio.spectrum import denoise
from facilitator.voice.recognition.likeness import likeness, plain_words
from facilitator.voice.recognition.recognizer import (
    ALIKE,
    EXPECTED,
    LIKELY,
    SHORT,
    VERY_ALIKE,
    evidence_needed,
    repairs,
)
from facilitator.voice.recognition.whisper import FULL_WINDOW, Encoded, Whisper

SHORT_WINDOW, PADDING = 5, 8
NO_SPEECH = 0.6
SHORTLIST = 3
# Evidence is in nats. These were fitted on the tuning voices of benchmarks/voice.
RARITY_FORGIVEN = 0.9
MOST_BEHIND, ONE_WORD_MOST_BEHIND = 6.0, 9.0  # How far a rival may trail Whisper's own words.
SURE, FAIR, POOR, HOPELESS = -3.0, -7.0, -10.0, -14.0  # Log probabilities of a whole text.
MOST_UNREAD = 0.9  # Seconds at the end of an utterance that may hold no words.


@dataclass(frozen=True)
class Transcript:
    text: str
    audio: Samples
    encoded: Encoded | None = None  # Kept for short sound, which may be asked about again.
    doubted: str = ""  # What Whisper wrote, when it also thought that nobody had spoken.


class LocalRecognizer:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper
        hiss = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
        self._noise = whisper.encode(denoise(hiss), SHORT_WINDOW)
        self._on_noise: dict[str, float] = {}

    def recognise(self, audio: Samples, hints: Hints) -> Iterator[list[Hypothesis]]:
        heard, phrases = self.transcribe(audio, hints.names), evidence_needed(hints)
        yield [Hypothesis(heard.text, 0)]
        yield from self.rivals(heard, phrases)
        if hints.patient:
            yield self._second_opinions(heard, phrases)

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

    def rivals(self, heard: Transcript, phrases: Mapping[str, float]) -> list[list[Hypothesis]]:
        """The text with a key word mended, and then whole phrases."""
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
        least = max(POOR, scores[heard.text] - MOST_BEHIND)
        return [
            [Hypothesis(as_sentence(t), scores[t]) for t in mended if scores[t] >= least],
            [Hypothesis(as_sentence(p), spare) for p, spare in surplus.items() if spare >= 0],
        ]

    def _second_opinions(self, heard: Transcript, phrases: Mapping[str, float]) -> list[Hypothesis]:
        """Slower readings, for when an answer is due or the words were nearly a phrase."""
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
        return [
            Hypothesis(t, scores[t]) for t in found if scores[t] >= least and _keeps_all(t, said)
        ]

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
    if text.lower() in CARDINALS:
        yield f"{CARDINALS.index(text.lower())}."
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
