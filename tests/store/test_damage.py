"""A file that cannot be read is named, with the cause, and left as it is."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from facilitator.errors import UserError
from facilitator.store.game import SavedGame
from facilitator.table.table import Table
from testkit.tables import Bot, make_table

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    bot = Bot(make_table(file=tmp_path_factory.mktemp("games") / "a.game"))
    for _ in range(50):
        bot.step()
    bot.table.game.close()
    return bot.table.game.path.read_bytes(), bot.table.state


@pytest.fixture
def file(tmp_path, sound):
    (tmp_path / "a.game").write_bytes(sound[0])
    return tmp_path / "a.game"


def complaint(file):
    before = file.read_bytes()
    with pytest.raises(UserError) as raised:
        SavedGame.resume(file)
    assert file.read_bytes() == before and str(file) in str(raised.value)
    return str(raised.value)


def alter(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("kept", [1, 15, 100, PAGE, 3 * PAGE + 7, -PAGE, -100, -1])
def test_a_truncated_file(file, kept):
    file.write_bytes(file.read_bytes()[:kept])
    assert "damaged" in complaint(file)


def test_a_file_with_any_page_wiped(file, sound):
    for at in range(0, len(sound[0]), PAGE):
        file.write_bytes(sound[0][:at] + bytes(PAGE) + sound[0][at + PAGE :])
        assert "damaged" in complaint(file)


def test_a_changed_byte_is_either_reported_or_leaves_the_state_right(file, sound):
    pages, state = sound
    dice, reported = Random(1), 0
    # Most of the file is its copy of the rules, which would otherwise take nearly every change.
    used = [at for at in (*range(9 * PAGE), *range(-5 * PAGE, 0)) if pages[at]]
    for at in dice.sample(used, 150):
        changed = bytearray(pages)
        changed[at] ^= 1 << dice.randrange(8)
        file.write_bytes(changed)
        try:
            with closing(SavedGame.resume(file)) as game:
                assert game.state == state
                Table(game).greet(resumed=True)
        except UserError:
            reported += 1
    assert reported


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM rulebook",
        "DELETE FROM turns",
        "DROP TABLE texts",
        "UPDATE turns SET events = 'x'",
        "UPDATE turns SET snapshot = events WHERE snapshot NOT NULL",
    ],
)
def test_a_file_with_parts_missing(file, script):
    alter(file, script)
    assert "damaged" in complaint(file)


def test_a_newer_file(file):
    alter(file, "PRAGMA user_version = 99")
    assert "newer" in complaint(file)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE t (x)",
        "PRAGMA user_version = 1",
        "PRAGMA journal_mode = WAL; CREATE TABLE t (x)",
    ],
)
def test_another_programs_database(tmp_path, script):
    alter(tmp_path / "notes.db", script)
    assert "other program" in complaint(tmp_path / "notes.db")


def test_a_file_that_is_no_database(file):
    file.write_text("Dear diary,\n" * 500)
    assert "not a saved game" in complaint(file)


def test_a_path_that_cannot_be_a_file(tmp_path):
    with pytest.raises(UserError, match="folder"):
        SavedGame.resume(tmp_path)
    with pytest.raises(UserError, match="cannot be opened"):
        SavedGame.resume(tmp_path / ("x" * 300))
