"""How many lines of ordinary table talk are read right.

python -m benchmarks.natural [--lines tuning | --file FILE] [--show]

benchmarks/data/README.md says what a row holds. A miss that changes no rule and puts a new
question to the speaker is "asked", and any other is "wrong".
"""

import argparse
from collections import Counter
from pathlib import Path

from testkit.natural import outcome, verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", default="held-out", help="which benchmarks/data/natural-*.tsv")
    parser.add_argument("--file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each line that was misread")
    given = parser.parse_args()
    file = given.file or Path(__file__).parent / "data" / f"natural-{given.lines}.tsv"
    rows = [row.split("\t") for row in file.read_text("utf-8").splitlines() if row[:1] != "#"]
    counts = Counter[str]()
    for moment, line, meaning in rows:
        counts[found := verdict(moment, line, meaning)] += 1
        if given.show and found != "right":
            print(found, moment, line, meaning, outcome(moment, line).said[:90], sep=" ¦ ")
    shares = (f"{counts[kind] / len(rows):.1%} {kind}" for kind in ("right", "asked", "wrong"))
    print(f"of {len(rows)} lines: {', '.join(shares)} (targets: 90% right, 4% wrong)")


if __name__ == "__main__":
    main()
