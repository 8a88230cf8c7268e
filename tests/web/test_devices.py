"""What Windows, iOS and a screen saver would do to the pages, each with a stand-in."""

import socket
import struct
import sys

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.web.browsing import LAPTOP, PHONE, check_whole, sit

# Its registry calls everything text, and its default loop stops listening at one failed accept.
WINDOWS = """
import asyncio, mimetypes

class Proactor(asyncio.SelectorEventLoop):
    def _accept_connection(self, factory, listener, *_):
        self._stop_serving(listener)

class Policy(asyncio.DefaultEventLoopPolicy):
    _loop_factory = Proactor

asyncio.set_event_loop_policy(Policy())
for suffix in (".js", ".css", ".svg", ".html"):
    mimetypes.add_type("text/plain", suffix)
from facilitator.cli import main
main()
"""
WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => (locks.push(new EventTarget()), locks.at(-1));
"""
# iOS keeps the page's size, and shows only its lower part.
IOS_KEYBOARD = """(height) => {
  const seen = { height, offsetTop: innerHeight - height };
  for (const [name, value] of Object.entries(seen))
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def test_windows_neither_blanks_the_pages_nor_stops_listening(serve, devices):
    server = serve("--players=Ana,Ben", python=(sys.executable, "-c", WINDOWS))
    with socket.create_connection(("127.0.0.1", server.port)) as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # A reset.
    screen = devices.open(server.address, LAPTOP)
    expect(screen.locator(".table")).to_have_css("position", "fixed")


def test_the_table_screen_keeps_itself_awake(search, devices):
    screen = devices.open("about:blank", LAPTOP)
    screen.add_init_script(WAKE_LOCKS)
    screen.goto(search.address)
    expect(screen.locator(".table")).to_be_visible()
    assert screen.evaluate("locks.length") == 1
    screen.evaluate("locks[0].dispatchEvent(new Event('release'))")
    screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert screen.evaluate("locks.length") == 2


def test_pause_and_x_card_stay_above_an_ios_keyboard(search, devices):
    ana = sit(devices.open(search.join_link(), PHONE), "Ana")
    ana.get_by_label("Your words").fill("A pier")
    ana.evaluate(IOS_KEYBOARD, 330)
    check_whole(ana, ".care", ".asking", ".composer")
    ana.evaluate(IOS_KEYBOARD, PHONE["viewport"]["height"])
    ana.get_by_role("button", name="More").click()
    ana.locator(".is-line summary").click()
    ana.get_by_label("What must stay out?").focus()
    ana.evaluate(IOS_KEYBOARD, 330)
    check_whole(ana, ".care", ".is-line .field")
