"""What a line costs in a short game, in one ten times longer, and in a circle.

python -m benchmarks.line_cost

Games are saved on disk and played by a bot. They take turns to play a line, so that whatever else
the machine is doing falls on all alike. A line's cost is the mean time to read, decide, store and
answer it, AI Eyes included.
"""

import resource
import sys
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.harness import EndlessBot, report, seconds
from testkit.tables import NAMES, make_circle, make_table, say

SHORT, LONG, MEASURED = 500, 5000, 400
TABLES = {"three players": NAMES[:3], "solo": NAMES[:1]}


def costs(bots: dict[str, EndlessBot]) -> dict[str, tuple[float, float]]:
    """Milliseconds a line: by the clock, and of the processor."""
    taken: dict[str, list[tuple[float, float]]] = {name: [] for name in bots}
    for _ in range(MEASURED):
        for name, bot in bots.items():
            line, start = bot.next_line(), process_time()
            taken[name].append((seconds(partial(say, bot.table, line)), process_time() - start))
    return {
        name: (1000 * mean(clock for clock, _ in times), 1000 * mean(cpu for _, cpu in times))
        for name, times in taken.items()
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        bots = {"circle": EndlessBot(make_circle(NAMES[:5], file=Path(folder, "circle")))}
        bots["circle"].play(SHORT)
        for name, players in TABLES.items():
            for lines in (SHORT, LONG):
                key = f"{name} at {lines:,}"
                bots[key] = EndlessBot(make_table(players, file=Path(folder, key)))
                bots[key].play(lines)
        cost = costs(bots)

    def compare(one: str, other: str, most: float) -> None:
        (clock, cpu), (base, base_cpu) = cost[one], cost[other]
        detail = f"{clock:.1f} ms against {base:.1f}; processor {cpu:.1f} against {base_cpu:.1f}"
        report(f"{one} against {other}", clock / base, most, detail)

    for name in TABLES:
        compare(f"{name} at {LONG:,}", f"{name} at {SHORT:,}", 1.2)
    compare("circle", f"three players at {SHORT:,}", 2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report("peak MB, all five games open", peak / (1e6 if sys.platform == "darwin" else 1e3), 150)


if __name__ == "__main__":
    main()
