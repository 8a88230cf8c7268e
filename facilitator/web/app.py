"""The routes, and the server that runs them in the game's own event loop."""

import asyncio
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import segno
import uvicorn
import websockets  # noqa: F401  # uvicorn would otherwise miss it only at the first connection.
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from facilitator.web.connection import MAX_MESSAGE_BYTES, connect
from facilitator.web.hub import Hub
from facilitator.web.origins import OriginCheck

STATIC = Path(__file__).with_name("static")
SUFFIXES = {"html": "html", "markdown": "md"}
PING_SECONDS = 10
# On Windows, Python takes these from the registry, where another program may have spoilt them.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def hub_of(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def turned_away(_: Request, __: Exception | None = None) -> Response:
    return FileResponse(STATIC / "refused.html", 403)


async def screen_page(request: Request) -> Response:
    if not hub_of(request).keyring.is_screen(request.path_params["token"]):
        return await turned_away(request)
    return FileResponse(STATIC / "index.html")


async def phone_page(request: Request) -> Response:
    if not hub_of(request).keyring.is_room(request.path_params["token"]):
        return await turned_away(request)
    return FileResponse(STATIC / "index.html")


async def qr_code(request: Request) -> Response:
    hub, image = hub_of(request), BytesIO()
    if not hub.admits(request.path_params["token"]):
        return await turned_away(request)
    links = hub.join_links()
    code = segno.make_qr(links[request.path_params["index"] % len(links)])
    code.save(image, kind="svg", border=3, dark="#0a0c11", light="#f0e9da", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


async def chronicle(request: Request) -> Response:
    hub, format_ = hub_of(request), request.path_params["format"]
    if not (hub.room.view and hub.admits(request.path_params["token"])):
        return await turned_away(request)
    if format_ not in SUFFIXES:
        return PlainTextResponse(f"The formats are {' and '.join(SUFFIXES)}.", 404)
    saved_as = {"Content-Disposition": f'attachment; filename="chronicle.{SUFFIXES[format_]}"'}
    text = hub.room.view.export(format_)
    return Response(text, media_type=f"text/{format_}", headers=saved_as)


def application(hub: Hub) -> OriginCheck:
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Starlette(
        routes=[
            Route("/table/{token}", screen_page),
            Route("/join/{token}", phone_page),
            Route("/qr/{token}/{index:int}", qr_code),
            Route("/chronicle/{token}/{format}", chronicle),
            WebSocketRoute("/live/{token}", connect),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        exception_handlers={404: turned_away},
    )
    app.state.hub = hub
    return OriginCheck(app)


class Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C belongs to the session, which has other front ends to stop too."""
        yield


async def serve(hub: Hub, listener: socket.socket) -> None:
    server = Server(
        uvicorn.Config(
            application(hub),
            lifespan="off",
            log_level="error",  # An access log would print the tokens.
            proxy_headers=False,
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
        )
    )
    serving = asyncio.create_task(server.serve([listener]))
    watching = asyncio.create_task(hub.watch_indicators())
    try:
        await asyncio.shield(serving)
    finally:
        watching.cancel()
        server.should_exit = True
        # A stalled phone would never take its goodbye. Every page reconnects by itself.
        for connection in list(server.server_state.connections):
            connection.transport.abort()
        await serving
