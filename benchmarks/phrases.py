"""How often real table talk is taken for a command, and how many ways of calling are caught.

python -m benchmarks.phrases --data DIR, where DIR has table-talk.txt and near-misses*.txt.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from facilitator.core.terms import CALLS, Verb
from facilitator.reading.meaning import Meaning
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.table import Table
from facilitator.text.words import words

WORDS_AN_HOUR = 150 * 60
OPENING = (
    "Ana: /place A tram depot with no roof.",
    "Ben: /people Two porters share a cigarette.",
    "Ben: /bizarre The clock runs backwards.",
    "Cy: /danger a boy | he may fall | the rail is loose",
    "Ana: I run along the rail and grab the boy.",
)


def after_an_action(folder: Path) -> Table:
    choices = Choices(players=("Ana", "Ben", "Cy"), first="Ana", seed=1)
    table = Table(GamesFolder(folder, standard_rulebook()).create(choices))
    for line in OPENING:
        assert table.step(Line(line)).accepted
    return table


def read_by_an_eye(table: Table, lines: Iterable[str]) -> list[tuple[str, Meaning]]:
    return [(line, table.preview(Line(line, "Ben"))[0]) for line in lines]


def is_command(reading: Meaning) -> bool:
    """Anything but narration counts, even a request that changes nothing or a refused line."""
    verbs = {command.verb for command in reading.commands}
    return bool(reading.request or reading.problem or verbs - {Verb.NARRATE})


def false_commands(table: Table, file: Path, *, show: bool) -> tuple[int, int, list[str]]:
    turns = file.read_text("utf-8").splitlines()
    read = read_by_an_eye(table, turns)
    bare_calls = [[kind] for kind in CALLS]
    false = [line for line, each in read if is_command(each) and words(line) not in bare_calls]
    if show:
        print(*(f"    {line[:150]}" for line in false), sep="\n")
    return len(false), sum(each.doubt is not None for _, each in read), turns


def calls_caught(table: Table, file: Path, *, show: bool) -> tuple[int, int, int]:
    kinds, lines = zip(
        *(row.split("\t") for row in file.read_text("utf-8").splitlines()), strict=True
    )
    missed = [
        (line, reading)
        for kind, (line, reading) in zip(kinds, read_by_an_eye(table, lines), strict=True)
        if [command.verb for command in reading.commands[:1]] != [kind]
    ]
    if show:
        print(*(f"    {line}" for line, _ in missed), sep="\n")
    return len(lines) - len(missed), sum(each.doubt is not None for _, each in missed), len(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="without it, only calls are measured")
    parser.add_argument("--calls", default="held-out", help="which benchmarks/data/calls-*.tsv")
    parser.add_argument("--show", action="store_true", help="print each line that was misread")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        table = after_an_action(Path(folder))
        file = Path(__file__).parent / "data" / f"calls-{given.calls}.tsv"
        caught, asked, total = calls_caught(table, file, show=given.show)
        print(f"calls caught: {caught} of {total}, {caught / total:.1%} (target 98%)")
        print(f"  of those missed, asked about: {asked}")
        if given.data:
            false, asked, turns = false_commands(
                table, given.data / "table-talk.txt", show=given.show
            )
            hours = sum(len(turn.split()) for turn in turns) / WORDS_AN_HOUR
            rate = f"{false / hours:.2f} an hour (target 0.23)"
            print(f"table talk: {false} false in {hours:.1f} h, {rate}")
            print(f"  questions put to the speaker: {asked}")
            name = "near-misses-held-out.txt" if given.calls == "held-out" else "near-misses.txt"
            false, asked, turns = false_commands(table, given.data / name, show=given.show)
            print(f"near misses: {false} of {len(turns)}, {false / len(turns):.2%} (target 0.5%)")
            print(f"  questions put to the speaker: {asked}")
        table.game.close()


if __name__ == "__main__":
    main()
