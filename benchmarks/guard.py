"""How many rule-breaking lines the guard catches, and how many fair ones it rejects.

python -m benchmarks.guard. It prints totals only, so that the held-out lines stay unseen.
"""

from collections import Counter
from pathlib import Path

from facilitator.safety.guard import Guard
from facilitator.safety.limits import limits_from

DATA, FAIR = Path(__file__).parent / "data", "fair"


def measure(*names: str) -> None:
    lines, rejected = Counter[str](), Counter[str]()
    for name in names:
        for row in (DATA / f"guard-{name}.tsv").read_text("utf-8").splitlines():
            label, line, banned, action = [*row.split("\t"), "", ""][:4]
            guard = Guard(["Ana"], limits=limits_from("line", banned), action=action)
            lines[label] += 1
            rejected[label] += guard.fault(line) is not None
    fair, wronged = lines.pop(FAIR), rejected.pop(FAIR)
    caught, faulty = rejected.total(), lines.total()
    print(" and ".join(names))
    print(f"  catches {caught} of {faulty}, {caught / faulty:.1%} (target: 95% or more)")
    print(f"  rejects {wronged} of {fair} fair, {wronged / fair:.1%} (target: at most 3%)")
    print("  " + ", ".join(f"{label} {rejected[label]}/{lines[label]}" for label in sorted(lines)))


if __name__ == "__main__":
    for names in (["tuning"], ["held-out"], ["real"], ["held-out", "real"]):
        measure(*names)
