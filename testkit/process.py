"""The real command, in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import traceback
from typing import Any

from facilitator.cli import main

COMMAND = (sys.executable, "-m", "facilitator")


class Scripted(subprocess.Popen[str]):
    """The real command with --json, driven a line at a time."""

    def __init__(self, *arguments: object, **options: Any) -> None:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        super().__init__(
            [*COMMAND, *map(str, arguments), "--json"], encoding="utf-8", **pipes | options
        )

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.stdin, flush=True)

    def reply(self) -> dict[str, Any]:
        assert self.stdout and self.stderr
        line = self.stdout.readline()
        assert line, f"the command ended: {self.stderr.read()}"
        return dict(json.loads(line))


class Forked:
    """As `Scripted`, but forked from this process, so that no time goes on imports."""

    def __init__(self, *arguments: object) -> None:
        (their_input, ours), (self._output, their_output) = os.pipe(), os.pipe()
        if not (pid := os.fork()):
            try:
                os.dup2(their_input, 0)
                os.dup2(their_output, 1)
                # The old streams remember whether they were files.
                sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
                sys.argv = ["facilitator", *map(str, arguments), "--json"]
                main()
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        os.close(their_input)
        os.close(their_output)
        self._pid, self._stdin = pid, os.fdopen(ours, "w", encoding="utf-8")
        self._stdout = os.fdopen(self._output, encoding="utf-8")

    def __enter__(self) -> "Forked":
        return self

    def __exit__(self, *_: object) -> None:
        self._stdin.close()
        self._stdout.close()

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._stdin, flush=True)

    def reply(self) -> dict[str, Any]:
        return dict(json.loads(self._stdout.readline()))

    def kill(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)

    def communicate(self) -> tuple[str, None]:
        return self._stdout.read(), None
