import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from facilitator.chronicle.export import export
from facilitator.errors import UserError
from facilitator.store.reading import read_copy
from testkit.packs import command
from testkit.tables import Bot, make_circle, make_table, open_scene, play

# Spills its changes into the file, then dies with the transaction open.
CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE texts SET words = 'halfwritten ' || hex(zeroblob(40000))")
os._exit(0)
"""


def files_in(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture
def games(tmp_path):
    folder = tmp_path / "data" / "facilitator"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def saved(games):
    open_scene(make_table("Ana,Zoë", file=games / "wet night.game")).game.close()
    return games / "wet night.game"


def test_a_game_in_play_can_be_exported_and_listed(games):
    table = open_scene(make_table(file=games / "open.game"))
    play(table, "Ana: I whistle.")
    assert "> I whistle." in command("export", games / "open.game").stdout
    assert "Ana, Ben and Cy, at scene 1" in command("games").stdout
    assert "another facilitator" in command("--game", games / "open.game").stderr
    play(table, "Ana: I wait.")
    table.game.close()


def test_reading_changes_nothing_and_needs_no_right_to_write(saved, games):
    saved.chmod(0o444)
    games.chmod(0o555)
    before = files_in(games)
    assert command("export", "wet night").stdout.startswith("# The Name of God")
    assert "Zoë" in command("games").stdout
    assert files_in(games) == before
    games.chmod(0o755)


def test_a_line_that_a_crash_cut_short_is_left_out(saved, games):
    subprocess.run([sys.executable, "-c", CRASH, saved], check=True)
    before = files_in(games)
    assert b"halfwritten" in saved.read_bytes() and len(before) == 2
    with closing(read_copy(saved)) as game:
        story = export(game, "markdown")
    assert "A busker tunes" in story and "halfwritten" not in story
    assert files_in(games) == before


def test_a_game_is_read_whole_while_lines_are_being_saved(saved):
    arguments = [sys.executable, "-m", "facilitator", "--game", saved, "--json"]
    script = saved.with_name("lines.txt")
    script.write_text("".join(f"Ana: I count {n} steps.\n" for n in range(200)))
    seen = set()
    with (
        script.open() as lines,
        subprocess.Popen(arguments, stdin=lines, stdout=subprocess.DEVNULL) as writer,
    ):
        while writer.poll() is None:
            with closing(read_copy(saved)) as game:
                beats = json.loads(export(game, "json"))["scenes"][0]["beats"]
            told = [beat["text"] for beat in beats]
            assert told == [f"I count {n} steps." for n in range(len(told))]
            seen.add(len(told))
    assert writer.returncode == 0 and max(seen) > 0


def test_damaged_files_do_not_stop_the_list(saved, games):
    Bot(make_circle("Dee", file=games / "circle.game")).finish().game.close()
    (games / "empty.game").touch()
    (games / "text.game").write_text("Not a game.")
    (games / "short.game").write_bytes(saved.read_bytes()[:9000])
    with closing(sqlite3.connect(games / "other.game")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with closing(sqlite3.connect(shutil.copy(saved, games / "newer.game"))) as newer:
        newer.execute("PRAGMA user_version = 99")
    listed = command("games")
    assert listed.returncode == 0 and listed.stdout.count("unreadable") == 4  # Not the empty one.
    for words in ("Ana and Zoë", "circle of Dee", "other program", "newer facilitator", "damaged"):
        assert words in listed.stdout


@pytest.mark.parametrize("seed", range(3))
def test_random_damage_is_named_or_survived(saved, seed):
    dice, whole, refused = Random(seed), saved.read_bytes(), 0
    used = [index for index, byte in enumerate(whole[:40_000]) if byte]
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[dice.choice(used)] = dice.randrange(256)
        saved.write_bytes(damaged)
        try:
            with closing(read_copy(saved)) as game:
                export(game, "html")
        except UserError as error:
            refused += str(saved) in str(error)
    assert refused


def test_output_takes_its_format_from_its_name_and_spares_saved_games(saved, tmp_path):
    assert command("export", saved, "--output", tmp_path / "story.HTML").returncode == 0
    assert (tmp_path / "story.HTML").read_text("utf-8").startswith("<!doctype html>")
    before = saved.read_bytes()
    for arguments, cause in [
        ((saved, "--output", saved), "is a saved game"),
        ((saved, "--output", tmp_path / "no" / "story.md"), "cannot be written"),
        ((tmp_path / "missing.game",), "no saved game"),
        ((tmp_path,), "not a saved game"),
    ]:
        refused = command("export", *arguments)
        assert refused.returncode == 1 and cause in refused.stderr
    assert saved.read_bytes() == before


def test_an_empty_shelf_is_not_created(tmp_path):
    assert "no saved games" in command("games").stdout
    assert not (tmp_path / "data").exists()
