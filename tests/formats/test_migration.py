"""Format 1 held some of the table's words in its events. labels.game has one of each kind."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from facilitator.chronicle.export import export
from facilitator.core.game import fold
from facilitator.store.game import SavedGame
from facilitator.store.reading import read_copy
from facilitator.table.table import Table
from testkit.erasures import shown, stored
from testkit.tables import Bot, play, said

FOLDER = Path(__file__).parent / "1"
SAID = [
    "wellthing",
    "drumming",
    "marta",
    "spiders",
    "hairbrush",
    "humming",
    "hungry dark",
    "itching",
    "marrow",
    "lastline",
]
# With no cache, each changed page goes straight to the file, so the kill leaves it half written.
KILLED_PART_WAY = """
import os, signal, sys
from pathlib import Path
from facilitator.store import database, migration
from facilitator.store.game import SavedGame
database.CACHE_KIB, rewritten = 1, migration.Rewriter.rewritten
def rewrite(self, turn, events):
    if turn == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
    return rewritten(self, turn, events)
migration.Rewriter.rewritten = rewrite
SavedGame.resume(Path(sys.argv[1]))
"""


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(FOLDER / "labels.game", tmp_path))


def is_whole(game):
    as_released = json.loads((FOLDER / "labels.json").read_text("utf-8"))
    return json.loads(export(game, "json")) == as_released and fold(*game.history()) == game.state


def test_it_exports_as_it_did_and_reading_leaves_it_as_it_is(file):
    with closing(read_copy(file)) as game:
        assert is_whole(game)
    assert file.read_bytes() == (FOLDER / "labels.game").read_bytes()


@pytest.mark.parametrize("turn", [2, 12, 24])
def test_a_kill_in_mid_migration_loses_nothing(file, turn):
    killed = subprocess.run([sys.executable, "-c", KILLED_PART_WAY, file, str(turn)], check=False)
    assert killed.returncode == -signal.SIGKILL and Path(f"{file}-journal").stat().st_size
    for opening in (read_copy, SavedGame.resume):
        with closing(opening(file)) as game:
            assert is_whole(game)


def test_its_old_words_are_erased_in_the_order_in_which_they_were_said(file):
    with closing(SavedGame.resume(file)) as game:
        table = Table(game)
        for count in reversed(range(len(SAID))):
            while SAID[count].encode() in stored(file):
                assert "is gone" in said(play(table, "/x"))
            assert [each for each in SAID if each.encode() in stored(file)] == SAID[:count]
            assert SAID[count] not in shown(table)
        assert Bot(table).finish().state.sheet.number == 2


def test_undo_says_whose_an_old_move_was(file):
    with closing(SavedGame.resume(file)) as game:
        assert "Ben's roll" in said(play(Table(game), "/undo", "/undo"))
