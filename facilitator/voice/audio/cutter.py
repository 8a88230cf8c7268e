"""Cutting a stream of frames into utterances. All times are the sound's own, never the clock's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from facilitator.voice.audio.foreground import foreground
from facilitator.voice.audio.samples import FRAME, RATE, Samples


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


STARTS_AT, GOES_ON_AT = 0.4, 0.25  # Chances of speech.
LEAD = _frames(0.48)
SHORTEST = _frames(0.1)
BREATH = _frames(0.19)  # A gap at which a short utterance may be over, and a long one may be cut.
END = _frames(0.48)
SHORT = _frames(3)
FULL_STOP = _frames(1)
GAP = 2
LONG, LONGEST = _frames(12), _frames(24)


@dataclass(frozen=True)
class Utterance:
    """`start` and `end` are in samples. A tentative one comes again, final, if nobody goes on."""

    audio: Samples
    start: int
    end: int
    channel: int = 0
    tentative: bool = False
    # What the facilitator said meanwhile, and the first sample after its voice had died away.
    spoken_over: str = ""
    clear_from: int = 0
    kept: float = 1.0  # The share of the microphone's power that was left once the echo had gone.


@dataclass(frozen=True)
class Lull:
    """Nobody has spoken for longer than a pause to think; or, if brief, than a full stop."""

    brief: bool = False


class Cutter:
    def __init__(self, thinking_seconds: float) -> None:
        self._lull = _frames(thinking_seconds)
        self._frames: list[Samples] = []
        self._chances: list[float] = []
        self._position = 0
        self._silent = 0
        self._since_utterance: int | None = None
        self.speaking = False

    def feed(self, frame: Samples, chance: float) -> Iterator[Utterance | Lull]:
        """Take one frame, shaped (samples, channels)."""
        self._frames.append(frame)
        self._chances.append(chance)
        self._position += FRAME
        voiced = chance >= (GOES_ON_AT if self.speaking else STARTS_AT)
        after_breath = voiced and self._silent >= BREATH
        self._silent = 0 if voiced else self._silent + 1
        if self._since_utterance is not None:
            self._since_utterance += 1
        if not self.speaking:
            self.speaking = voiced
            del self._frames[: -LEAD - 1], self._chances[: -LEAD - 1]
            if not voiced and (self._since_utterance or 0) >= self._lull:
                self._since_utterance = None
                yield Lull()
            elif not voiced and self._since_utterance == FULL_STOP:
                yield Lull(brief=True)
        elif self._silent >= END:
            yield from self.finish()
        elif self._silent == BREATH and len(self._frames) <= SHORT:
            yield from (replace(each, tentative=True) for each in self._pieces(len(self._frames)))
        elif self._silent == GAP and self._was_talked_over():
            yield from self._cut(len(self._frames))
        elif after_breath and len(self._frames) >= LONG:
            yield from self._cut(len(self._frames) - BREATH // 2)
        elif len(self._frames) >= LONGEST:
            levels = [np.square(each).sum() for each in self._frames[-SHORT:]]
            yield from self._cut(len(self._frames) - SHORT + int(np.argmin(levels)))

    def _was_talked_over(self) -> bool:
        """Whether a few loud words are over, which should not wait for the chatter behind them."""
        if len(self._frames) <= SHORT:
            return False
        loud = foreground(np.concatenate(self._frames).sum(axis=1))
        return bool(loud and loud[1] // FRAME <= len(self._frames) - END)

    def finish(self) -> Iterator[Utterance]:
        if self.speaking:
            self.speaking = False
            yield from self._cut(len(self._frames) - max(0, self._silent - BREATH))

    def _cut(self, count: int) -> Iterator[Utterance]:
        pieces = list(self._pieces(count))
        if pieces:
            self._since_utterance = self._silent
        del self._frames[:count], self._chances[:count]
        yield from pieces

    def _pieces(self, count: int) -> Iterator[Utterance]:
        """The first `count` frames, split at each breath after which another channel is loudest."""
        voiced = np.flatnonzero(np.array(self._chances[:count]) >= GOES_ON_AT)
        if len(voiced) < SHORTEST:
            return
        sound = np.stack(self._frames[:count])
        power = np.square(sound).sum(axis=1)
        runs = np.split(voiced, np.flatnonzero(np.diff(voiced) > SHORTEST) + 1)
        loudest = [int(power[run].sum(axis=0).argmax()) for run in runs]
        origin, first = self._position - len(self._frames) * FRAME, 0
        for index, channel in enumerate(loudest):
            if index + 1 == len(runs):
                last = count
            elif loudest[index + 1] != channel:
                last = int(runs[index][-1] + runs[index + 1][0]) // 2
            else:
                continue
            audio = sound[first:last, :, channel].ravel()
            yield Utterance(audio, origin + first * FRAME, origin + last * FRAME, channel)
            first = last
