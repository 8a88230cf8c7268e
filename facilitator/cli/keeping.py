"""The commands for after and between games. Each imports what it needs only when it is run."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument

from facilitator.chronicle import Format, Printable
from facilitator.cli import options as o
from facilitator.cli import packs
from facilitator.config import load_config
from facilitator.errors import UserError
from facilitator.files import replace_whole
from facilitator.rulebook.packs import read_packs
from facilitator.safety.limits import topics_in

SUFFIXES: dict[str, Format] = {".html": "html", ".htm": "html", ".json": "json"}
Output = Annotated[Path | None, o.takes("FILE", "Default: standard output.")]


def deliver(text: str, output: Path | None) -> None:
    from facilitator.store.reading import is_database

    if output is None:
        sys.stdout.write(text)
        return
    try:
        if is_database(output):
            raise UserError(f"{output} is a saved game or a database. Name another file to write.")
        replace_whole(output, text.encode())
    except OSError as error:
        raise UserError(f"{output} cannot be written: {error.strerror}.") from error


def export(
    game: Annotated[Path, Argument(metavar="GAME", help="A file, or a name from `games`.")],
    format: Annotated[Format | None, o.choice("Default: by --output, else markdown.")] = None,
    fetish: Annotated[
        str | None, o.takes("NAME", "Follow one Fetish, by its card or its player.")
    ] = None,
    output: Output = None,
    config: o.ConfigFile = None,
) -> None:
    """Write a game's story, finished or not."""
    from facilitator.chronicle import export as chronicle
    from facilitator.cli.saved import find_game, opened

    format = format or SUFFIXES.get(output.suffix.lower() if output else "", "markdown")
    with opened(find_game(game, config)) as saved:
        deliver(chronicle.export(saved, format, fetish), output)


def games(config: o.ConfigFile = None) -> None:
    """List the saved games, the latest first."""
    from facilitator.cli.saved import listing

    for line in listing(load_config(config).table.games_folder):
        print(line, flush=True)


def printables(
    only: Annotated[
        Printable | None, Argument(case_sensitive=False, help="Default: all three.")
    ] = None,
    pack: Annotated[list[Path] | None, o.takes("FOLDER", "Add a pack.")] = None,
    output: Output = None,
    config: o.ConfigFile = None,
) -> None:
    """Write cards, a rules aid and a ritual sheet to print."""
    from facilitator.chronicle.printables import printables

    table = load_config(config).table
    banned = topics_in(", ".join((*table.lines, *table.veils)))
    rulebook = packs.load_rulebook([*table.packs, *(pack or ())])
    deliver(printables(rulebook, only, banned), output)


def new_pack(folder: Annotated[Path, Argument(metavar="FOLDER")]) -> None:
    """Start a pack of your own cards, rows, moves and phrases."""
    print(*packs.start_pack(folder), sep="\n")
    print("Change or delete these, then run `facilitator check-pack` on the folder.")


def check_pack(folders: Annotated[list[Path], Argument(metavar="FOLDER...")]) -> None:
    """Check a pack, or several that are to be played together."""
    documents = read_packs(folders)
    packs.checked(documents)
    print(f"No faults. Entries: {packs.contents(documents)}.")


COMMANDS: dict[str, Callable[..., None]] = {
    "export": export,
    "games": games,
    "print": printables,
    "new-pack": new_pack,
    "check-pack": check_pack,
}
