"""Streams that are closed, full or interrupted, and files that cannot be written."""

import resource
import signal
from functools import partial
from pathlib import Path

import pytest

from testkit.process import Scripted
from tests.cli.running import OPENING, PAIR, complaint, run

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's devices")


def in_a_shell(redirection, *arguments):
    return run(*arguments, before=("sh", "-c", f'exec "$@" {redirection}', "sh"))


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_closed_input_has_ended(flags):
    done = in_a_shell("<&-", *PAIR, *flags)
    assert done.returncode == 0 and "Ana" in done.stdout


def test_input_that_cannot_be_read_is_named():
    done = in_a_shell("0>/dev/null", *PAIR)
    assert done.returncode == 1 and "Standard input cannot be read" in done.stderr


@pytest.mark.parametrize("command", [PAIR, (*PAIR, "--json"), ("print",), ("games",), ("--help",)])
@pytest.mark.parametrize(("to", "cause"), [(">/dev/full", "No space left"), (">&-", "is closed")])
def test_output_with_nowhere_to_go_is_named(command, to, cause):
    done = in_a_shell(to, *command)
    assert done.returncode == 1 and cause in done.stderr and "Exception" not in done.stderr


@pytest.mark.parametrize("replies", [1, 3, 10, 30])
def test_ctrl_c_in_the_middle_of_piped_lines(replies):
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with Scripted(*PAIR, preexec_fn=interruptible) as process:
        process.send(*["/status"] * 400)
        for _ in range(replies):
            process.reply()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]


def test_a_failed_export_leaves_the_earlier_one(tmp_path):
    (folder := tmp_path / "out").mkdir()
    game, output = tmp_path / "g.game", folder / "story.html"
    run(*PAIR, "--game", game, lines=OPENING)
    output.write_text("The earlier export.")
    output.chmod(0o640)
    small = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (500, 500))
    assert run("export", game, "--output", output, preexec_fn=small).returncode == 1
    assert output.read_text() == "The earlier export." and list(folder.iterdir()) == [output]
    (link := tmp_path / "link.html").symlink_to(output)
    run("export", game, "--output", link)
    assert "A roof" in output.read_text() and output.stat().st_mode & 0o777 == 0o640
    assert "A roof" in run("export", game, "--output", "/dev/stdout").stdout


def test_a_key_in_the_wrong_case_is_explained(tmp_path):
    (tmp_path / "config.toml").write_text("[Table]\nnudge_seconds = 1")
    assert "lower case, as table" in complaint(*PAIR, "--config", tmp_path / "config.toml")
    (pack := tmp_path / "pack").mkdir()
    (pack / "cards.toml").write_text('[[cards]]\nName = "The Lamp"')
    assert "lower case, as name" in complaint(*PAIR, "--pack", pack)
