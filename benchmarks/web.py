"""How fast a tap reaches every page, and how large its update is.

python -m benchmarks.web

A real `facilitator serve` plays an eight-player Search on loopback. The pages are WebSocket
clients in this process, so no browser's drawing is counted. The set-ups take turns in blocks, so
that whatever else the machine is doing weighs on all alike.
"""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import report
from testkit.process import COMMAND

NAMES = ["Ana", "Ben", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal"]
BLOCKS, TAPS = 20, 40  # A block stays under one connection's rate limit.
TAPPED = ("/call difficult", "/withdraw")
ACTION = "/narrate I climb the fence."
FRAMING = {
    "people": "/people A busker tunes a wet guitar.",
    "bizarre": "/bizarre The water flows uphill.",
    "danger": "/danger The busker will lose his pitch, because a warden is coming.",
}
LINES_A_SCENE = 25
NOISE = 1.2  # A stalled phone should make no difference; this allows for the spread of a p95.
IDS = (f"{number:08}" for number in count())


class Page:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.view: dict[str, Any] = {}
        self.messages = 0

    async def receive(self) -> tuple[dict[str, Any], int]:
        text = await self.connection.recv(decode=False)
        news, self.messages = json.loads(text), self.messages + 1
        for part in ("screen", "board", "seatView"):
            self.view[part] = self.view.get(part, {}) | (news.get(part) or {})
        return news, len(text)

    async def send(self, **message: object) -> str:
        await self.connection.send(json.dumps({"id": (sent := next(IDS)), **message}))
        return sent

    async def ask(self, **message: object) -> dict[str, Any]:
        sent = await self.send(**message)
        while True:
            for reply in (await self.receive())[0].get("replies", ()):
                if reply["id"] == sent:
                    assert "problem" not in reply, (message, reply)
                    return dict(reply)

    async def updated(self) -> int:
        """Waits for a tap's lines, and gives the bytes that came."""
        news, size = await self.receive()
        assert "lines" in news, news
        return size


class Game:
    def __init__(self, address: str) -> None:
        self.address = urlsplit(address)
        self.link, self.claims = "", dict[str, object]()

    @asynccontextmanager
    async def page(self, seat: str | None, **options: Any) -> AsyncIterator[Page]:
        """With no seat, the table screen."""
        host, token = self.address.netloc, (self.link if seat else self.address.path).split("/")[-1]
        options |= {"origin": f"http://{host}", "proxy": None, "max_size": None}
        async with connect(f"ws://{host}/live/{token}", **options) as connection:
            page = Page(connection)
            await page.ask(do="hello", claim=self.claims.get(seat or ""))
            if not seat:
                self.link = page.view["screen"]["links"][0]
            elif seat not in self.claims:
                self.claims[seat] = (await page.ask(do="sit", name=seat))["claim"]
            yield page

    @asynccontextmanager
    async def pages(self, seats: list[str | None]) -> AsyncIterator[list[Page]]:
        async with AsyncExitStack() as stack:
            pages = [await stack.enter_async_context(self.page(seat)) for seat in seats]
            for page in pages:
                await page.ask(do="ping")
            yield pages

    async def play_scene(self, *, after_one: bool) -> None:
        """Ends with Ana's action open to a call. Each scene is LINES_A_SCENE lines of story."""
        async with self.page(None) as screen:

            async def say(seat: str, text: str) -> None:
                await screen.ask(do="say", speaker=seat, text=text)

            for seat in NAMES[:2] * after_one:
                await say(seat, "/cut")
            await say("Ana", "/place A flooded underpass.")
            for seat, line in zip(
                NAMES[1:], [*FRAMING.values(), *["/detail Fog."] * 4], strict=True
            ):
                await say(seat, line)
            for _ in range(LINES_A_SCENE - len(NAMES)):
                await say("Ana", ACTION)


async def tap(tapper: Page, pages: list[Page], text: str) -> tuple[float, int]:
    """Seconds until the last page has the update, and its bytes over all pages."""
    started = perf_counter()
    await tapper.send(do="say", text=text, question=tapper.view["seatView"]["question"])
    sizes = [await page.updated() for page in pages]
    return perf_counter() - started, sum(sizes)


async def block(game: Game, seats: list[str | None]) -> list[float]:
    async with game.pages(seats) as pages:
        tapper = pages[seats.index("Ben")]
        return [(await tap(tapper, pages, TAPPED[n % 2]))[0] for n in range(TAPS)]


async def stalled_block(game: Game, seats: list[str | None]) -> list[float]:
    """A ninth phone stops reading, and its socket is filled with redraws of very long lines."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", game.address.port or 0))
    async with game.page("Hal", sock=narrow, max_queue=1, ping_interval=None) as stalled:
        stalled.connection.transport.pause_reading()
        async with game.page(None) as screen:
            for text in [f"/narrate {'a' * 9900}"] * 29 + ["/undo"] * 29:
                await screen.ask(do="say", speaker="Ana", text=text)
        times = await block(game, seats)
        stalled.connection.transport.resume_reading()
        await stalled.ask(do="ping")
        assert stalled.messages < 2 * 29, "the phone had not stalled before the timed taps"
    return times


async def update_size(game: Game) -> int:
    async with game.pages([None, *NAMES]) as pages:
        _, size = await tap(pages[2], pages, TAPPED[0])
        await tap(pages[2], pages, TAPPED[1])
    return size


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


async def measure(game: Game) -> None:
    everyone: list[str | None] = [None, *NAMES]
    await game.play_scene(after_one=False)
    alone, full, stalled = list[float](), list[float](), list[float]()
    for _ in range(BLOCKS):
        alone += await block(game, ["Ben"])
        full += await block(game, everyone)
        stalled += await stalled_block(game, everyone)
    print(f"Tap to last update, {len(alone)} taps each      median     p95")
    rows = {"1 phone": alone, "8 phones and the screen": full, "and a stalled phone": stalled}
    for name, times in rows.items():
        print(f"  {name:36}{median(times) * 1000:6.1f} ms{p95(times) * 1000:6.1f} ms")
    report("8 phones and the screen / 1 phone, p95", p95(full) / p95(alone), 3)
    report("With / without a stalled phone, p95", p95(stalled) / p95(full), NOISE)
    sizes = {}
    for lines in range(2 * LINES_A_SCENE, 5001, LINES_A_SCENE):
        await game.play_scene(after_one=True)
        if lines in (500, 5000):
            sizes[lines] = await update_size(game)
    report(
        "Bytes of a call's update, line 5,000 less line 500",
        sizes[5000] - sizes[500],
        0,
        str(sizes),
    )


async def main() -> None:
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.toml")
        config.write_text("[table]\nnudge_seconds = 0\ngames_folder = 'games'")
        flags = f"--port=0 --seed=1 --first=Ana --order=sequential --players={','.join(NAMES)}"
        command = [*COMMAND, "serve", f"--config={config}"]
        server = await asyncio.create_subprocess_exec(
            *command, *flags.split(), stdout=asyncio.subprocess.PIPE
        )
        try:
            assert server.stdout
            await measure(Game((await server.stdout.readline()).decode().strip()))
        finally:
            server.terminate()
            await server.wait()


if __name__ == "__main__":
    asyncio.run(main())
