"""Finding saved games and looking into them, which never changes one."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from facilitator.config import load_config
from facilitator.errors import UserError
from facilitator.rulebook.book import standard_rulebook
from facilitator.store.game import SavedGame
from facilitator.store.reading import NoGameYet, read_copy
from facilitator.table.games_folder import SUFFIX, GamesFolder
from facilitator.table.setup import describe


def opened(path: Path) -> closing[SavedGame]:
    return closing(read_copy(path))


def find_game(named: Path, config: Path | None) -> Path:
    """A file, or else the name of one in the games folder, with or without its suffix."""
    if named.exists():
        return named
    folder = load_config(config).table.games_folder
    for path in (folder / named, folder / f"{named}{SUFFIX}"):
        if path.is_file():
            return path
    raise UserError(f"There is no saved game at {named}. `facilitator games` lists them.")


def entry(path: Path) -> str:
    try:
        played = datetime.fromtimestamp(path.stat().st_mtime)
        with opened(path) as game:
            return f"{played:%Y-%m-%d %H:%M}  {describe(game.state)}\n{'':18}{shown(path)}"
    except NoGameYet as error:
        return f"{'empty':18}{error}"
    except (UserError, OSError) as error:
        return f"{'unreadable':18}{error}"


def shown(path: Path) -> str:
    return shlex.quote(str(path)) if " " in str(path) and path.anchor == "/" else str(path)


def listing(folder: Path) -> Iterator[str]:
    if not (files := GamesFolder(folder, standard_rulebook()).files()):
        yield f"There are no saved games in {folder}."
        return
    yield from map(entry, files)
    yield "\nCarry on with `facilitator --game FILE`, or read one with `facilitator export FILE`."
