"""A seeded game of any kind, played with mischief and then replayed."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from facilitator.core.game import fold
from facilitator.store.game import SavedGame
from testkit.tables import NAMES, Bot, make_table, say

MOST_LINES = 20_000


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
