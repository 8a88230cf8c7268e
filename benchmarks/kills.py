"""SIGKILL at random moments: no acknowledged line may be lost, and every file must open.

python -m benchmarks.kills [--kills N]

Before each run, a copy of the file is opened and played on, which gives the lines to send and
the game that each must leave. The next run resumes whatever the kill left behind. Each run is
the real command, forked once its imports are done.
"""

import argparse

from benchmarks.harness import report
from testkit.kills import kill_often
from testkit.process import Forked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    kills = parser.parse_args().kills
    counts = kill_often(kills, start=Forked)
    print(f"{kills} kills, {counts['torn']} of them in the middle of a write; every file opened.")
    report(
        "kills that lost a line", counts["lost"], 0, f"of {counts['lines']:,} lines acknowledged"
    )


if __name__ == "__main__":
    main()
