"""Games that are killed at random moments, and what each must leave."""

import shutil
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from facilitator.core.events import Event
from facilitator.store.game import SavedGame
from facilitator.table.table import Table
from facilitator.text.story import Passage
from testkit.process import Forked, Scripted
from testkit.tables import Bot, make_table, say

GAMES = (("play", "Ana"), ("play", "Ana,Ben,Cy"), ("ritual", "Ana,Ben,Cy"))

KILLS_A_GAME, LINES_A_RUN, SHARE_AT_START = 10, 12, 0.1


SECONDS_TO_START = {Scripted: 0.6, Forked: 0.06}


class Contents(NamedTuple):
    events: list[Event]
    words: set[Passage]


def contents(game: SavedGame) -> Contents:
    return Contents(game.history()[1], set(game.texts.standing().values()))


def copy_of(file: Path) -> SavedGame | None:
    """With its journal, so that taking back a half-written line is left to the real command too."""
    folder = file.parent / "copy"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for part in file.parent.glob(f"{file.name}*"):
        shutil.copy(part, folder)
    return SavedGame.resume(folder / file.name)


def rehearse(table: Table, dice: Random) -> tuple[list[str], list[Contents]]:
    """Lines to send; and the game before the greeting, after it, and after each line."""
    bot, lines, expected = Bot(table, dice.random(), mischief=0.15), [], [contents(table.game)]
    table.greet(resumed=True)
    expected.append(contents(table.game))
    while len(lines) < LINES_A_RUN and table.state.phase != "over":
        lines.append(bot.next_line())
        say(table, lines[-1])
        expected.append(contents(table.game))
    return lines, expected


def lies_between(found: Contents, done: Contents, begun: Contents) -> bool:
    """The line in hand may be stored too, with as much of the AI Eyes' answer as there was."""
    if found in (done, begun):
        return True
    shared = sum(one == other for one, other in zip(done.events, begun.events, strict=False))
    whole = len(found.events) >= shared and found.events == begun.events[: len(found.events)]
    return whole and done.words & begun.words <= found.words <= begun.words


def kill_once(file: Path, command: str, players: str, dice: Random, start: type) -> Counter[str]:
    mode = "circle" if command == "ritual" else "search"
    game = copy_of(file) or make_table(players, first=None, mode=mode).game
    with closing(game):
        lines, expected = rehearse(Table(game), dice)
    with start(command, "--players", players, "--seed", 1, "--game", file) as process:
        process.send(*lines)
        replies = 0 if dice.random() < SHARE_AT_START else dice.randint(1, max(len(lines), 1))
        for _ in range(replies):
            process.reply()
        time.sleep(dice.uniform(0, 0.01 if replies else SECONDS_TO_START[start]))
        process.kill()
        replies += process.communicate()[0].count("\n")
    journal = Path(f"{file}-journal")
    counts = Counter(
        lines=max(replies - 1, 0), torn=journal.exists() and journal.stat().st_size > 0
    )
    if not (left := copy_of(file)):
        return counts + Counter(lost=replies > 0 or bool(expected[0].events))
    with closing(left):
        done, begun = expected[replies], expected[min(replies + 1, len(lines) + 1)]
        return counts + Counter(lost=not lies_between(contents(left), done, begun))


def kill_often(kills: int, each: int = KILLS_A_GAME, start: type = Scripted) -> Counter[str]:
    """A file that does not open raises."""
    dice, counts = Random(0), Counter[str]()
    for first in range(0, kills, each):
        with TemporaryDirectory() as folder:
            for _ in range(min(each, kills - first)):
                counts += kill_once(Path(folder, "a.game"), *GAMES[first // each % 3], dice, start)
        print(f"{min(first + each, kills)} kills so far: {dict(counts)}", file=sys.stderr)
    return counts
