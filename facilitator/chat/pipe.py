"""Lines from standard input, when it is not a terminal."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Semaphore, Thread

from facilitator.errors import UserError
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
    arrived: asyncio.Queue[str | OSError | None] = asyncio.Queue()

    def hand_over(item: str | OSError | None) -> None:
        wanted.acquire()
        with suppress(RuntimeError):  # After Ctrl-C the loop may have closed already.
            loop.call_soon_threadsafe(arrived.put_nowait, item)

    def pump() -> None:
        try:
            for line in lines_in():
                hand_over(line)
            hand_over(None)
        except OSError as error:
            hand_over(error)

    # A daemon, since nothing can interrupt a blocking read when the game ends first.
    Thread(target=pump, daemon=True).start()
    await room.settled()
    while (line := await arrived.get()) is not None:
        if isinstance(line, OSError):
            raise UserError(f"Standard input cannot be read: {line.strerror}.")
        if clean(line) or not room.view:
            await room.submit(Line(line))
            await room.settled()  # Piped lines do not wait to read the AI Eyes, as people do.
        if room.closed.is_set():
            return
        wanted.release()
