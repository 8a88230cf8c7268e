"""Lines from standard input, when it is not a terminal."""

import asyncio
import sys
from collections.abc import Iterator
from threading import Semaphore, Thread

from facilitator.table.messages import MAX_LINE_LENGTH, Line
from facilitator.table.room import Room
from facilitator.text.words import clean


def lines_in() -> Iterator[str]:
    """A line past the limit is cut just past it, so it is refused without being held whole."""
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stream:
        while line := stream.readline(MAX_LINE_LENGTH + 1):
            yield line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = stream.readline(MAX_LINE_LENGTH)


async def read_lines(room: Room) -> None:
    loop, wanted = asyncio.get_running_loop(), Semaphore()
    arrived: asyncio.Queue[str | None] = asyncio.Queue()

    def pump() -> None:
        for line in lines_in():
            wanted.acquire()
            loop.call_soon_threadsafe(arrived.put_nowait, line)
        wanted.acquire()
        loop.call_soon_threadsafe(arrived.put_nowait, None)

    # A daemon, since nothing can interrupt a blocking read when the game ends first.
    Thread(target=pump, daemon=True).start()
    await room.settled()
    while (line := await arrived.get()) is not None:
        if clean(line) or not room.view:
            await room.submit(Line(line))
            await room.settled()  # Piped lines do not wait to read the AI Eyes, as people do.
        if room.closed.is_set():
            return
        wanted.release()
