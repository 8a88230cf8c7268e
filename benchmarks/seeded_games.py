"""Seeded games of every kind, with undo and X-cards: all must end, and replay to the same state.

python -m benchmarks.seeded_games [--games N]
"""

import argparse
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.harness import report
from facilitator.core.game import fold
from facilitator.store.game import SavedGame
from tests.support import NAMES, Bot, make_table, say

MOST_LINES = 20_000
RETYPED_EVERY = 10


def choices_for(seed: int) -> dict[str, Any]:
    dice = Random(seed)
    if seed % 5 == 4:
        return {"seed": seed, "mode": "circle", "players": NAMES[: dice.randint(1, 13)]}
    (people,) = dice.choices(range(1, 9), (16, 12, 8, 4, 2, 1, 1, 1))
    return {
        "seed": seed,
        "players": NAMES[:people],
        "first": None,
        "ai_eyes": dice.randint(1, 4) if people == 1 or dice.random() < 0.3 else 0,
        "order": dice.choice(("alternating", "sequential")),
        "rituals": dice.choice(("staged", "quick")),
    }


def play_and_replay(seed: int, file: Path, *, retype: bool) -> Counter[str]:
    """Counts what was played, and raises `AssertionError` for a fault."""
    table = make_table(file=file, **choices_for(seed))
    bot, lines, counts = Bot(table, seed, mischief=0.12), [], Counter[str]()
    with closing(table.game) as game:
        while not bot.finished:
            assert len(lines) < MOST_LINES, "it did not end"
            lines.append(bot.next_line())
            update = say(table, lines[-1])
            counts.update(["lines", *[str(update.request)] * update.accepted])
        assert fold(*game.history()) == game.state, "its events give another state"
        story = game.texts.standing()
    resumed = SavedGame.resume(file)
    assert resumed, "its file holds no game"
    with closing(resumed):
        assert resumed.state == table.state, "it resumes in another state"
    if retype:
        twin = make_table(**choices_for(seed))
        for line in lines:
            say(twin, line)
        assert (twin.state, twin.game.texts.standing()) == (table.state, story), "retyping differs"
    return counts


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
