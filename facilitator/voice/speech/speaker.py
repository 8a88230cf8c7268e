"""Reading lines aloud with Piper, or a chime without it. Speech starts at the first sentence."""

import queue
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import wrap

import numpy as np
import soxr

from facilitator.errors import UserError
from facilitator.text.words import clean, sentences, words
from facilitator.voice.audio.devices import OUTPUT_LOST, OUTPUT_OPEN, find_device, portaudio
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.speech.voices import Voices

LONGEST_SENTENCE = 300  # Characters: Piper's memory grows with them.
BLOCK_SECONDS = 0.05
BREATH_BLOCKS = 4  # Between sentences.
MOST_PATIENCE = 6.0  # Seconds that a prompt waits for a player to finish.


def pieces(text: str) -> list[str]:
    # Piper reads [[...]] as raw phonemes, and the rest of these marks by name.
    plain = re.sub(r"[\[\]*_#|<>\\/]+", " ", text)
    said = (s for line in plain.split("\n") for s in sentences(clean(line), within_speech=True))
    return [piece for each in said for piece in wrap(each, LONGEST_SENTENCE) if words(piece)]


def chime() -> Samples:
    times = np.arange(RATE // 3) / RATE
    notes = np.sin(2 * np.pi * 880 * times) + np.sin(2 * np.pi * 1320 * times)
    sound: Samples = (0.1 * notes * np.minimum(times * 200, 1) * np.exp(-14 * times)).astype("f")
    return sound


@dataclass(frozen=True)
class ToSay:
    turn: int  # Stale once `hush` has been called.
    sentence: str
    speaker: str


@dataclass(frozen=True)
class Made:
    turn: int
    sentence: str
    sound: Samples
    rate: int


class Speaker:
    """One thread makes the next sentence while another plays this one."""

    def __init__(
        self,
        voices: Voices,
        device: str | None,
        ear: Ear,
        now: Callable[[], int],
        notify: Callable[[str], None],
    ) -> None:
        self._voices, self._device, self._ear, self._now = voices, device, ear, now
        self._notify = notify
        self._turn = 0
        self._failed = self._playing = self._closed = False
        self._to_make: queue.Queue[ToSay | None] = queue.Queue()
        self._to_play: queue.Queue[Made] = queue.Queue(maxsize=2)
        self._threads = [threading.Thread(target=t, daemon=True) for t in (self._make, self._play)]
        for thread in self._threads:
            thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._to_make.unfinished_tasks or self._to_play.qsize() or self._playing)

    def say(self, lines: list[tuple[str, str]]) -> None:
        cues = [ToSay(self._turn, part, who) for who, text in lines for part in pieces(text)]
        for cue in cues if self._voices.files else cues[:1]:
            self._to_make.put(cue)

    def hush(self) -> None:
        self._turn += 1

    def close(self) -> None:
        self.hush()
        self._closed = True
        self._to_make.put(None)
        for thread in self._threads:
            thread.join()

    def _make(self) -> None:
        while cue := self._to_make.get():
            if not self._voices.files:
                self._to_play.put(Made(cue.turn, "", chime(), RATE))
            elif cue.turn == self._turn:
                try:
                    chunks = list(self._voices.of(cue.speaker).synthesize(cue.sentence))
                except Exception as error:  # One bad sentence must not silence the rest.
                    self._fail(error)
                    chunks = []
                for chunk in chunks:
                    sound = chunk.audio_float_array * np.float32(0.7)
                    self._to_play.put(Made(cue.turn, cue.sentence, sound, chunk.sample_rate))
            self._to_make.task_done()
        self._to_make.task_done()

    def _play(self) -> None:
        while not self._closed or self.busy:
            if (made := self._next(timeout=0.1)) is None:
                continue
            self._playing = True
            deadline = time.monotonic() + MOST_PATIENCE
            while self._ear.someone_speaks and time.monotonic() < deadline and not self._closed:
                time.sleep(BLOCK_SECONDS)
            try:
                with OUTPUT_OPEN:
                    self._speak(made)
                self._failed = False
                OUTPUT_LOST.clear()
            except (UserError, portaudio().PortAudioError) as error:
                OUTPUT_LOST.set()
                self._fail(error)
            self._ear.own_voice.stopped(self._now())
            self._playing = False

    def _fail(self, error: Exception) -> None:
        """Only once, since the notice is read out too."""
        if not self._failed:
            self._notify(f"I can't be heard, so watch the screen. {error}")
        self._failed = True

    def _next(self, timeout: float) -> Made | None:
        try:
            made = self._to_play.get(timeout=timeout)
        except queue.Empty:
            return None
        return made if made.turn == self._turn else None

    def _speak(self, made: Made | None) -> None:
        """Play this and all that follows it on one stream, so that the echo keeps one delay."""
        device = find_device(self._device, "output")
        rate, note = device["default_samplerate"], self._ear.own_voice.playing
        size, own_size = round(rate * BLOCK_SECONDS), round(RATE * BLOCK_SECONDS)
        with portaudio().OutputStream(rate, 0, device["index"], 1, latency=0.2) as stream:
            while made or self._to_make.unfinished_tasks or not self._to_play.empty():
                if made:
                    out, own = (soxr.resample(made.sound, made.rate, to) for to in (rate, RATE))
                    for block in range(-(-len(own) // own_size)):
                        if made.turn != self._turn:
                            break
                        note(_block(own, block, own_size), made.sentence, self._now())
                        stream.write(_block(out, block, size))
                for _ in range(BREATH_BLOCKS if made else 1):
                    note(np.zeros(own_size, np.float32), "", self._now())
                    stream.write(np.zeros(size, np.float32))
                made = self._next(timeout=0)


def _block(sound: Samples, index: int, size: int) -> Samples:
    part = sound[index * size :][:size]
    return np.pad(part, (0, size - len(part)))
