"""Execution, closing, and what a circle carries on."""

import pytest

from facilitator.core import events as ev
from facilitator.core.ritual.odds import odds
from facilitator.core.terms import Outcome, Result, Stage
from facilitator.rulebook.book import standard_rulebook
from facilitator.text.story import label, labels
from testkit.tables import NAMES, play
from tests.core.steps import performed, plan, planned, prepared, refused, roll, roll_all, waiting

FUNCTIONS = [each.name for each in standard_rulebook().rules.functions if each.name != "own"]


def executing(players="Ana,Ben", *lines, **options):
    return prepared(planned(players, *lines, **options))


def closing(function):
    table = executing("Ana", function=function)
    play(table, "/move the long stare")
    play(roll(table, "Ana", 12), "/next")
    return table


def last_roll(table):
    return table.state.sheet.rolls[-1]


def ana(table):
    return table.state.seat("Ana")


def risks_come_true(table):
    return sum(isinstance(event, ev.RiskCameTrue) for event in table.game.history()[1])


def burned_out():
    table = performed(planned("Ana,Ben", "Ana: /function empowering"), (12, 12), (2, 12))
    assert ana(table).burned_out
    return table


@pytest.mark.parametrize(
    ("total", "result"), [(6, "miss"), (7, "weak"), (9, "weak"), (10, "strong")]
)
def test_a_move_is_two_dice_plus_stat_plus_bonuses(total, result):
    table = executing("Ana,Ben", "Ana: /stats 0 2")
    play(table, f"Ana: /roll 1 {total - 4}")
    assert (last_roll(table).total, last_roll(table).result) == (total, result)


@pytest.mark.parametrize("dice", ["0 3", "7 1", "13", "1", "2 2 2", "-1 4", "99"])
def test_impossible_dice_are_refused(dice):
    assert refused(executing(), f"Ana: /roll {dice}") == "impossible_dice"


def test_each_vessel_makes_one_move_in_any_order_and_next_waits_for_all():
    table = roll(executing(), "Ben", 7)
    assert (refused(table, "Ben: /roll"), waiting(table)) == ("already_rolled", ["Ana"])
    assert refused(table, "Ben: /next") == "stage_unfinished"
    assert roll(table, "Ana", 7).state.sheet.stage == "execution"


@pytest.mark.parametrize(("lines", "bonus"), [((), 0), (("/npc Moth",), 1)])
def test_three_participants_add_one_to_execution_rolls_only(lines, bonus):
    table = roll_all(executing("Ana,Ben", *lines), 7, 7)
    play(table, "/next", "Ana: /roll 7")
    assert [each.total for each in table.state.sheet.rolls] == [8 + bonus, 8 + bonus, 8]


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("total", [2, 7, 12])
def test_every_function_has_both_moves_and_closes_with_the_other_stat(function, total):
    sheet = performed(planned("Ana", function=function), [total], [total]).state.sheet
    stat = standard_rulebook().rules.function(function).stat
    assert [(each.move, each.stat) for each in sheet.rolls] == [
        (function, stat),
        (function, stat.other),
    ]


def test_no_two_functions_share_a_result():
    rules = standard_rulebook().rules
    moves = [rules.move(f, stage) for f in FUNCTIONS for stage in (Stage.EXECUTION, Stage.CLOSING)]
    assert len({move.ruling(result).text for move in moves for result in Result}) == 12 * 2 * 3


def test_a_playbook_move_stands_in_for_one_roll_and_closing_still_takes_the_other_stat():
    table = executing("Ana")
    play(table, "/move the long stare | power")
    play(roll(table, "Ana", 12), "/next", "/roll 2")
    assert [
        (label(table.game.texts, each.move), each.stat) for each in table.state.sheet.rolls
    ] == [
        ("the long stare", "power"),
        ("scrying", "vision"),
    ]


def test_a_rolls_choices_come_before_anything_else_of_that_vessels():
    table = executing(function="empowering")
    assert refused(table, "Ana: /choose 1") == "nothing_to_choose"
    play(table, "Ana: /roll 7")
    assert refused(table, "Ana: /roll") == refused(table, "Ana: /suffer 1 harm") == "choose_first"
    wrong = {refused(table, f"Ana: /choose {each}") for each in ("1", "1 1", "1 2 3", "1 5", "0 1")}
    assert wrong == {"wrong_choices"}
    assert refused(roll(table, "Ben", 12), "Ben: /next") == "stage_unfinished"


@pytest.mark.parametrize(("total", "owed"), [(12, 1), (7, 3), (2, 0)])
def test_scrying_closes_with_one_price_three_prices_or_a_bared_soul(total, owed):
    table = closing("scrying")
    play(table, f"/roll {total}")
    assert (last_roll(table).owed, bool(ana(table).conditions)) == (owed, not owed)


def test_scryings_prices():
    table = closing("scrying")
    play(table, "/roll 7", "/choose 1 3 4")
    assert (ana(table).hunger, ana(table).mind_harm, len(ana(table).conditions)) == (1, 2, 1)


@pytest.mark.parametrize(("total", "owed"), [(12, 1), (7, 2), (2, 0)])
def test_empowering_executes_with_one_price_two_prices_or_a_risk_come_true(total, owed):
    table = executing(function="empowering")
    play(table, f"Ana: /roll {total}")
    assert (last_roll(table).owed, risks_come_true(table)) == (owed, not owed)


def test_empowerings_prices():
    table = roll(executing("Ana,Ben,Cy", function="empowering"), "Ana", 6)
    assert [seat.harm for seat in table.state.seats] == [2, 1, 1]


@pytest.mark.parametrize(
    ("total", "lost", "burnout"), [(12, 0, False), (7, 1, False), (2, 0, True)]
)
def test_empowering_closes_with_all_mercies_two_mercies_or_a_burnout(total, lost, burnout):
    table = roll(closing("empowering"), "Ana", total)
    assert (len(ana(table).conditions), ana(table).burned_out) == (lost, burnout)
    assert table.state.sheet.stage == "done"


@pytest.mark.parametrize(
    ("totals", "outcome"),
    [((7, 2), "success"), ((7, 7, 2), "success"), ((7, 2, 2), "cost"), ((2, 2, 2), "failure")],
)
def test_the_outcome_is_announced_as_closing_starts(totals, outcome):
    table = roll_all(executing(NAMES[: len(totals)]), *totals)
    assert table.state.sheet.outcome is None
    play(table, "/next")
    assert (table.state.sheet.outcome, table.state.sheet.catastrophe) == (outcome, None)


@pytest.mark.parametrize(
    ("totals", "needs", "catastrophe"),
    [
        ((2, 2, 2), (), True),
        ((2, 2, 12), (), False),
        ((2, 2, 12), ("leading",), True),
        ((2, 2, 12), ("scrying",), False),
        ((2, 12, 12), ("leading", "leading"), False),
        ((12, 12, 12), ("leading", "linking", "binding"), True),
    ],
)
def test_three_closing_misses_and_untaken_functions_are_a_catastrophe(totals, needs, catastrophe):
    table = planned("Ana,Ben,Cy", *(f"/need {name}" for name in needs))
    sheet = performed(table, (12, 12, 12), totals).state.sheet
    assert (sheet.outcome, sheet.catastrophe) == ("success", catastrophe)
    assert risks_come_true(table) == catastrophe + (totals.count(2) > 1)


def test_npcs_make_no_execution_roll_and_their_closing_at_plus_one_counts():
    seen = set()
    for seed in range(6):
        table = planned("Ana", "/npc Moth", "/need leading", "/need linking", seed=seed)
        sheet = performed(table, [12], [12]).state.sheet
        (made,) = sheet.npc_rolls
        assert (made.stage, made.total, len(sheet.rolls)) == ("closing", sum(made.dice) + 1, 2)
        seen.add((made.result is Result.MISS, sheet.catastrophe))
    assert seen == {(True, True), (False, False)}


def test_a_track_holds_six_and_a_vessel_who_fills_it_sees_the_ritual_through():
    table = executing("Ana,Ben", "Ana: /suffer 5 harm", function="empowering")
    play(roll_all(table, 7, 7), "/next")
    assert ana(roll_all(table, 12, 12)).harm == 6
    play(table, "/again")
    assert refused(table, "Ana: /function scrying") == "unable"
    play(table, "Ana: /recover", "Ana: /function scrying")
    assert ana(table).harm == 5


def test_scars_carry_into_the_next_ritual_and_the_sheet_starts_clean():
    table = burned_out()
    play(table, "Ana: /suffer debt a tooth", "Ana: /suffer condition cold", "Ana: /suffer 2 hunger")
    before = table.state.seats
    play(table, "/again")
    sheet = table.state.sheet
    assert (table.state.seats, sheet.entries, sheet.parts, sheet.rolls) == (before, (), (), ())
    assert refused(table, "Ana: /function scrying") == "unable"
    assert refused(prepared(plan(table)), "Ana: /roll") == "no_function"


def test_each_debt_is_owed_and_settled_on_its_own():
    table = planned("Ana", "/suffer debt a tooth", "/suffer debt a tooth", "/settle tooth")
    assert labels(table.game.texts, ana(table).debts) == ["a tooth"]


def test_two_recovery_scenes_end_a_burnout():
    table = burned_out()
    play(table, "Ana: /recover")
    assert ana(table).burned_out
    play(table, "/again", "Ana: /recover")
    assert (ana(table).burned_out, ana(table).harm) == (False, 0)


def test_a_double_ends_a_burnout_and_both_cures_wait_for_planning_or_done():
    table = burned_out()
    assert refused(table, "Ben: /double") == "not_burned_out"
    play(table, "Ana: /double")
    assert (ana(table).burned_out, ana(table).harm) == (False, 2)
    assert {refused(executing(), line) for line in ("/recover", "/double")} == {"wrong_stage"}


def test_the_odds_follow_the_sheet():
    table = executing("Ana", "/need leading", "/need linking")
    assert odds(table.state).outcomes[Outcome.SUCCESS] == pytest.approx(26 / 36)
    assert odds(table.state).catastrophe == pytest.approx(10 / 36)
    assert odds(roll(table, "Ana", 2).state).outcomes[Outcome.FAILURE] == 1
