"""How rituals end for circles of each size, played through the core with the program's dice.

python -m benchmarks.circles [--rituals N]

Each Vessel has stats of +1 and 0, and takes a function, two helpful picks and any options at
random. No function is left untaken, time is not short, and there are no NPCs.
"""

import argparse
from itertools import pairwise
from math import sqrt

from benchmarks.harness import report
from facilitator.core.terms import Outcome
from testkit.circles import CATASTROPHE, simulate

SIZES = (1, 3, 5, 9)
MOST_STANDARD_ERRORS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rituals", type=int, default=10_000)
    rituals, shares, gaps = parser.parse_args().rituals, [], []
    print(f"{rituals:,} rituals of each size; in brackets, the odds as the deciding stage starts.")
    print("| participants | success | cost | failure | catastrophe |\n" + "| --- " * 5 + "|")
    for size in SIZES:
        seen, foretold = simulate(size, rituals)
        cells = (f"{seen[ending]:.1%} ({foretold[ending]:.1%})" for ending in seen)
        print(f"| {size} | {' | '.join(cells)} |", flush=True)
        shares.append(seen)
        for ending, chance in foretold.items():
            error = sqrt(max(chance * (1 - chance), 1 / rituals) / rituals)
            gaps.append(abs(seen[ending] - chance) / error)
    for ending in (Outcome.SUCCESS, CATASTROPHE):
        falls = sum(larger[ending] <= smaller[ending] for smaller, larger in pairwise(shares))
        report(f"steps in size at which {ending} is no likelier", falls, 0)
    report("widest gap from the odds, in standard errors", max(gaps), MOST_STANDARD_ERRORS)


if __name__ == "__main__":
    main()
