"""Sound to words: what Whisper freely writes, and on request what else it may have been."""

from collections.abc import Sequence

import numpy as np

from facilitator.table.hearing import Hints, Hypothesis
from facilitator.text.numbers import CARDINALS
from facilitator.text.phonemes import plain_words, sound
from facilitator.text.words import capitalised
from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.audio.spectrum import denoise
from facilitator.voice.recognition.calibration import calibration_of
from facilitator.voice.recognition.evidence import UNLISTED, Evidence
from facilitator.voice.recognition.recognizer import SHORT, Transcript
from facilitator.voice.recognition.sounding import AsWritten, PhonemeModel
from facilitator.voice.recognition.whisper import FULL_WINDOW, Encoded, Scored, Whisper

SHORT_WINDOW, PADDING = 5, 8
FEW_WORDS = 1.9  # Seconds, with the quiet at each end.
MOST_UNREAD = 0.9  # Seconds at the end of an utterance that may hold no words.
NOISE_STEP = 16  # Steady noise is alike throughout, so a few of its frames stand for all.
HOPELESS, FAR_BEHIND = -35, 25  # A rival that promises so little is not worth scoring.
MOST_RARITIES = 20_000


class LocalRecognizer:
    def __init__(self, whisper: Whisper) -> None:
        self.whisper = whisper
        self.calibration, self.is_calibrated = calibration_of(whisper.name)
        self._phonemes = PhonemeModel(whisper.name)
        hiss = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
        states = whisper.encode(denoise(hiss), SHORT_WINDOW).states
        self._noise = Encoded(states[:, ::NOISE_STEP], 1)
        self._rarity: dict[str, float] = {}

    def recognise(self, audio: Samples, hints: Hints) -> Transcript:
        heard, encoded = self.transcribe(audio, hints)
        (spoke,) = self.calibration.speech.chances([heard.of_speech])
        text = heard.text if spoke >= 0.5 else ""
        if encoded is None or not plain_words(heard.text):
            return Transcript(Hypothesis(text, 1), lambda _: [Hypothesis(text, 1)], lambda: text)
        (right,) = self.calibration.written.chances([heard.of_written])

        def weigh(is_command: bool) -> list[Hypothesis]:
            # A faint word may pass for noise, and still be the phrase that it was written as.
            is_phrase = not text and heard.as_rival.sayings is not UNLISTED
            rows = self.rival_rows(heard, encoded, is_command=is_command or is_phrase)
            chances = self.calibration.rivals.chances(list(rows.values())) if rows else []
            return list(map(Hypothesis, rows, chances))

        def as_story() -> str:
            is_sound = len(audio) < FEW_WORDS * RATE and not heard.decoded.ran_on
            return text if is_sound or not text else self._narration(audio, hints).text

        return Transcript(Hypothesis(text, right), weigh, as_story)

    def transcribe(self, audio: Samples, hints: Hints) -> tuple[Evidence, Encoded | None]:
        """Short sound comes back encoded too, since it may be asked about again."""
        if len(audio) > SHORT * RATE:
            return self._narration(audio, hints), None
        # In a word or two, a prompt of names draws out names; there they are matched by sound.
        encoded = self.whisper.encode(denoise(audio), SHORT_WINDOW)
        best = self.whisper.decode(encoded)
        text = said_once(best.text)
        sounding = self._phonemes.sounding(encoded, sound(text))
        return Evidence(audio, best, text, sounding, hints.sayings), encoded

    def _narration(self, audio: Samples, hints: Hints) -> Evidence:
        """It waits for a pause anyway, so it can afford more care."""
        seconds, before = len(audio) / RATE, [", ".join(hints.names) + "."] * bool(hints.names)
        best = self.whisper.decode(self.whisper.encode(audio, seconds + PADDING), before, beams=5)
        if best.ran_on or loops(best.text) or best.covers < seconds - MOST_UNREAD:
            best = self.whisper.decode(self.whisper.encode(audio, FULL_WINDOW), before)
        text = "" if best.ran_on and loops(best.text) else best.text
        return Evidence(audio, best, text, AsWritten(sound(text)), ())

    def rival_rows(
        self, heard: Evidence, encoded: Encoded, *, is_command: bool
    ) -> dict[str, list[float]]:
        """Each candidate, as it would be written, with its evidence."""
        said = plain_words(heard.text)
        least = max([HOPELESS, *(each.promise - FAR_BEHIND for each in heard.rivals)])
        rivals = [e for e in heard.rivals if plain_words(e.text) != said and e.promise > least]
        rivals += [heard.as_rival] * is_command
        if not rivals:
            return {}
        texts = [heard.text, *(each.text for each in rivals)]
        scores = self._scores(encoded, texts)
        if len(self._rarity) > MOST_RARITIES:
            self._rarity.clear()
        if new := [text for text in texts if text not in self._rarity]:
            self._rarity |= {t: each.words for t, each in self._scores(self._noise, new).items()}
        return {
            each.text if each.text == heard.text else as_written(each.text): heard.of_rival(
                each, scores, self._rarity, is_command=is_command
            )
            for each in rivals
        }

    def _scores(self, encoded: Encoded, texts: Sequence[str]) -> dict[str, Scored]:
        spellings = {text: _spellings(text) for text in texts}
        every = list(dict.fromkeys(each for found in spellings.values() for each in found))
        scores = dict(zip(every, self.whisper.score(encoded, every), strict=True))
        return {text: max(scores[each] for each in found) for text, found in spellings.items()}


def as_written(text: str) -> str:
    return capitalised(text.rstrip(".,!")) + ("" if text.endswith("?") else ".")


def _spellings(text: str) -> list[str]:
    """Whisper writes a lone word in more than one way."""
    written = as_written(text)
    if (lone := written.lower()[:-1]) in CARDINALS:
        return [written, f"{CARDINALS.index(lone)}."]
    return [written, written.lower()] if lone.isalpha() else [written]


def said_once(text: str) -> str:
    """In a short window Whisper may repeat itself. A number said twice is a pair of dice."""
    pieces = text.split()
    said = [plain_words(each) for each in pieces]
    for size in range(1, len(said) // 2 + 1):
        is_a_pair = len(said) == 2 and not set(CARDINALS).isdisjoint(said[0])
        if not is_a_pair and all(each == said[at % size] for at, each in enumerate(said)):
            return " ".join(pieces[:size]).rstrip(",")
    return text


def loops(text: str) -> bool:
    """Whether it ends by saying the same thing again and again, for longer than people do."""
    said = plain_words(text)
    return any(
        len(said) >= size * times and said[-size * times :] == said[-size:] * times
        for size in range(1, 20)
        for times in [max(2, 8 // size)]
    )
