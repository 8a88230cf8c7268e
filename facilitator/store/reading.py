"""Reading a saved game without its lock, and without changing a byte of it."""

import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from facilitator.errors import UserError
from facilitator.store import database
from facilitator.store.game import SavedGame

SQLITE_HEADER = b"SQLite format 3\0"
JOURNAL, LOG = "-journal", "-wal"
MODE_AT, LOGGED = 18, b"\x02"  # In the header: whether some tool has switched the file to WAL.
ATTEMPTS, PAUSE_SECONDS = 200, 0.01
SOUNDNESS = """SELECT page_count * page_size, quick_check
    FROM pragma_page_count, pragma_page_size, pragma_quick_check(1)"""


class NoGameYet(UserError):
    pass


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def companion(pages: bytes) -> str:
    return LOG if pages[MODE_AT : MODE_AT + 1] == LOGGED else JOURNAL


def on_disk(path: Path) -> tuple[bytes, bytes]:
    pages = path.read_bytes()
    try:
        return pages, Path(f"{path}{companion(pages)}").read_bytes()
    except FileNotFoundError:
        return pages, b""


def at_one_moment(path: Path) -> tuple[bytes, bytes]:
    """A file and its journal, read alike twice running, are what a crash just then would leave."""
    for _ in range(ATTEMPTS):
        if (found := on_disk(path)) == on_disk(path):
            return found
        time.sleep(PAUSE_SECONDS)
    raise UserError(f"{path} keeps changing. Try again when the table is quiet.")


def settled(pages: bytes, journal: bytes) -> bytes:
    """SQLite takes back a half-written line, or folds in a log, only in a file on disk."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        copy.write_bytes(pages)
        Path(f"{copy}{companion(pages)}").write_bytes(journal)
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        return copy.read_bytes()


def committed_pages(path: Path) -> bytes:
    try:
        if not path.exists():
            raise UserError(f"There is no saved game at {path}.")
        if path.is_file() and not path.stat().st_size:
            return b""
        if not is_database(path):
            raise UserError(f"{path} {database.CAUSES[sqlite3.SQLITE_NOTADB]}.")
        pages, journal = at_one_moment(path.resolve())
        return settled(pages, journal) if journal or companion(pages) == LOG else pages
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error


def check(connection: sqlite3.Connection, path: Path, size: int) -> None:
    if not (version := database.format_of(connection, path)):
        raise NoGameYet(f"{path} holds no game yet.")
    if connection.execute(SOUNDNESS).fetchone() != (size, "ok"):
        raise UserError(f"{path} {database.DAMAGED}.")
    database.migrate(connection, version)


def read_copy(path: Path) -> SavedGame:
    """A copy in memory, as of the last whole line.

    Not for a game that this same process has open: on POSIX, closing any handle on a file gives
    up the process's lock on it.
    """
    with ExitStack() as on_failure, database.explained(path):
        connection = database.in_memory(pages := committed_pages(path))
        on_failure.callback(connection.close)
        check(connection, path, len(pages))
        game = SavedGame(path, connection)
        on_failure.pop_all()
        return game
