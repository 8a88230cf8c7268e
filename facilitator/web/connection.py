"""One page's WebSocket: its requests in, and whatever it has not yet seen out."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from facilitator.errors import UserError
from facilitator.web.hub import Hub, Page
from facilitator.web.messages import MESSAGE, Hello

MAX_MESSAGE_BYTES = 64 * 1024
MAX_MESSAGES, WITHIN_SECONDS = 60, 5
MAX_PHONES = 64
TRY_AGAIN_LATER = 1013
TOO_FAST = f"That is over {MAX_MESSAGES} messages in {WITHIN_SECONDS} seconds. Wait a moment."
UNREADABLE = "The server could not read that message. Reload the page."


def changes(sent: dict[str, object], view: dict[str, object]) -> dict[str, object]:
    """The parts that differ. A part keeps its keys, so of those only the changed need go."""
    news: dict[str, object] = {}
    for part, now in view.items():
        if (before := sent.get(part, ...)) == now:
            continue
        if isinstance(before, dict) and isinstance(now, dict):
            now = {key: value for key, value in now.items() if before[key] != value}
        news[part] = now
    return news


class Connection:
    def __init__(self, hub: Hub, page: Page, socket: WebSocket) -> None:
        self._hub, self._page, self._socket = hub, page, socket
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES)
        self._sent: dict[str, object] = {}
        self._edition: object = None
        self._latest_line = 0

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            pushing = tasks.create_task(self._push())
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                reply = await self._answer(message.get("text") or "")
                self._page.replies = [*self._page.replies[-MAX_MESSAGES:], reply]
                self._page.stale.set()
            pushing.cancel()

    def _is_too_fast(self) -> bool:
        now = monotonic()
        if len(self._arrivals) == MAX_MESSAGES and now - self._arrivals[0] < WITHIN_SECONDS:
            return True
        self._arrivals.append(now)
        return False

    async def _answer(self, text: str) -> dict[str, object]:
        too_fast = self._is_too_fast()
        try:
            request = MESSAGE.validate_json(text)
        except ValidationError:
            return {"id": "", "problem": UNREADABLE}
        if too_fast:
            return {"id": request.id, "problem": TOO_FAST}
        if isinstance(request, Hello):
            self._hub.pages.add(self._page)
        elif self._page not in self._hub.pages:
            return {"id": request.id, "problem": UNREADABLE}
        try:
            return {"id": request.id, **await request.carry_out(self._hub, self._page)}
        except UserError as error:
            return {"id": request.id, "problem": str(error)}

    async def _push(self) -> None:
        """Nothing queues up for a stalled page: it is sent the latest when it reads again."""
        with suppress(WebSocketDisconnect):
            while await self._page.stale.wait():
                self._page.stale.clear()
                if news := self._news():
                    await self._socket.send_text(to_json(news).decode())

    def _news(self) -> dict[str, object]:
        view = self._hub.view(self._page)
        news = changes(self._sent, view)
        self._sent = view
        if self._page.replies:
            news["replies"], self._page.replies = self._page.replies, []
        feed = self._hub.feed_for(self._page)
        if (edition := feed and feed.edition) is not self._edition:
            lines = feed.since(0) if feed else []
            news["redraw"] = [replace(line, aloud=False) for _, line in lines]
            self._edition, self._latest_line = edition, 0
        elif lines := feed.since(self._latest_line) if feed else []:
            news["lines"] = [line for _, line in lines]
        self._latest_line = lines[-1][0] if lines else self._latest_line
        return news


async def connect(socket: WebSocket) -> None:
    hub: Hub = socket.app.state.hub
    token = socket.path_params["token"]
    page = Page(token, hub.keyring.is_screen(token))
    if not (page.is_screen or hub.keyring.is_room(token)):
        await socket.close()
        return
    await socket.accept()
    if not page.is_screen and hub.phones >= MAX_PHONES:
        await socket.close(TRY_AGAIN_LATER, f"This table has its limit of {MAX_PHONES} phones.")
        return
    hub.phones += not page.is_screen
    try:
        await Connection(hub, page, socket).run()
    finally:
        hub.phones -= not page.is_screen
        hub.pages.discard(page)
        hub.changed()
