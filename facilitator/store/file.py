"""An open game's file, which a sync folder or a person may replace, rename or delete meanwhile."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from facilitator.errors import UserError
from facilitator.files import replace_whole
from facilitator.store import database
from facilitator.text.catalogue import Note, note

IN_MEMORY = Path(":memory:")


def fingerprint(path: Path) -> tuple[int, ...] | None:
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns


def claim(path: Path) -> Path:
    """A new, empty file: at the path if that is free, or else beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    stem, suffix, folder = path.stem, path.suffix, path.parent
    beside = (folder / f"{stem}-rescued{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        path = next(beside)


class GameFile:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self._connection = path, connection
        self.news: list[Note] = []  # What the table has yet to be told.
        self._watched, self._as_left = False, fingerprint(path)

    def watch(self) -> None:
        self._watched, self._as_left = self.path != IN_MEMORY, fingerprint(self.path)

    def execute(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Once this ends, what was written is in the file at `path`."""
        self.keep_safe()
        before = self._as_left
        try:
            with database.transaction(self._connection):
                yield
        finally:
            now = fingerprint(self.path)
            self._as_left = now if now and before and now[:2] == before[:2] else before
        self.keep_safe()

    def keep_safe(self) -> None:
        """Overwrites nothing: a file of other contents keeps the path, and the game moves."""
        if not self._watched or fingerprint(self.path) == self._as_left:
            return
        pages, was = self._connection.serialize(), self.path
        is_same = was.is_file() and was.stat().st_size == len(pages) and was.read_bytes() == pages
        if not is_same:
            path = claim(was.resolve())
            try:
                replace_whole(path, pages)
            except OSError:
                path.unlink()
                raise
            self.path = was if path == was.resolve() else path
            self.news.append(
                note(f"file.{'back' if self.path == was else 'moved'}", was=was, path=path)
            )
        self._reconnect(pages)

    def _reconnect(self, pages: bytes) -> None:
        """Until the file opens, the game is held in memory, and the next write tries again."""
        database.close(self._connection)
        self._connection, self._as_left = database.in_memory(pages), ()
        self._connection, held = database.connect(self.path), self._connection
        held.close()
        self._connection.execute("BEGIN EXCLUSIVE").execute("COMMIT")  # Takes the lock again.
        self.watch()

    def close(self) -> None:
        with suppress(UserError, OSError, sqlite3.Error):
            self.keep_safe()
        self._watched = False
        database.close(self._connection)
