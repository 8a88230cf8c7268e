"""Turns away other sites' pages, and sends every response with strict headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
REFUSED = "Refused: open the address that the facilitator printed, or scan the table's QR code."


def is_own_host(host: str, scope: Scope) -> bool:
    """Any other name could be a site that has pointed its DNS at this computer."""
    name, _, port = host.partition(":")
    return name in ("localhost", scope["server"][0]) and (port.isdecimal() or not port)


def is_own_origin(origin: str | None, host: str, scope: Scope) -> bool:
    """A browser names the origin of every WebSocket, though not of a link that it follows."""
    return origin == f"http://{host}" or (origin is None and scope["type"] == "http")


class OriginCheck:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")

        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"Content-Security-Policy": POLICY.format(host=host)}
                MutableHeaders(scope=message).update(HEADERS | policy)
            await send(message)

        if is_own_host(host, scope) and is_own_origin(headers.get("origin"), host, scope):
            await self._app(scope, receive, send_strictly)
        elif scope["type"] == "http":
            await PlainTextResponse(REFUSED, 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)
