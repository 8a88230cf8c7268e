"""Every open page, and what each may be shown."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from facilitator.table.lobby import set_up_form
from facilitator.table.messages import Update
from facilitator.table.room import Room
from facilitator.table.views.seat import care_controls
from facilitator.web.feed import Feed
from facilitator.web.network import Addresses
from facilitator.web.tokens import Keyring, matches

INDICATOR_SECONDS = 0.15
IDS_KEPT = 500


@dataclass(eq=False)
class Page:
    """One browser tab: the table screen, or a phone that came by the room's link."""

    token: str
    is_screen: bool
    claim: tuple[str, str] | None = None  # A seat and its token, checked at every use.
    looks_at: str | None = None  # Whose moves the table screen has open.
    replies: list[dict[str, Any]] = field(default_factory=list)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(
        self, room: Room, keyring: Keyring, addresses: Addresses, *, screen_speaks: bool
    ) -> None:
        self.room, self.keyring, self.addresses = room, keyring, addresses
        self.pages: set[Page] = set()  # Those that have said hello.
        self.phones = 0  # Open sockets, whether they have or not.
        self.played: deque[tuple[str | None, str]] = deque(maxlen=IDS_KEPT)
        self._screen_speaks = screen_speaks
        self._feed: Feed | None = None
        self._board: dict[str, Any] | None = None
        room.subscribe(self._hear)

    def admits(self, token: str) -> bool:
        """Whether a link is good for the game that is open now."""
        return self.keyring.is_screen(token) or matches(token, self.keyring.game.room)

    def join_links(self) -> list[str]:
        return self.addresses.links(f"/join/{self.keyring.game.room}")

    def feed_for(self, page: Page) -> Feed | None:
        is_open = self._feed and self._feed.view is self.room.view
        return self._feed if is_open and self.admits(page.token) else None

    def seat_of(self, page: Page) -> str | None:
        """Someone who plays alone does so on the table screen, until they take up a phone."""
        if not (feed := self.feed_for(page)):
            return None
        names = feed.view.names
        if page.is_screen:
            return names[0] if len(names) == 1 and names[0] not in self.keyring.game.seats else None
        if page.claim and page.claim[0] in names and self.keyring.holds(*page.claim):
            return page.claim[0]
        return None

    def changed(self) -> None:
        """Pages are only woken. Each works out what it lacks when it is ready to take it."""
        # A phone that sleeps still holds its seat, and finds its help there when it wakes.
        self.room.on_phones = self._connected() | set(self.keyring.game.seats)
        self._board = None
        for page in self.pages:
            page.stale.set()

    def _connected(self) -> set[str]:
        return set(filter(None, map(self.seat_of, self.pages)))

    def view(self, page: Page) -> dict[str, object]:
        """In parts, so that only those that have changed need be sent."""
        feed, seat = self.feed_for(page), self.seat_of(page)
        return {
            "screen": self._screen(feed) if page.is_screen else None,
            "indicators": self._indicators() if page.is_screen else self._thinking() * bool(feed),
            "notice": feed and feed.notice,
            "refusal": feed.refusal if feed and page.is_screen else "",
            "board": feed and self._public(feed),
            "moves": feed and self._moves(feed, page.looks_at),
            "seatView": feed.view.seat(seat).page | {"aside": feed.aside(seat)}
            if feed and seat
            else None,
        }

    def _moves(self, feed: Feed, name: str | None) -> dict[str, Any] | None:
        """Never those of a seat that a phone holds, whose ideas are its own."""
        is_free = name in feed.view.names and name not in self.keyring.game.seats
        return feed.view.seat(name).page if name and is_free else None

    async def watch_indicators(self) -> None:
        """Nothing announces a change in them."""
        shown, thinking = list[str](), list[str]()
        while True:
            await asyncio.sleep(INDICATOR_SECONDS)
            for_screen = shown != (shown := self._indicators())
            for_all = thinking != (thinking := self._thinking())
            for page in self.pages:
                if for_all or (for_screen and page.is_screen):
                    page.stale.set()

    def _thinking(self) -> list[str]:
        """For phones, and without the spinner, whose every turn would be a message to each."""
        return [self.room.thinking] if self.room.thinking else []

    def _indicators(self) -> list[str]:
        """Any lines after the first are the terminal's large lettering."""
        return [text.partition("\n")[0] for text in self.room.indicators.values() if text]

    def _screen(self, feed: Feed | None) -> dict[str, object]:
        return {
            "form": set_up_form(self.room),
            "care": care_controls(),
            "links": self.join_links() if feed else [],
            "shared": bool(self.addresses.shared),
            "speaks": self._screen_speaks,
        }

    def _public(self, feed: Feed) -> dict[str, Any]:
        if self._board is None:
            taken = {name: name in self._connected() for name in self.keyring.game.seats}
            self._board = feed.view.board(feed.prompt, taken)
        return self._board

    def _hear(self, update: Update) -> None:
        if view := self.room.view:
            if not self._feed or self._feed.view is not view:
                self.keyring.open(view.identity)
                self._feed = Feed(view)
            for unjoined in set(self.keyring.game.seats) - set(view.names):
                self.keyring.free(unjoined)
            self._feed.hear(update)
        self.changed()
