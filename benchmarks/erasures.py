"""X-cards on marked words in every slot of every command: none may leave a trace.

python -m benchmarks.erasures [--erasures N]

After each, the file, its journal, the exports, the views and what is said next are searched.
"""

import argparse
from collections import Counter
from itertools import count

from benchmarks.harness import report
from testkit.erasures import erase_through_a_game

MOST_A_GAME = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--erasures", type=int, default=5000)
    wanted, counts, seeds = parser.parse_args().erasures, Counter[str](), count()
    while counts["erasures"] < wanted:
        counts += erase_through_a_game(next(seeds), min(MOST_A_GAME, wanted - counts["erasures"]))
    print(*(f"{name} {n}" for name, n in sorted(counts.items()) if name.startswith("/")), sep=", ")
    report("erasures that left a trace", counts["traces"], 0, f"of {counts['erasures']:,}")
    report("erasures that took an earlier line", counts["innocent"], 0)


if __name__ == "__main__":
    main()
