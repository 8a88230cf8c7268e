"""The secrets in the links and on the phones, kept beside the games to outlive a restart."""

from contextlib import suppress
from pathlib import Path
from secrets import compare_digest, token_urlsafe

from pydantic import BaseModel, Field

from facilitator.files import replace_whole

FILE = "screen-tokens.json"
TOKEN_BYTES = 16
GAMES_KEPT = 100


def new_token() -> str:
    return token_urlsafe(TOKEN_BYTES)


def matches(offered: str, token: str) -> bool:
    return compare_digest(offered.encode(errors="replace"), token.encode())


class GameTokens(BaseModel):
    room: str = Field(default_factory=new_token)
    seats: dict[str, str] = Field(default_factory=dict)  # Those that a phone has taken.


class Stored(BaseModel):
    screen: str = Field(default_factory=new_token)
    games: dict[str, GameTokens] = Field(default_factory=dict)


class Keyring:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._stored = Stored()
        self._open_key = ""
        self.game = GameTokens()
        self.warnings: list[str] = []
        self._reload()
        self.screen = self._stored.screen
        self._save()

    def open(self, identity: str) -> None:
        self._open_key = identity
        self._reload()
        self.game = self._stored.games.get(self._open_key) or GameTokens()
        self._save()

    def is_screen(self, token: str) -> bool:
        return matches(token, self.screen)

    def is_room(self, token: str) -> bool:
        """For any known game, so that its phones can wait while the table resumes it."""
        return any(matches(token, each.room) for each in self._stored.games.values())

    def holds(self, seat: str, token: str) -> bool:
        return seat in self.game.seats and matches(token, self.game.seats[seat])

    def claim(self, seat: str) -> str:
        self.game.seats[seat] = new_token()
        self._save()
        return self.game.seats[seat]

    def free(self, seat: str) -> None:
        self.game.seats.pop(seat, None)
        self._save()

    def _reload(self) -> None:
        """Another server may share the folder. A damaged file costs only a new scan of the code."""
        with suppress(OSError, ValueError):
            self._stored = Stored.model_validate_json(self._path.read_bytes())

    def _save(self) -> None:
        self._reload()
        games = [each for each in self._stored.games.items() if each[0] != self._open_key]
        games += [(self._open_key, self.game)] if self._open_key else []
        self._stored = Stored(screen=self.screen, games=dict(games[-GAMES_KEPT:]))
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_whole(self._path, self._stored.model_dump_json().encode(), mode=0o600)
        except OSError as error:
            cause = f"{self._path} cannot be written ({error.strerror})"
            self.warnings = [f"{cause}, so links and seats will not outlast a restart."]
