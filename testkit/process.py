"""The real command, in a process of its own."""

import json
import subprocess
import sys
from typing import Any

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
