"""Small runs of the benchmarks of faults, and a fuzz of lines in every phase."""

import re
from collections import Counter
from random import Random

import pytest

from facilitator.chat.json_lines import as_json
from facilitator.core.game import fold
from facilitator.core.terms import Phase, Stage
from facilitator.reading.offers import usages
from facilitator.rulebook.documents import SHIPPED
from facilitator.table.views.seat import SeatView
from testkit.circles import CATASTROPHE, simulate
from testkit.kills import kill_often
from testkit.seeded_games import play_and_replay
from testkit.tables import Bot, make_table, say

SCRAPS = (
    *("", "|", "||", " | a | ", ",", ", and ,", ":", "/", '"', "?", "...", "-", "{name}", "%s"),
    *("0", "1", "2 3", "-1", "7", "9" * 5000, "1.5", "²", "٣", "½", "+", "first", "last", "all"),
    *("Ana", "Ben:", "ß", "İ", "\u0301", "\ud800", "\x00", "\x1b[31m", "😀", "名前", "\u200b", "_"),
    *("power", "vision", "because", "nothing", "blood", "scrying", "own", "harm", "debt", "both"),
)
AT_LEAST = 25  # Garbled lines in each phase or stage before the bot moves on from it.
WORDS = re.findall(r"[a-z']+", SHIPPED.joinpath("phrases.toml").read_text("utf-8"))


def garbled(dice, table):
    """A command or a phrase of the moment, with odd things in it; or only the odd things."""
    seat = dice.choice(table.state.people).name
    odd = " ".join(dice.choice(dice.choice((SCRAPS, WORDS))) for _ in range(dice.randint(0, 3)))
    roll = dice.random()
    if roll < 0.4:
        return f"{seat}: /{dice.choice(list(usages()))} {odd}"
    if roll < 0.8:
        phrase = dice.choice(SeatView(table, seat).phrases).words
        return f"{seat}: {phrase.replace('...', odd)}{dice.choice(('', f', {odd}'))}"
    at = dice.randrange(len(WORDS))
    return dice.choice((odd, " ".join(WORDS[at : at + dice.randint(1, 6)])))


def fuzz(seed, lines, **choices):
    """Counts the garbled lines said in each phase, and in each stage of a ritual."""
    table, dice, visited = make_table(seed=seed, **choices), Random(seed), Counter()
    bot = Bot(table, seed, ritual_share=1)
    while visited[Phase.OVER] < AT_LEAST and visited.total() < lines:
        state = table.state
        where = state.ritual.stage if state.ritual else state.phase
        if dice.random() < 0.55 and visited[where] >= AT_LEAST:
            bot.step()
            continue
        visited[where] += 1
        line = garbled(dice, table)
        try:
            update = say(table, line)
            as_json(update, table.state)
        except Exception as error:
            error.add_note(f"seed {seed}, in {state.phase}: {line[:200]!r}")
            raise
        assert update.accepted or (update.say and table.state == state), line
        assert update.reason != "not_saved", line
    assert fold(*table.game.history()) == table.state
    return visited


def test_garbled_lines_in_every_phase_raise_nothing_and_a_refused_one_changes_nothing():
    visited = fuzz(1, 200, players="Ana") + fuzz(2, 250, mode="circle")
    visited += fuzz(3, 2000, players="Ana,Ben", rituals="quick")
    assert visited.keys() == {*Phase, *Stage} - {Phase.RITUAL}


@pytest.mark.parametrize("seed", (1, 3, 4))
def test_a_seeded_game_ends_and_replays_to_the_same_state(seed, tmp_path):
    assert play_and_replay(seed, tmp_path / "a.game", retype=True)["lines"]


def test_a_kill_loses_no_acknowledged_line():
    counts = kill_often(3, each=1)
    assert counts["lines"] and not counts["lost"]


def test_a_larger_circle_is_stronger_and_likelier_to_end_in_catastrophe():
    (alone, _), (five, foretold) = simulate(1, 100), simulate(5, 100)
    assert alone["success"] < five["success"] and alone[CATASTROPHE] < five[CATASTROPHE]
    assert five == pytest.approx(foretold, abs=0.1)  # Four standard errors.
