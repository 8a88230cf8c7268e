"""Seeded games of every kind, with undo and X-cards: all must end, and replay to the same state.

python -m benchmarks.seeded_games [--games N]
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness import report
from testkit.seeded_games import play_and_replay

RETYPED_EVERY = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games, counts, faults = parser.parse_args().games, Counter[str](), 0
    for seed in range(games):
        with TemporaryDirectory() as folder:
            retype = Random(-seed).randrange(RETYPED_EVERY) == 0
            try:
                counts += play_and_replay(seed, Path(folder, "a.game"), retype=retype)
            except Exception as error:
                faults += 1
                print(f"seed {seed}: {error!r}", flush=True)
            counts["retyped"] += retype
        if (seed + 1) % 100 == 0:
            print(f"{seed + 1} games so far, {faults} with a fault", file=sys.stderr)
    print(f"{games:,} games, {counts['lines']:,} lines, {counts['undo']:,} undos,", end=" ")
    print(f"{counts['x']:,} X-cards; {counts['retyped']} games were also typed in again.")
    report("games that did not end or replay", faults, 0)


if __name__ == "__main__":
    main()
