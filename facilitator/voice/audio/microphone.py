"""Live capture from one microphone or several, each at its own rate, through unplugging."""

import queue
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import soxr

from facilitator.errors import UserError
from facilitator.voice.audio.devices import (
    OUTPUT_LOST,
    OUTPUT_OPEN,
    find_device,
    look_again,
    portaudio,
)
from facilitator.voice.audio.samples import FRAME, RATE, Notice, Samples
from facilitator.voice.settings import VoiceSettings

LOST_AFTER = 3.0  # Seconds without a block.
RETRY_EVERY, SELDOM, IDLE = 1.0, 20.0, 0.2
MOST_BLOCKS = 60
MOST_DRIFT = RATE // 4  # How far one device may fall behind another before it is padded.

Captured = tuple["Input", Samples, bool]


class Input:
    """One device. `channels` are those that players own; with none, it is mixed to one."""

    def __init__(self, name: str | None, channels: list[int], out: queue.SimpleQueue[Captured]):
        self.name, self._channels, self._out = name, channels, out
        self.stream: Any = None
        self._queued = self._taken = 0  # Blocks.
        self.waiting: Samples = np.zeros((0, len(channels) or 1), np.float32)
        self.open()

    def open(self) -> None:
        sound = portaudio()
        device = find_device(self.name, "input")
        self.label, rate = device["name"], device["default_samplerate"]
        count = max(self._channels, default=min(2, device["max_input_channels"]))
        if count > device["max_input_channels"]:
            raise UserError(f"The microphone {self.label!r} has no channel {count}.")
        self._resampler = soxr.ResampleStream(rate, RATE, self.waiting.shape[1], quality="MQ")
        try:
            stream = sound.InputStream(
                rate, round(rate * FRAME / RATE), device["index"], count, callback=self._enqueue
            )
            stream.start()
        except sound.PortAudioError as error:
            raise UserError(
                f"The microphone {self.label!r} would not open ({error}). Close other programs "
                "that use it, and check that this one is allowed to record."
            ) from error
        self.stream, self.last_block = stream, time.monotonic()

    def _enqueue(self, block: Samples, _count: int, _times: object, status: Any) -> None:
        self.last_block = time.monotonic()
        self._queued += 1
        self._out.put((self, block.copy(), status.input_overflow))

    @property
    def ahead(self) -> int:
        """How much has been heard that has not been given out."""
        uncollected = (time.monotonic() - self.last_block) * RATE if self.stream else 0
        return len(self.waiting) + (self._queued - self._taken) * FRAME + round(uncollected)

    def take(self, block: Samples) -> None:
        self._taken += 1
        if self._channels:
            block = np.ascontiguousarray(block[:, [channel - 1 for channel in self._channels]])
        else:
            block = block.mean(axis=1, keepdims=True)
        self.waiting = np.concatenate([self.waiting, self._resampler.resample_chunk(block)])

    def give(self, count: int) -> Samples:
        block, self.waiting = self.waiting[:count], self.waiting[count:]
        return np.pad(block, ((0, count - len(block)), (0, 0)))

    def gone(self) -> Notice:
        return Notice(f"The microphone {self.label!r} is gone. Plug it in again, or type.")

    def close(self) -> None:
        if self.stream is not None:
            self.stream.close()
            self.stream = None


class Microphones:
    """The table's microphones as one source, with a channel for each player who has one."""

    def __init__(self, settings: VoiceSettings) -> None:
        self._captured: queue.SimpleQueue[Captured] = queue.SimpleQueue()
        wanted: dict[str | None, dict[str, int]] = {}
        for player, own in settings.players.items():
            wanted.setdefault(own.device or settings.microphone, {})[player] = own.channel
        self.owners: tuple[str | None, ...] = tuple(
            player for seats in wanted.values() for player in seats
        ) or (None,)
        self._inputs = [
            Input(name, list(seats.values()), self._captured)
            for name, seats in (wanted or {settings.microphone: {}}).items()
        ]
        self._position = 0
        self._next_retry = self._next_complaint = time.monotonic()
        self._patience = RETRY_EVERY
        self._closing = False
        self.is_quiet: Callable[[], bool] = lambda: True

    @property
    def connected(self) -> bool:
        return any(each.stream is not None for each in self._inputs)

    def now(self) -> int:
        """The place, in this source's samples, of the sound that is being captured."""
        return self._position + max(each.ahead for each in self._inputs)

    def close(self) -> None:
        self._closing = True

    def blocks(self) -> Generator[Samples | Notice, None, None]:
        try:
            while not self._closing:
                yield from self._mend()
                yield from self._next_block()
        finally:
            for each in self._inputs:
                each.close()

    def _next_block(self) -> Iterator[Samples | Notice]:
        """All that has queued up, within reason: the echo is cheaper to remove in long blocks."""
        captured = []
        with suppress(queue.Empty):
            captured.append(self._captured.get(timeout=IDLE))
            while len(captured) < MOST_BLOCKS:
                captured.append(self._captured.get_nowait())
        for source, block, overflowed in captured:
            source.take(block)
            if overflowed and time.monotonic() > self._next_complaint:
                self._next_complaint = time.monotonic() + 30
                yield Notice("This machine is too busy, and a moment of sound was lost.")
        held = [len(each.waiting) for each in self._inputs if each.stream]
        # Time must pass with no microphone too, or an answer in hand would wait for the plug.
        count = max(min(held), max(held) - MOST_DRIFT) if held else round(IDLE * RATE)
        if count > 0:
            self._position += count
            yield np.hstack([each.give(count) for each in self._inputs])

    def _mend(self) -> Iterator[Notice]:
        now = time.monotonic()
        for each in self._inputs:
            if each.stream and (not each.stream.active or now - each.last_block > LOST_AFTER):
                each.close()
                yield each.gone()
        lost = [each for each in self._inputs if each.stream is None]
        if not (lost or OUTPUT_LOST.is_set()):
            self._patience = RETRY_EVERY
            return
        if now < self._next_retry or (self.connected and not self.is_quiet()):
            return
        if not OUTPUT_OPEN.acquire(blocking=False):
            return
        try:
            # Looking makes the working microphones deaf for a moment, so it is done ever less.
            self._patience = min(2 * self._patience, SELDOM) if self.connected else RETRY_EVERY
            self._next_retry = now + self._patience
            for each in self._inputs:
                each.close()
            look_again()
        finally:
            OUTPUT_OPEN.release()
        for each in self._inputs:
            with suppress(UserError):
                each.open()
            if each in lost and each.stream:
                yield Notice(f"The microphone {each.label!r} is back.")
            elif each not in lost and not each.stream:
                yield each.gone()
