"""An hour of table talk through the virtual microphone: false commands, backlog and memory.

It takes the hour, and more on the first run, which has to synthesise it.
"""

import asyncio
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.voice.options import options
from benchmarks.voice.talk import read_aloud
from facilitator.table.attribution import Guess
from facilitator.table.messages import Line, Update
from facilitator.voice.audio.samples import RATE
from facilitator.voice.live import Live
from facilitator.voice.settings import VoiceSettings
from testkit.voice.moments import local_recognizer, room_at
from testkit.voice.virtual_room import PLAY, VirtualRoom


def megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


async def listen(whisper: str, talk: subprocess.Popen[bytes]) -> None:
    room = await room_at("play")
    table, submit = room.table, room.submit
    assert table
    lines, false, questions = [0], list[str](), list[str]()

    async def watch(line: Line) -> Update:
        """A false command is noted and left undone, so that a call stays legal all hour."""
        made = Guess(table, Line(line.text, line.speaker or "Ben"))
        lines[0] += 1
        if made.is_command or made.raises_doubt:
            (false if made.is_command else questions).append(line.text)
            print(f"{'command' if made.is_command else 'question'}: {line.text}", flush=True)
            return Update()
        return await submit(line)

    def watch_own(update: Update) -> None:
        if update.line and update.say and not update.speaker:  # Muting, or "who said that?"
            false.append(update.line.text)
            print(f"command: {update.line.text}: {update.say[0].text}", flush=True)

    room.submit = watch  # type: ignore[method-assign]
    room.subscribe(watch_own)
    live = Live(room, local_recognizer(whisper), VoiceSettings())
    listening = asyncio.create_task(live.run())
    with subprocess.Popen(PLAY, stdin=talk.stdout) as playing:
        began, behind, memory = time.monotonic(), list[float](), list[float]()
        while playing.poll() is None and not listening.done():
            await asyncio.sleep(1)
            behind.append(live.backlog.samples / RATE)
            memory.append(megabytes())
            if len(behind) == 300:
                print(
                    f"{(time.monotonic() - began) / 60:.0f} min: {lines[0]} lines; backlog "
                    f"{median(behind):.1f} s, at most {max(behind):.1f}; memory "
                    f"{median(memory):.0f} MB; load {os.getloadavg()[1]:.1f}",
                    flush=True,
                )
                behind, memory = [], []
        playing.terminate()
    hours = (time.monotonic() - began) / 3600
    if listening.done():
        listening.result()
    listening.cancel()
    print(f"{hours * 60:.1f} min, {lines[0]} lines, {len(questions)} questions about a call")
    print(f"false commands: {len(false)}, {len(false) / hours:.2f} an hour (target: under 0.5)")
    print(f"backlog at the end: {live.backlog.samples / RATE:.1f} s (target: not growing)")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"peak memory: {peak:.0f} MB (target: flat, under 1,000)")
    print(f"processor time: {time.process_time() / 3600 / hours:.2f} cores")


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--write", action="store_true", help="only write the talk to stdout")
    given = parser.parse_args()
    if given.write:
        for _, sound in read_aloud(given.data, given.minutes):
            sys.stdout.buffer.write(sound.tobytes())
        return
    # In another process, so that the players' voices do not count as our memory.
    write = [sys.executable, "-m", "benchmarks.voice.hour", *sys.argv[1:], "--write"]
    subprocess.run(write, stdout=subprocess.DEVNULL, check=True)
    with VirtualRoom() as room, subprocess.Popen(write, stdout=subprocess.PIPE) as talk:
        os.environ.update(room.environment)
        asyncio.run(listen(given.whisper, talk))
        talk.terminate()


if __name__ == "__main__":
    main()
