"""Saved games that another program has had its hands on."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.cli.running import OPENING, PAIR, run


@pytest.fixture
def file(tmp_path):
    run(*PAIR, "--game", tmp_path / "g.game", lines=OPENING)
    return tmp_path / "g.game"


def everything_shown(file):
    runs = [run("export", file), run("--game", file, lines=["/recap", "/x", "/recap"])]
    assert [each.returncode for each in runs] == [0, 0]
    return [each.stdout for each in runs]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE texts SET words = CAST(words AS BLOB), speaker = CAST(speaker AS BLOB)",
        "UPDATE texts SET words = words || char(27) || '[2J', speaker = char(155) || speaker",
        "UPDATE texts SET words = CAST(words || x'ff1b' AS BLOB)",
        "PRAGMA journal_mode = WAL",
    ],
)
def test_it_exports_and_plays_on_as_plain_text(file, change):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(change)
    for text in everything_shown(file):
        assert "A roof" in text and not {"\x1b", "\x9b"} & set(text)


def test_what_is_still_in_a_write_ahead_log_counts(file, tmp_path):
    (left := tmp_path / "left").mkdir()
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("UPDATE texts SET words = ? WHERE id = 1", ["A pier." + " Rain." * 900])
        for part in tmp_path.glob("g.game*"):
            shutil.copy(part, left)
    assert all("A pier" in text for text in everything_shown(left / "g.game"))
    assert not (left / "g.game-wal").exists()
