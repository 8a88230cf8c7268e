"""One sound at one moment: was it acted on or asked about, and would stock have got it?"""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from benchmarks.voice.options import stock_text
from facilitator.core.asks import asks
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.table.views.summary import summary
from facilitator.voice.audio.cutter import BREATH, END, Utterance
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.samples import FRAME, RATE, Samples
from facilitator.voice.recognition.local import LocalRecognizer
from facilitator.voice.turns.listener import Listener
from testkit.voice.moments import Clips, room_at

HEAD_START = (END - BREATH) * FRAME / RATE


class Times(NamedTuple):
    cutting: float  # Spent while the player still speaks.
    reading: float
    left: float  # Of the reading, once the cutter is sure that the utterance is over.


def outcome(room: Room, updates: list[Update]) -> object:
    """What a line did, whoever of the Eyes it was put down to."""
    table = room.table
    assert table
    state, shown = table.state, summary(table.state, table.game.texts)
    shown["waiting_for"] = [ask.verb for ask in asks(state)]
    if shown["call"]:
        shown["call"]["caller"] = None
    parts = state.ritual and [(part.function, part.picks) for part in state.ritual.parts]
    done = [(each.accepted, each.request) for each in updates if each.say]
    begun = [(d := table.questions.of(seat.name).doubt) and d.begun for seat in state.people]
    return shown, parts, state.passed, state.scene.judging, done, begun


async def typed(moment: str, line: Line, pause_word: str = "") -> object:
    room = await room_at(moment, pause_word=pause_word)
    return outcome(room, [await room.submit(line)])


@dataclass
class Trials:
    recognizer: LocalRecognizer
    stock_every: int
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    times: list[Times] = field(default_factory=list)  # Of the clips that stock read too.
    stock: list[float] = field(default_factory=list)

    def run(
        self, kinds: list[str], moment: str, line: str, sound: Samples, pause_word: str = ""
    ) -> None:
        """`line` is the typed one that the sound must equal."""
        wanted = asyncio.run(typed(moment, Line(line), pause_word))
        is_compared = self.stock_every and self._count(kinds[0])["all"] % self.stock_every == 0
        result, heard, times = asyncio.run(self._hear(moment, sound, pause_word, wanted))
        results = ["all", result]
        if result != "acted on":
            print(f"{result}: {line} ({', '.join(kinds)}): {heard}", flush=True)
        if is_compared:
            started = time.perf_counter()
            text = stock_text(self.recognizer, sound)
            self.stock.append(time.perf_counter() - started)
            self.times.append(times)
            as_stock = Line(text, line.partition(": ")[0] if ": " in line else "Ben", spoken=True)
            is_right = asyncio.run(typed(moment, as_stock, pause_word)) == wanted
            results += ["stock tried", *["stock right"] * is_right]
        for kind in kinds:
            self._count(kind).update(results)

    def _count(self, kind: str) -> Counter[str]:
        return self.counts.setdefault(kind, Counter())

    async def _hear(
        self, moment: str, sound: Samples, pause_word: str, wanted: object
    ) -> tuple[str, list[str], Times]:
        room, updates = await room_at(moment, pause_word=pause_word), list[Update]()
        room.subscribe(updates.append)
        listener = Listener(room, self.recognizer)
        listener.prepare()
        started = time.perf_counter()
        sounds = list(Ear(Clips([sound]), 2.5).sounds())
        cutting, reading, early = time.perf_counter() - started, 0.0, 0.0
        for each, after in pairwise([*sounds, None]):
            is_early = isinstance(each, Utterance) and each.tentative
            if is_early and not (isinstance(after, Utterance) and after.end == each.end):
                continue  # The player went on.
            started = time.perf_counter()
            await listener.take(each)
            took = time.perf_counter() - started
            reading, early = reading + took, early + is_early * min(took, HEAD_START)
        times = Times(cutting, reading, reading - early)
        heard = [update.line.text for update in updates if update.line]
        assert room.table
        if check := room.table.check:
            is_right = await typed(moment, check.line, pause_word) == wanted
            return "asked about" if is_right else "missed", heard, times
        return "acted on" if outcome(room, updates) == wanted else "missed", heard, times

    def report(self) -> None:
        for kind, n in sorted(self.counts.items()):
            acted, either = n["acted on"], n["acted on"] + n["asked about"]
            print(
                f"{kind}, of {n['all']}: {acted / n['all']:.1%} acted on, {either / n['all']:.1%} "
                f"with those asked about; stock {n['stock right']} of {n['stock tried']}"
            )
