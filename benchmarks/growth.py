"""Resume, undo and export in a long game, and in one ten times longer.

python -m benchmarks.growth

The two games take turns, and each figure is a ratio of medians. A resume opens and checks the
file, parses its rules afresh and greets the table.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import EndlessBot, report, seconds
from facilitator.chronicle.export import export
from facilitator.store import records
from facilitator.store.game import SavedGame
from facilitator.table.table import Table
from testkit.tables import make_table, play

LENGTHS = (500, 5000)


def resumed(file: Path) -> Table:
    game = SavedGame.resume(file)
    assert game
    table = Table(game)
    table.greet(resumed=True)
    return table


def resume(file: Path) -> float:
    records.load_rulebook.cache_clear()
    return seconds(lambda: resumed(file).game.close())


def undo(file: Path) -> float:
    table = resumed(file)
    with closing(table.game):
        return seconds(lambda: play(table, "/undo"))


def write_chronicle(file: Path) -> float:
    with closing(resumed(file).game) as game:
        return seconds(lambda: export(game, "markdown"))


# How often each is timed, and its target. Undo's turns span two snapshots.
MEASURES: dict[str, tuple[Callable[[Path], float], int, float]] = {
    "resume": (resume, 15, 2),
    "export": (write_chronicle, 9, 12),
    "undo": (undo, 41, 2),
}


def main() -> None:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{lines}.game") for lines in LENGTHS]
        for file, lines in zip(files, LENGTHS, strict=True):
            EndlessBot(make_table(file=file)).play(lines).game.close()
            print(f"{lines:,} lines of three players: {file.stat().st_size / 1e6:.2f} MB")
        for name, (measure, turns, most) in MEASURES.items():
            taken = [[measure(file) for file in files] for _ in range(turns)]
            short, long = (1000 * median(times) for times in zip(*taken, strict=True))
            report(name, long / short, most, f"{long:.1f} ms against {short:.1f}")


if __name__ == "__main__":
    main()
