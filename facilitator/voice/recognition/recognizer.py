"""What a speech engine gives, and what all of them share."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from facilitator.table.hearing import Chance, Hints, Hypothesis
from facilitator.voice.audio.samples import Samples
from facilitator.voice.recognition.likeness import plain_words, with_word

SHORT = 3.5  # Seconds, with the quiet at each end: longer sound is never a phrase.
# The evidence that a phrase needs, in nats. Fitted on the tuning voices of benchmarks/voice.
EXPECTED, LIKELY, UNLIKELY = 2.0, 5.3, 8.0
EVIDENCE = dict(zip(Chance, (EXPECTED, LIKELY, UNLIKELY), strict=True))
# Just above what any table talk scored for the bare word.
LONE_CALLS = {"perilous": 2.5, "difficult": 4.3, "both": 4.3}
ALIKE, VERY_ALIKE = 0.6, 0.7


class Recognizer(Protocol):
    def recognise(self, audio: Samples, hints: Hints) -> Iterator[list[Hypothesis]]:
        """First what the engine writes by itself; then, while asked, what else it may be."""


def evidence_needed(hints: Hints) -> dict[str, float]:
    needed = {phrase: EVIDENCE[chance] for phrase, chance in hints.phrases.items()}
    needed |= {call: least for call, least in LONE_CALLS.items() if needed.get(call) == LIKELY}
    return dict(sorted(needed.items(), key=lambda each: each[1]))


def repairs(text: str, phrases: Mapping[str, float], least: float = ALIKE) -> list[str]:
    """The text with a misheard key word put right: "I call Carolis" to "I call perilous"."""
    keys = {
        plain_words(phrase)[-1]
        for phrase, needed in phrases.items()
        if needed <= LIKELY and plain_words(phrase)
    }
    found = [with_word(text, key) for key in sorted(keys) if len(key) > 3]
    return [repaired for alike, repaired in sorted(found, reverse=True)[:2] if alike >= least]
