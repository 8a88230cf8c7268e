"""What befalls a circle comes from its own plan."""

import pytest

from facilitator.core.terms import Stage
from testkit.tables import make_circle, play, said

PLAN = (
    "Ana: /goal find out what happened to my drowned sister",
    "/component her hairbrush",
    "/risk the house floods",
    "Ana: /function scrying",
    "Ben: /function anchoring",
)
PREPARE = ("Ana: /prepare movement, blood", "Ben: /prepare cleansing, meditation")


def executing(**choices):
    table = make_circle("Ana,Ben", **choices)
    play(table, *PLAN, "/next", *PREPARE)
    return table


def roll(table, seat, dice):
    heard = said(play(table, f"{seat}: /roll {dice}"))
    if owed := (made := table.state.ritual and table.state.sheet.roll_of(seat)) and made.owed:
        heard += said(play(table, f"{seat}: /choose {' '.join(map(str, range(1, owed + 1)))}"))
    return heard


def test_a_vision_is_about_the_goals_subject():
    assert "Ana's drowned sister" in roll(executing(), "Ana", "6 6")


def test_the_first_miss_names_the_risk_and_the_second_brings_it_home():
    table = executing()
    assert "the house floods" in roll(table, "Ana", "1 1")
    heard = roll(table, "Ben", "1 1")
    assert all(map(heard.count, ("comes true", "hairbrush", "sister", "Whom does it strike?")))


def test_one_risk_in_six_is_unforeseen():
    struck = []
    for seed in range(36):
        table = executing(seed=seed)
        roll(table, "Ana", "1 1")
        struck.append("nobody foresaw" in roll(table, "Ben", "1 1"))
    assert 2 <= sum(struck) <= 11


@pytest.mark.parametrize(
    ("dice", "goal", "risk"), [("6 6", "is reached", "never came"), ("1 1", "not reached", "came")]
)
def test_the_closing_says_what_became_of_each_goal_and_risk(dice, goal, risk):
    table = executing()
    for stage in (Stage.EXECUTION, Stage.CLOSING):
        heard = [roll(table, seat, dice) for seat in ("Ana", "Ben")][-1]
        play(table, "/next" if stage is Stage.EXECUTION else "/status")
    assert goal in heard.partition("drowned sister")[2] and f'the house floods", {risk}' in heard


@pytest.mark.parametrize(
    ("goal", "wanted"),
    [
        ("learn who set the fire at the mill", "scrying"),
        ("get the thing out of the neighbour's boiler", "binding"),
        ("call my grandfather's ghost to this table", "summoning"),
    ],
)
def test_a_function_that_the_goal_needs_is_pointed_out(goal, wanted):
    table = make_circle("Ana")
    play(table, f"/goal {goal}", "/component salt", "/risk madness")
    assert f"calls for {wanted}" in said(play(table, "/function anchoring"))
    assert "calls for" not in said(play(table, "/undo", f"/function {wanted}"))


def test_each_vessel_has_room_to_answer_and_it_is_recalled_at_their_miss():
    table = make_circle("Ana,Ben", is_live=True)
    assert "Ben" not in said(play(table, *PLAN, "/next", PREPARE[0]))
    assert "Ben, how do you prepare" in said(play(table, "That she never loved me."))
    play(table, PREPARE[1], "Ben: pass")
    assert "That she never loved me" not in roll(table, "Ben", "1 1")
    assert "That she never loved me" in roll(table, "Ana", "1 1")
