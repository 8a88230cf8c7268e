"""Synthetic players who play the real program through the virtual room."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from facilitator.voice.audio.samples import RATE
from testkit.voice.synthetic import reverberate, say, silence
from testkit.voice.virtual_room import VirtualRoom

AUDIBLE = 0.01


class Players:
    """Runs `facilitator ARGUMENTS --voice --json`. They wait for quiet, as people would."""

    def __init__(self, room: VirtualRoom, arguments: Iterable[object], config: Path) -> None:
        self._room = room
        command = [sys.executable, "-m", "facilitator", *map(str, arguments), "--voice", "--json"]
        self.program = subprocess.Popen(
            [*command, "--config", str(config)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=room.environment,
        )
        self.replies: queue.Queue[dict[str, Any]] = queue.Queue()
        self.log: list[dict[str, Any]] = []
        self._last_sound = 0.0
        self._takes = Counter[str]()
        threading.Thread(target=self._read, daemon=True).start()
        self._open_ears()

    def _open_ears(self) -> None:
        record = ["parec", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        self._ears = subprocess.Popen(
            [*record, "--latency-msec=50"], stdout=subprocess.PIPE, env=self._room.environment
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def listen_again(self) -> None:
        """After the room has been unplugged."""
        self._ears.wait()
        self._open_ears()

    def __enter__(self) -> "Players":
        if not self.reply(120):
            self.__exit__()
            raise TimeoutError("The program did not start.")
        return self

    def __exit__(self, *_: object) -> None:
        for process in (self.program, self._ears):
            process.terminate()
            process.wait()
        if self.program.stdin:
            self.program.stdin.close()

    @property
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = self.log[-1]["state"]
        return state

    def _read(self) -> None:
        assert self.program.stdout
        with self.program.stdout as lines:
            for line in lines:
                self.log.append(json.loads(line) | {"at": time.monotonic()})
                self.replies.put(self.log[-1])

    def _listen(self) -> None:
        assert self._ears.stdout
        with self._ears.stdout as sound:
            while block := sound.read(RATE // 20 * 4):
                if np.abs(np.frombuffer(block, np.float32)).max() > AUDIBLE:
                    self._last_sound = time.monotonic()

    def reply(self, patience: float) -> dict[str, Any] | None:
        try:
            return self.replies.get(timeout=patience)
        except queue.Empty:
            return None

    def wait_for_words(self, words: str, patience: float = 60) -> None:
        while reply := self.reply(patience):
            if any(words in each["text"] for each in reply["say"]):
                return
        raise TimeoutError(f"It never said {words!r}: {self.log[-3:]}")

    def type(self, line: str) -> None:
        assert self.program.stdin
        self.program.stdin.write(f"{line}\n".encode())
        self.program.stdin.flush()

    def wait_for_sound(self, patience: float = 20) -> bool:
        began = time.monotonic()
        while self._last_sound < began and time.monotonic() < began + patience:
            time.sleep(0.02)
        return self._last_sound >= began

    def wait_for_quiet(self, seconds: float = 2.0) -> None:
        while time.monotonic() < self._last_sound + seconds:
            time.sleep(0.02)

    def speak(self, text: str, voice: str) -> None:
        """A line sounds the same in every run, and differs each time that it is said in one."""
        self._takes[text] += 1
        dry = np.concatenate([silence(0.1), say(text, voice, self._takes[text]), silence(0.3)])
        self._room.play(reverberate(dry, np.random.default_rng(self._takes[text])))

    def take_turn(self, text: str, voice: str, patience: float = 30) -> dict[str, Any] | None:
        """Speaks, and hears the facilitator out. Gives its reply, if there was one."""
        self.speak(text, voice)
        if (reply := self.reply(patience)) and reply["say"]:
            self.wait_for_sound()
            self.wait_for_quiet()
        return reply
