"""From a source's blocks to utterances: the one path of the microphone and of recordings."""

from collections.abc import Iterator

import numpy as np

from facilitator.voice.audio.cutter import Cutter, Lull, Utterance
from facilitator.voice.audio.detector import Detector
from facilitator.voice.audio.own_voice import OwnVoice
from facilitator.voice.audio.samples import FRAME, Notice, Samples, Source, decibels

Sound = Utterance | Lull | Notice


class Ear:
    def __init__(self, source: Source, thinking_seconds: float) -> None:
        self.source = source
        self.own_voice = OwnVoice()
        self.level = -100.0
        self._cutter = Cutter(thinking_seconds)
        self._detector = Detector()

    @property
    def someone_speaks(self) -> bool:
        return self._cutter.speaking

    def sounds(self) -> Iterator[Sound]:
        waiting: Samples = np.zeros((0, len(self.source.owners)), np.float32)
        for block in self.source.blocks():
            if isinstance(block, Notice):
                yield block
                continue
            self.level = decibels(block)
            waiting = np.concatenate([waiting, self.own_voice.remove(block)])
            while len(waiting) >= FRAME:
                frame, waiting = waiting[:FRAME], waiting[FRAME:]
                loudest = frame[:, np.square(frame).sum(axis=0).argmax()]
                for cut in self._cutter.feed(frame, self._detector.speech_chance(loudest)):
                    yield self.own_voice.mark(cut) if isinstance(cut, Utterance) else cut
        yield from map(self.own_voice.mark, self._cutter.finish())
        yield Lull()
