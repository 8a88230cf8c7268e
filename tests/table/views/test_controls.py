"""Whole games played by taps alone, on whatever the phones offer."""

from random import Random

import pytest

from facilitator.core.terms import Phase, Stage
from facilitator.table.messages import Line, Update
from facilitator.table.nudges import Coaxer
from facilitator.table.views.board import board
from facilitator.table.views.seat import SeatView
from facilitator.web.feed import for_seat
from testkit.tables import make_circle, make_table, open_scene

# The offer is legal, but the words or picks that this bot gives it may not be.
ABOUT_THE_WORDS = {"nothing_mixed", "nothing_stands_alone", "pick_twice", "list_full", "name_taken"}


def line_of(control, dice):
    """As controls.js joins a form's fields."""

    def filled(field):
        if not field.options:
            return "a bell rings twice"
        return ", ".join(each.value for each in dice.sample(field.options, field.count or 1))

    given = zip([" ", *control.joints], map(filled, control.fields), strict=False)
    return control.line + "".join(joint + words for joint, words in given)


def tap_at_random(table, dice):
    seat = dice.choice(table.state.people).name
    shown = SeatView(table, seat).page
    assert board(table, "", {})["phase"] is table.state.phase
    rare = [each for each in shown["more"] if each.key != "undo" and dice.random() < 0.08]
    lines = [line_of(each, dice) for each in (*shown["main"], *rare)]
    lines += [idea["line"] for idea in shown["ideas"]] or ["/suggest"] * shown["may_ask_ideas"]
    lines += [f"{i['command']} {i['text']}" for i in shown["ideas"][:1] if "command" in i]
    assert lines or not shown["asked"], f"{seat} is asked for {shown['asked']} with nothing to tap"
    if lines:
        text = dice.choice(lines)
        update = table.step(Line(text, seat, private=True, question=shown["question"]))
        assert update.accepted or update.reason in ABOUT_THE_WORDS, (text, update.reason)


@pytest.mark.parametrize(("players", "seed"), [("Ana", 1), ("Ana,Ben", 2), ("Ana,Ben,Cy,Dee", 3)])
def test_taps_alone_finish_a_search_and_none_is_illegal(players, seed):
    table, dice = make_table(players, seed=seed), Random(seed)
    for _ in range(6000):
        tap_at_random(table, dice)
        if table.state.phase is Phase.OVER:
            break
    assert table.state.phase is Phase.OVER


@pytest.mark.parametrize("players", ["Ana", "Ana,Ben,Cy"])
@pytest.mark.parametrize("seed", [1, 2])
def test_taps_alone_finish_four_rituals_and_none_is_illegal(players, seed):
    table, dice = make_circle(players, seed=seed), Random(seed)
    for _ in range(3000):
        tap_at_random(table, dice)
        if (table.state.sheet.number, table.state.sheet.stage) == (4, Stage.DONE):
            break
    assert table.state.sheet.number == 4


def keys(table, seat):
    return [control.key for control in SeatView(table, seat).page["main"]]


def test_the_large_buttons_are_just_what_is_legal():
    table = make_table()
    open_scene(table)
    assert keys(table, "Ben") == keys(table, "Ana") == []
    table.step(Line("I climb the fence.", "Ana"))
    assert keys(table, "Ben") == ["difficult", "perilous", "both"]
    assert keys(table, "Ana") == ["ritual", "ritual"]
    table.step(Line("/call both", "Ben"))
    table.step(Line("/stakes The fence falls.", "Ben"))
    assert (keys(table, "Ana"), keys(table, "Cy")) == (["accept_both"], [])


def test_every_built_danger_is_a_whole_one():
    table = make_table("Ana,Ben")
    for seat, text in [("Ana", "/place A pier."), ("Ben", "/people Two sisters mend a net.")]:
        table.step(Line(text, seat))
    table.step(Line("/bizarre The tide stands still.", "Ben"))
    (builder,) = SeatView(table, "Ben").page["main"]
    assert builder.fields[0].options[0].value == "One of the sisters"
    for seed in range(20):
        table.step(Line(line_of(builder, Random(seed)), "Ben"))
        assert table.state.phase is Phase.PLAY
        table.step(Line("/undo", "Ben"))


def test_a_nudge_does_not_repeat_the_question_above_it():
    table = make_table()
    (said,) = Coaxer().nudge(table, 1, {"Ana"})
    assert for_seat(Update((said,)), "Ana") == ["Take your time."]


def test_lines_and_veils_hide_options():
    table = make_circle("Ana")
    assert "'blood'" in str(SeatView(table, "Ana").page["more"])
    table.step(Line("/line blood", "Ana"))
    assert "'blood'" not in str(SeatView(table, "Ana").page["more"])
