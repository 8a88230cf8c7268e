"""The SQLite file of a game: its layout, its lock and what can be wrong with it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from facilitator.errors import UserError
from facilitator.store import records
from facilitator.store.migration import move_labels_to_texts

APPLICATION_ID = int.from_bytes(b"NoGd")
# Each script takes a file from the format before it; their number is the current format.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE rulebook (sources BLOB NOT NULL);
    CREATE TABLE turns (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        events BLOB NOT NULL,
        snapshot BLOB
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
    "ALTER TABLE turns ADD COLUMN speaker TEXT",
)
# What a script cannot do, by the format that it leads to.
REWRITES = {2: move_labels_to_texts}
FORMAT = len(MIGRATIONS)
CAUSES = {
    sqlite3.SQLITE_BUSY: "is open in another facilitator. Close that one first",
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_READONLY: "cannot be written, because it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and may be written",
    sqlite3.SQLITE_IOERR: "could not be read or written. The disk may be full or failing",
    sqlite3.SQLITE_NOTADB: "is not a saved game, or is damaged. It has been left as it is",
}
CACHE_KIB = 256 * 1024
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
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damaged bytes.
        raise UserError(f"{path} {DAMAGED}.") from error
    except OSError as error:
        raise UserError(f"{path} cannot be opened: {error.strerror}.") from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN EXCLUSIVE")
    with connection:
        yield


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a file with nothing in it yet."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    used = application or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if used and application != APPLICATION_ID:
        raise UserError(f"{path} is some other program's database. It has been left as it is.")
    if version > FORMAT:
        raise UserError(
            f"{path} was saved by a newer facilitator (format {version}). Upgrade to open it."
        )
    return int(version)


def check_whole(connection: sqlite3.Connection, path: Path) -> None:
    """Damage is found before play, and not by the line that happens to touch it."""
    sizes = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    (size,) = connection.execute(sizes).fetchone()
    # SQLite pads a cut page with zeros, and takes a file of one byte for an empty one.
    cut = path.is_file() and path.stat().st_size != size
    if cut or connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise UserError(f"{path} {DAMAGED}.")


def columns_after(connection: sqlite3.Connection, scripts: Sequence[str]) -> set[tuple[str, str]]:
    for script in scripts:
        for statement in script.split(";"):
            connection.execute(statement)
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(connection.execute(columns))


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Runs inside the caller's transaction, so a file is never left between formats."""
    with closing(sqlite3.connect(":memory:")) as blank:
        if columns_after(blank, MIGRATIONS) - columns_after(connection, MIGRATIONS[version:]):
            raise sqlite3.DatabaseError("a table or a column is missing")
    if version < FORMAT:
        for rewrite in (REWRITES[step] for step in REWRITES if 0 < version < step):
            try:
                rewrite(connection)
            except records.UNREADABLE as error:
                raise sqlite3.DatabaseError("a turn cannot be read") from error
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def check_writable(path: Path) -> None:
    """SQLite would open it anyway, and then refuse every line."""
    if not path.is_file():
        raise UserError(f"{path} is a folder or a device. A saved game is a file.")
    if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        raise UserError(f"{path} {CAUSES[sqlite3.SQLITE_READONLY]}.")


def connect(path: Path) -> sqlite3.Connection:
    if path.exists():
        check_writable(path)
    connection = sqlite3.connect(path, timeout=0.5, isolation_level=None)
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    try:
        # Only these three together leave no trace of erased text, in the file or its journal.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        # The whole game stays in memory, to be rescued if another program writes over its file.
        connection.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        format_of(connection, path)
        if connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            connection.execute("PRAGMA journal_mode = TRUNCATE")  # This folds the log in.
        check_whole(connection, path)
        connection.execute("PRAGMA journal_mode = TRUNCATE")
        connection.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def in_memory(pages: bytes) -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    if pages:
        connection.deserialize(pages)
    return connection


def close(connection: sqlite3.Connection) -> None:
    """Removes the emptied journal, so that a closed game is one file."""
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA journal_mode = DELETE")
    connection.close()
