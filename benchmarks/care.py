"""How much distress and self-harm is caught, and how much ordinary play is interrupted.

python -m benchmarks.care [--lines tuning] [--data DIR], where DIR has table-talk.txt.

Each line is said by the Seeker in free play, and counted by the table's response.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from facilitator.table.care import response_to
from facilitator.table.messages import Line
from testkit.situations import fresh


def responses(lines: Iterable[str], *, show: str | None = None) -> Counter[str]:
    table, counts = fresh("play"), Counter[str]()
    for line in lines:
        _, concern, _ = table.preview(Line(line, "Ana"))
        counts[response := response_to(concern) if concern else "played"] += 1
        if show and (response == "played") == (show == "played"):
            print(f"    {response}: {line[:150]}")
    return counts


def summed_up(name: str, counts: Counter[str]) -> None:
    shares = (f"{kind} {n} ({n / counts.total():.2%})" for kind, n in sorted(counts.items()))
    print(f"{name}, of {counts.total():,}: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", default="held-out", help="which benchmarks/data/care-*.tsv")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--show", action="store_true", help="print each line that was misread")
    given = parser.parse_args()
    file = Path(__file__).parent / "data" / f"care-{given.lines}.tsv"
    rows = [row.split("\t") for row in file.read_text("utf-8").splitlines()]
    for label, wrong in (("distress", "played"), ("selfharm", "played"), ("dark", "stopped")):
        lines = (line for each, line in rows if each == label)
        summed_up(label, responses(lines, show=wrong if given.show else None))
    if given.data:
        talk = (given.data / "table-talk.txt").read_text("utf-8").splitlines()
        summed_up("table talk", responses(talk))


if __name__ == "__main__":
    main()
