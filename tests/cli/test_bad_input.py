"""Bad flags, config, files and interruptions get a clear message and lose nothing."""

import os
import re
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from testkit.process import Scripted
from testkit.tables import NAMES, make_table, open_scene
from tests.cli.running import OPENING, PAIR, complaint, replies, run

# Root may write anywhere until it gives that up.
UNPRIVILEGED = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") * (os.geteuid() == 0)


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "games").mkdir()
    table = open_scene(make_table("Ana,Ben", file=tmp_path / "games" / "a.game"))
    table.game.close()
    return table.game.path


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["play", "--playres", "Ana"], "--players"),
        (["--players", "Zoë,ZOE"], "ZOE"),
        (["--players", "Ana,Ben", "--first", "Zed"], "Zed"),
        (["--players", "Ana", "--order", "random"], "alternating"),
        (["--players", "Ana", "--ai-eyes", "5"], "5"),
        (["ritual", "--players", ",".join((*NAMES, "Ned"))], "13"),
        ([], "--players"),
    ],
)
def test_a_bad_flag_is_named_and_makes_no_game(tmp_path, flags, cause):
    assert cause in complaint(*flags, "--game", tmp_path / "a.game")
    assert not (tmp_path / "a.game").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"[table]\nnudge_secs = 3", "table.nudge_secs"),
        (b"[table]\nnudge_seconds = 'soon'", "table.nudge_seconds"),
        (b"[table\n", "line 1"),
        ("[table]".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_config_is_named_with_its_key(tmp_path, text, cause):
    (tmp_path / "my.toml").write_bytes(text)
    said = complaint(*PAIR, "--config", tmp_path / "my.toml")
    assert "my.toml" in said and cause in said


def test_a_config_from_a_windows_editor_works_and_is_found_by_itself(tmp_path):
    (folder := tmp_path / "config" / "facilitator").mkdir(parents=True)
    (folder / "config.toml").write_bytes("\ufeff[table]\r\nlines = ['moths']\r\n".encode())
    assert "moths" in replies(*PAIR, lines=["/limits"])[-1]["say"][0]["text"]


def test_a_damaged_newer_or_foreign_save_is_left_as_it_is(saved):
    def refused_as():
        before = saved.read_bytes()
        said = complaint(*PAIR, "--game", saved)
        assert saved.read_bytes() == before and str(saved) in said
        return said

    sound = saved.read_bytes()
    for pragma, cause in (("user_version = 99", "newer"), ("application_id = 7", "other program")):
        with closing(sqlite3.connect(saved)) as connection:
            connection.execute(f"PRAGMA {pragma}")
        assert cause in refused_as()
    saved.write_bytes(sound[: len(sound) // 2])
    assert "damaged" in refused_as()


@pytest.mark.parametrize("name", ["absent/a.game", "x" * 300])
def test_a_game_that_cannot_be_made_there(tmp_path, name):
    assert "cannot be opened" in complaint(*PAIR, "--game", tmp_path / name)


def test_a_second_process_is_turned_away_and_the_first_plays_on(saved):
    with Scripted("--game", saved) as first:
        first.reply()
        assert "open in another" in complaint("--game", saved)
        first.send("Ana: I leap.")
        assert first.reply()["accepted"]


def size_limit(most):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))


def test_a_line_that_finds_no_room_on_the_disk_is_refused_and_the_rest_are_kept(saved):
    lines = ["Ana: I leap.", f"Ana: /narrate I climb {'and climb ' * 900}", "Ben: /call both"]
    out = replies("--game", saved, lines=lines, preexec_fn=size_limit(saved.stat().st_size))
    assert [each["reason"] for each in out] == [None, None, "not_saved", None]
    assert "full" in out[2]["say"][0]["text"]
    assert replies("--game", saved)[0]["state"] == out[-1]["state"]


def test_a_new_game_that_finds_no_room_can_be_started_again(tmp_path):
    assert "full" in complaint(*PAIR, "--game", tmp_path / "a.game", preexec_fn=size_limit(9000))
    assert replies(*PAIR, "--game", tmp_path / "a.game")[0]["accepted"]


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_save_is_reported_before_anyone_plays(saved, locked):
    before = saved.read_bytes()
    (saved if locked == "file" else saved.parent).chmod(0o555)
    assert "read-only" in complaint("--game", saved, before=UNPRIVILEGED, lines=["Ana: I leap."])
    assert saved.read_bytes() == before


@pytest.mark.parametrize("mode", [0o555, 0o000])
def test_a_new_game_in_a_forbidden_folder(saved, mode):
    saved.parent.chmod(mode)
    said = complaint(*PAIR, "--game", saved.with_name("b.game"), before=UNPRIVILEGED)
    saved.parent.chmod(0o755)
    assert "b.game" in said


@pytest.mark.parametrize("ending", ["ctrl-c", "closed pipe"])
def test_an_interruption_ends_the_game_quietly_and_loses_nothing(tmp_path, ending):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.

    with Scripted(*PAIR, "--game", tmp_path / "a.game", preexec_fn=heed_ctrl_c) as process:
        process.send(*OPENING)
        state = [process.reply() for _ in range(len(OPENING) + 1)][-1]["state"]
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.send("/status")
        assert process.wait(30) >= 0
        assert not re.search("Traceback|Error", process.stderr.read())
    assert replies("--game", tmp_path / "a.game")[0]["state"] == state


def test_input_that_ends_during_set_up_makes_no_game(tmp_path):
    assert run(lines=["Ana and Ben"]).returncode == 0
    assert not list(tmp_path.rglob("*.game"))
