"""The real command in a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
COLOUR = re.compile(r"\x1b\[[0-9;]*(3[0-8]|4[0-8])[0-9;]*m")
UP, CTRL_D = "\x1b[A", "\x04"


class Keyboard:
    def __init__(self, folder, *flags, **variables):
        self.screen, child = pty.openpty()
        environment = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"} | variables
        self.process = subprocess.Popen(
            [sys.executable, "-m", "facilitator", *flags, "--game", str(folder / "a.game")],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | environment,
        )
        os.close(child)
        self.raw = ""

    def until(self, wanted, keys=""):
        """Types, and gives what is drawn from then until `wanted` appears."""
        os.write(self.screen, keys.encode())
        seen = b""
        while wanted not in (text := ESCAPES.sub("", seen.decode(errors="ignore"))):
            assert select.select([self.screen], [], [], 60)[0], f"no {wanted!r} in {text!r}"
            seen += (chunk := os.read(self.screen, 65536))
            if b"\x1b[6n" in chunk:
                os.write(self.screen, b"\x1b[1;1R")
        self.raw += seen.decode(errors="ignore")
        return text


@pytest.fixture
def start(tmp_path):
    started = []

    def start(**variables):
        started.append(Keyboard(tmp_path, "--players", "Ana,Ben,Cy", "--first", "Ana", **variables))
        return started[-1]

    yield start
    for keyboard in started:
        keyboard.process.kill()
        keyboard.process.wait()
        os.close(keyboard.screen)


def test_the_prompt_follows_whoever_is_asked_and_tab_changes_speaker(start):
    keyboard = start()
    welcome = keyboard.until("Ana>").partition("Ana>")[0]
    assert max(map(len, welcome.splitlines())) < 80 and COLOUR.search(keyboard.raw)
    keyboard.until("missing people, bizarre, danger · waiting for Ben, Cy", "A roof.\r")
    keyboard.until("Cy>", "\t")
    keyboard.until("missing people, danger", "The rain falls upwards.\r")
    keyboard.until("Saved in", CTRL_D)
    assert keyboard.process.wait(60) == 0


def test_no_color_is_obeyed(start):
    keyboard = start(NO_COLOR="1")
    keyboard.until("Seeker Ana")
    assert not COLOUR.search(keyboard.raw)


def test_tab_completes_a_legal_phrase(start):
    keyboard = start()
    keyboard.until("Ana>")
    keyboard.until("turn is it?", "whose\t")


def test_the_x_card_wipes_the_screen_the_scrollback_and_the_history(start):
    keyboard = start()
    keyboard.until("Ana>")
    keyboard.until("Ben>", "A roof.\r")
    keyboard.until("Cy>", "A man covered in centipedes.\r")
    keyboard.until("Ben>", "x-card\r")
    keyboard.until("zzz", UP * 3 + "zzz")
    assert "centipedes" not in keyboard.raw.rpartition("\x1b[3J")[2]
    assert "centipedes" in keyboard.raw.rpartition("\x1b[3J")[0]
