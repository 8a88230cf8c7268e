"""The listening socket, and the addresses by which screens and phones reach it."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from facilitator.errors import UserError

LOOPBACK = "127.0.0.1"
# Home networks first. Containers and VPNs mostly take the other private ranges.
LIKELIEST = ("192.168.", "10.", "172.")


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise UserError(f"Port {port} {cause}. Choose another with --port.") from error
    # asyncio sets this only on sockets of its own making. Without it, an update can lag 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses() -> list[str]:
    """This computer's addresses on its networks, the one that phones likeliest share first."""
    found = {
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    usable = [str(ip) for ip in sorted(found) if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: [not ip.startswith(each) for each in LIKELIEST])


@dataclass(frozen=True)
class Addresses:
    port: int
    shared: list[str]  # Empty while only this computer is served.

    def links(self, path: str) -> list[str]:
        return [f"http://{host}:{self.port}{path}" for host in self.shared or [LOOPBACK]]

    def directions(self, token: str, *, lan: bool) -> list[str]:
        path = f"/table/{token}"
        if self.shared:
            phones = [
                "Phones join on the same Wi-Fi, by scanning the QR code on the table screen.",
                f"For a table screen on another device: {self.links(path)[0]}",
            ]
        elif lan:
            phones = ["This computer is on no network, so phones cannot join. Connect and retry."]
        else:
            phones = ["Only this computer can connect. For phones to join, start again with --lan."]
        return [
            f"http://{LOOPBACK}:{self.port}{path}",
            "Open that address in a browser: it is the table screen. Ctrl-C stops the server.",
            *phones,
        ]
