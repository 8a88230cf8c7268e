"""Starting games, and finding them again."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path
from secrets import randbelow

from facilitator.core.base import Name
from facilitator.core.start import Setup, first_state
from facilitator.core.state import Limit
from facilitator.core.terms import Ending, Mode, Order, Rituals
from facilitator.errors import UserError
from facilitator.files import replace_whole
from facilitator.rulebook.book import Rulebook
from facilitator.store.game import SavedGame
from facilitator.text.names import find_name, known_name
from facilitator.text.words import fold

SUFFIX = ".game"
SOLO_EYES = 3


@dataclass(frozen=True)
class Choices:
    """What flags, config and set-up have settled for a new game."""

    mode: Mode = Mode.SEARCH
    players: tuple[Name, ...] = ()
    first: str | None = None
    order: Order = Order.ALTERNATING
    rituals: Rituals = Rituals.STAGED
    ending: Ending = Ending.VEILED
    ai_eyes: int | None = None
    seed: int = field(default_factory=lambda: randbelow(10**9))
    cards: dict[Name, str] = field(default_factory=dict)
    limits: tuple[Limit, ...] = ()
    file: Path | None = None


def checked_setup(choices: Choices, rulebook: Rulebook) -> Setup:
    numbers, players = rulebook.rules.numbers, choices.players
    circle = choices.mode is Mode.CIRCLE
    most = numbers.circle_limit if circle else numbers.max_people
    if len(players) > most:
        raise UserError(f"{len(players)} players are named, and the most that can play is {most}.")
    eyes = SOLO_EYES * (len(players) == 1) if choices.ai_eyes is None else choices.ai_eyes
    if not 0 <= eyes <= numbers.max_ai_eyes:
        raise UserError(f"There can be 0 to {numbers.max_ai_eyes} AI Eyes, not {eyes}.")
    if not circle and len(players) + eyes < 2:
        raise UserError("A Seeker needs an Eye: add a player, or at least one AI Eye.")
    names = (
        f"Old {eye.name}" if find_name(eye.name, players) else eye.name for eye in rulebook.eyes
    )
    return Setup(
        mode=choices.mode,
        seed=choices.seed,
        players=players,
        ai_eyes=() if circle else tuple(names)[:eyes],
        cards=choices.cards,
        first=known_name(choices.first, players) if choices.first else None,
        order=choices.order,
        rituals=choices.rituals,
        ending=choices.ending,
        limits=choices.limits,
    )


@dataclass(frozen=True)
class GamesFolder:
    """The folder where games are kept unless a file is named."""

    folder: Path
    rulebook: Rulebook

    def create(self, choices: Choices) -> SavedGame:
        state = first_state(checked_setup(choices, self.rulebook), self.rulebook.rules)
        return SavedGame.create(choices.file or self._free_path(choices), self.rulebook, state)

    def _free_path(self, choices: Choices) -> Path:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Games cannot be saved in {self.folder}: {error.strerror}.") from error
        stem = re.sub(r"\W+", "-", fold(f"{date.today()} {' '.join(choices.players[:3])}"))
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(self.folder / name for name in names if not (self.folder / name).exists())

    @property
    def _bookmark(self) -> Path:
        return self.folder / "last-played.txt"

    def remember(self, game: SavedGame) -> None:
        """Only a convenience, so a folder that cannot be written stops no game kept elsewhere."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            replace_whole(self._bookmark, bytes(game.path.resolve()))

    def last_played(self) -> Path | None:
        with suppress(OSError, ValueError):
            path = Path(self._bookmark.read_text("utf-8"))
            return path if path.is_file() else None
        return None

    def files(self) -> list[Path]:
        """Saved games, the latest first."""
        found = {
            path.resolve() for path in (*self.folder.glob(f"*{SUFFIX}"), self.last_played()) if path
        }
        return sorted(
            filter(Path.is_file, found), key=lambda path: path.stat().st_mtime, reverse=True
        )
