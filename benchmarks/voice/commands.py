"""Spoken commands: how many are understood, and how quickly beside stock faster-whisper."""

import asyncio
import time
from collections import Counter
from statistics import mean, median

import numpy as np

from benchmarks.voice import wordings
from benchmarks.voice.options import options, stock_text
from facilitator.core.asks import asks
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.table.views.summary import summary
from testkit.voice.moments import hear, local_recognizer, room_at
from testkit.voice.synthetic import MEASURING_VOICES, TUNING_VOICES, in_room, say


def outcome(room: Room, updates: list[Update]) -> object:
    """What a line did, whoever of the Eyes it was put down to."""
    assert room.table
    state = room.table.state
    shown = summary(state)
    shown["waiting_for"] = [ask.verb for ask in asks(state)]
    if shown["call"]:
        shown["call"]["caller"] = None
    parts = state.ritual and [(part.function, part.picks) for part in state.ritual.parts]
    done = [(each.accepted, each.request) for each in updates if each.say]
    return shown, parts, state.passed, state.scene.judging, done


async def typed(moment: str, line: Line) -> object:
    room = await room_at(moment)
    return outcome(room, [await room.submit(line)])


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--tuning", action="store_true", help="the voices and wordings for tuning")
    parser.add_argument("--stock-every", type=int, default=4, metavar="N", help="clips")
    parser.add_argument("--calls-only", action="store_true", help="only the one-word calls")
    given = parser.parse_args()
    recognizer, random = local_recognizer(given.whisper), np.random.default_rng(1)
    voices = TUNING_VOICES if given.tuning else MEASURING_VOICES
    sets = [("one-word calls", wordings.ONE_WORD, 2 if given.tuning else 6)]
    sets += [
        ("commands", wordings.TUNING, 1) if given.tuning else ("commands", wordings.MEASURING, 2)
    ]
    right, total, ours, stock = Counter[str](), Counter[str](), [], []
    clips = [
        (kind, wording, voice, take)
        for kind, ways, takes in sets[: 1 if given.calls_only else None]
        for wording in ways
        for voice in voices
        for take in range(takes)
    ]
    for index, (kind, (moment, said, line), voice, take) in enumerate(clips):
        sound = in_room(say(said, voice, take), random)
        started = time.perf_counter()
        wanted = asyncio.run(typed(moment, Line(line)))
        setting_up = time.perf_counter() - started
        room, updates = hear(recognizer, moment, sound)
        took = time.perf_counter() - started - 2 * setting_up
        results = {kind: outcome(room, updates) == wanted}
        results[f"{kind}, {said.rstrip('.!') if kind != 'commands' else 'all'}"] = results[kind]
        results[f"{kind}, {voice}"] = results[kind]
        if not results[kind]:
            print(f"missed {said!r} ({voice}): {[u.line.text for u in updates if u.line]}")
        if given.stock_every and index % given.stock_every == 0:
            started = time.perf_counter()
            text = stock_text(recognizer, sound)
            stock.append(time.perf_counter() - started)
            ours.append(took)
            as_stock = Line(text, line.partition(": ")[0] if ": " in line else "Ben")
            results[f"{kind}, stock"] = asyncio.run(typed(moment, as_stock)) == wanted
        total.update(results.keys())
        right.update(name for name, passed in results.items() if passed)
    for name in sorted(total):
        print(f"{name}: {right[name]} of {total[name]}, {right[name] / total[name]:.1%}")
    print("Target: 95% of one-word calls, and of commands.")
    for average in (median, mean) if stock else ():
        print(
            f"{average.__name__}: {average(ours):.3f} s against stock's {average(stock):.3f} s,"
            f" {average(ours) / average(stock):.2f} of it (target: 0.4 at most; aim 0.2)"
        )


if __name__ == "__main__":
    main()
