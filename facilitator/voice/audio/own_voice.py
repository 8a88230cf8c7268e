"""What the facilitator has played, laid on the microphone's timeline, and its removal."""

from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from facilitator.voice.audio import echo
from facilitator.voice.audio.cutter import Utterance
from facilitator.voice.audio.samples import RATE, Samples

HISTORY = 3 * RATE  # How much sound the room is fitted on.
STEP = RATE // 3
EARLIEST, LATEST = -RATE // 4, RATE * 3 // 2  # The delays looked for, from playing to hearing.
ASSUMED_DELAY = RATE * 2 // 5
RING = RATE // 4  # How long a room carries a word on.
SLACK = RATE // 10  # The microphone's clock moves a block at a time.
REMEMBERED = 40 * RATE  # Longer than any utterance.


@dataclass(frozen=True)
class Played:
    start: int
    sound: Samples
    sentence: str
    speech_start: int  # Where the unbroken stretch of playing that this is part of began.

    @property
    def end(self) -> int:
        return self.start + len(self.sound)


class Removal(NamedTuple):
    """The power of each sample from `start` on, with the echo and without it."""

    start: int
    before: Samples
    after: Samples


class OwnVoice:
    """The loudspeaker's thread calls `playing`; the listener's calls the rest."""

    def __init__(self) -> None:
        self._played: deque[Played] = deque()
        self._last: Played | None = None
        self._removals: deque[Removal] = deque(maxlen=REMEMBERED // STEP)
        self._delay = ASSUMED_DELAY
        self._heard: Samples | None = None
        self._position = 0  # The end of `_heard`.
        self._held = 0  # How much of it has not been passed on.

    def playing(self, sound: Samples, sentence: str, now: int) -> None:
        """Note a block as it goes out: after the one before, unless the loudspeaker has run dry."""
        last = self._last
        if last and last.end >= now - SLACK:
            self._last = Played(last.end, sound, sentence, last.speech_start)
        else:
            self._last = Played(now, sound, sentence, now)
        self._played.append(self._last)

    def stopped(self, now: int) -> None:
        """The loudspeaker has closed. If that took long, the last words came out late too."""
        last, self._last = self._last, None
        if last and now - last.end > ASSUMED_DELAY:
            said = next((p.sentence for p in reversed(self._played.copy()) if p.sentence), "")
            late = np.zeros(now - ASSUMED_DELAY - last.end, np.float32)
            self._played.append(Played(last.end, late, said, last.speech_start))

    def remove(self, block: Samples) -> Samples:
        """The microphone's next sound, without the facilitator's. Some may be held back a while."""
        before = block[:0] if self._heard is None else self._heard[-HISTORY:]
        self._heard = heard = np.concatenate([before, block])
        self._position += len(block)
        self._held += len(block)
        # By our own position, not the loudspeaker's: on a busy machine we may be far behind it.
        while self._played and self._played[0].end < self._position - REMEMBERED:
            self._played.popleft()
        first = self._position - self._held
        audible = self._between(first - max(self._delay, ASSUMED_DELAY) - 2 * RING, self._position)
        if not audible:
            held, self._held = self._held, 0
            return heard[len(heard) - held :]
        if self._held < STEP + echo.WINDOW:
            return block[:0]
        # The delay changes each time that the loudspeaker opens, so older sound would mislead.
        heard = heard[-max(self._held, self._position - audible[-1].speech_start - EARLIEST) :]
        start = self._position - len(heard)
        played = self._track(start - LATEST, self._position - EARLIEST)
        if (offset := echo.find_delay(heard.sum(axis=1), played)) is not None:
            self._delay = LATEST - offset
        played = played[LATEST - self._delay :][: len(heard)]
        clean = np.stack([echo.subtract(channel, played) for channel in heard.T], axis=1)
        held, self._held = self._held, echo.WINDOW
        passed = slice(-held, -echo.WINDOW)
        powers = [np.square(each[passed]).sum(axis=1) for each in (heard, clean)]
        self._removals.append(Removal(self._position - held, *powers))
        return clean[passed]

    def mark(self, utterance: Utterance) -> Utterance:
        """Note on an utterance what the facilitator could be heard saying during it."""
        lag = max(self._delay, 0) + RING
        during = [p for p in self._between(utterance.start - lag, utterance.end) if p.sentence]
        if not during:
            return utterance
        sentences = " ".join(dict.fromkeys(played.sentence for played in during))
        before = after = 1e-12
        for each in self._removals:
            part = slice(max(0, utterance.start - each.start), max(0, utterance.end - each.start))
            before, after = before + each.before[part].sum(), after + each.after[part].sum()
        clear_from, kept = during[-1].end + lag, float(after / before)
        return replace(utterance, spoken_over=sentences, clear_from=clear_from, kept=kept)

    def _between(self, start: int, end: int) -> list[Played]:
        return [each for each in self._played.copy() if each.end > start and each.start < end]

    def _track(self, start: int, end: int) -> Samples:
        track = np.zeros(end - start, np.float32)
        for each in self._between(start, end):
            part = each.sound[max(0, start - each.start) : end - each.start]
            track[max(0, each.start - start) :][: len(part)] = part
        return track
