"""The SQLite file of a game: its layout, its lock and what can be wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from facilitator.errors import UserError

APPLICATION_ID = int.from_bytes(b"NoGd")
# Each script takes a file from the format before it; their number is the current format.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE rulebook (sources BLOB NOT NULL);
    CREATE TABLE turns (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        events TEXT NOT NULL,
        snapshot TEXT
    );
    CREATE TABLE texts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        speaker TEXT NOT NULL,
        kind TEXT NOT NULL,
        words TEXT NOT NULL,
        scene INTEGER NOT NULL,
        generated INTEGER NOT NULL,
        source TEXT NOT NULL,
        about TEXT NOT NULL,
        turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
        struck_in INTEGER REFERENCES turns ON DELETE SET NULL
    );
    CREATE INDEX texts_by_turn ON texts (turn);
    CREATE INDEX texts_by_striking ON texts (struck_in) WHERE struck_in IS NOT NULL;
    CREATE TABLE drawn (source TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE tallies (name TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID
    """,
)
FORMAT = len(MIGRATIONS)
CAUSES = {
    sqlite3.SQLITE_BUSY: "is open in another facilitator. Close that one first",
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_READONLY: "cannot be written, because it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and may be written",
    sqlite3.SQLITE_IOERR: "could not be read or written. The disk may be full or failing",
    sqlite3.SQLITE_NOTADB: "is not a saved game, or is damaged. It has been left as it is",
}
DAMAGED = "is damaged. It has been left as it is"


class OpenElsewhere(UserError):
    pass


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        kind = OpenElsewhere if code == sqlite3.SQLITE_BUSY else UserError
        raise kind(f"{path} {CAUSES.get(code, f'{DAMAGED} ({error})')}.") from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN EXCLUSIVE")
    with connection:
        yield


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it yet."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if (
        application != APPLICATION_ID
        and connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise UserError(f"{path} is some other program's database. It has been left as it is.")
    if version > FORMAT:
        raise UserError(
            f"{path} was saved by a newer facilitator (format {version}). Upgrade to open it."
        )
    return int(version)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Runs inside the caller's transaction, so a file is never left between formats."""
    for script in MIGRATIONS[version:]:
        for statement in script.split(";"):
            connection.execute(statement)
    if version < FORMAT:
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0.5, isolation_level=None)
    try:
        # Only these three together leave no trace of erased text, in the file or its journal.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        format_of(connection, path)
        connection.execute("PRAGMA journal_mode = TRUNCATE")
        connection.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection
