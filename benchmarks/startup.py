"""From starting the command to its first prompt, against the time of `import openai`.

python -m benchmarks.startup [--runs N]

The runs take turns, and the figure is the median of each turn's ratio. The package is byte-compiled
first, as an installed one is.
"""

import argparse
import compileall
import os
import pty
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import facilitator
from benchmarks.harness import report, seconds
from testkit.process import COMMAND

# The arguments, and something that the first question holds.
STARTS = {"set-up": ((), b"?"), "a new solo game": (("--players", "Ana"), b"Ana,")}
LINE_EDITOR = b"\x1b[?2004h"  # It turns on bracketed paste as it starts.


def to_first_prompt(arguments: tuple[str, ...], prompt: bytes, *, terminal: bool) -> float:
    """In a terminal, until the line editor has also taken over the keyboard."""
    ours, theirs = pty.openpty() if terminal else os.pipe()
    wanted, shown = (prompt, LINE_EDITOR) if terminal else (prompt,), b""
    with TemporaryDirectory() as home:
        own = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home, "TERM": "xterm"}
        start = perf_counter()
        with subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=theirs if terminal else subprocess.PIPE,
            stdout=theirs,
            env=os.environ | own,
        ) as process:
            os.close(theirs)
            while not all(each in shown for each in wanted):
                more = os.read(ours, 65536)
                assert more, f"the command ended after {shown!r}"
                shown += more
            taken = perf_counter() - start
            process.kill()
    os.close(ours)
    return taken


def import_openai() -> float:
    return seconds(lambda: subprocess.run([sys.executable, "-c", "import openai"], check=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11)
    compileall.compile_dir(facilitator.__path__[0], quiet=1)
    ways: dict[str, Callable[[], float]] = {
        f"{name}, {where}": partial(to_first_prompt, *start, terminal=where == "in a terminal")
        for name, start in STARTS.items()
        for where in ("through a pipe", "in a terminal")
    }
    ways["openai"] = import_openai
    _warm_up, *turns = (
        {name: way() for name, way in ways.items()} for _ in range(parser.parse_args().runs + 1)
    )
    typical = {name: median(turn[name] for turn in turns) for name in ways}
    print(f"import openai: {typical.pop('openai'):.2f} s. The aim is half the target.")
    for name, taken in typical.items():
        report(name, median(turn[name] / turn["openai"] for turn in turns), 1, f"{taken:.2f} s")


if __name__ == "__main__":
    main()
