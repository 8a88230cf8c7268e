"""Puts a marker into each slot of each command, plays the X-card, and looks for what is left."""

import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from facilitator.chronicle.export import export
from facilitator.reading.offers import usages
from facilitator.table.messages import Line
from facilitator.table.views.game import GameView
from testkit.tables import Bot, make_table, said, say

SLOTS = (
    *("{}", "{} | power", "a boy | {} | rust", "a boy | a fall | {}", "fire | {}", "salt, {}"),
    *("debt {}", "condition {}", "{} | The lamps bow."),
)
# Names, lines and veils are meant to last, and the rest would take the game somewhere else.
LEFT_OUT = {"join", "line", "veil", "x", "undo", "pause", "quit"}
GAMES = (("circle", "Ana,Ben,Cy"), ("search", "Ana,Ben,Cy"), ("search", "Ana"))
TRIES_A_MOMENT = 25


def stored(file: Path) -> bytes:
    """The file and its journal, and all that is compressed in them."""
    raw = b"".join(part.read_bytes() for part in sorted(file.parent.glob(f"{file.name}*")))
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(file.read_bytes())
        packed = [
            each for row in copy.execute("SELECT events, snapshot FROM turns") for each in row
        ]
    return (raw + b"".join(zlib.decompress(each) for each in packed if each)).lower()


def shown(table) -> str:
    view = GameView(table)
    answers = [said(say(table, line)) for line in ("/repeat", "/recap", "/sheet", "/status")]
    pages = [view.board("", {}), view.transcript(), *(view.seat(name).page for name in view.names)]
    exports = [export(table.game, format) for format in ("markdown", "html", "json")]
    return " ".join(map(str, [*answers, *pages, view.summary, view.status, *exports])).lower()


def erase_once(table, line: Line, marker: str) -> Counter[str]:
    before, first_new = table.game.texts.recent(20), table.game.texts.next_id
    table.step(line)
    if table.game.texts.next_id == first_new or marker.encode() not in stored(table.game.path):
        return Counter(traces=marker in repr(table.state).lower())
    # Where the AI Eyes have answered, the first X-card takes their answer.
    answered = any(p.generated for p in table.game.texts.recent(1) if p.id >= first_new)
    *_, last = [say(table, "/x") for _ in range(1 + answered)]
    left = (
        marker.encode() in stored(table.game.path) or marker in (said(last) + shown(table)).lower()
    )
    replaced = table.game.file.execute("SELECT id FROM texts WHERE struck_in").fetchall()
    innocent = [each for each in before if (each.id,) not in replaced]
    lost = any(table.game.texts.passage(each.id) != each for each in innocent)
    return Counter({"erasures": 1, "traces": left, "innocent": lost, line.text.split()[0]: 1})


def erase_through_a_game(seed: int, most: int) -> Counter[str]:
    dice, counts, (mode, players) = Random(seed), Counter[str](), GAMES[seed % len(GAMES)]
    with TemporaryDirectory() as folder:
        table = make_table(players, mode=mode, seed=seed, file=Path(folder, "a.game"))
        bot, markers, tried = Bot(table, seed, mischief=0.05), [], Counter[str]()
        while not bot.finished and counts["erasures"] < most:
            bot.step()
            seat = dice.choice(table.state.people).name
            commands = GameView(table).seat(seat).commands
            tries = list(
                product((c for c in commands if usages()[c[1:]] and c[1:] not in LEFT_OUT), SLOTS)
            )
            dice.shuffle(tries)
            tries.sort(key=lambda each: tried[each[0]] * dice.random())  # The least tried first.
            for command, slot in tries[:TRIES_A_MOMENT]:
                tried[command] += 1
                markers.append(marker := "zq" + "".join(dice.choices("bdfgkmvz", k=8)))
                counts += (
                    once := erase_once(
                        table, Line(f"{command} {slot.format(marker)}", seat), marker
                    )
                )
                if once["erasures"]:
                    break
        later = stored(table.game.path) + shown(table).encode()
        table.game.close()
    return counts + Counter(traces=sum(marker.encode() in later for marker in markers))
