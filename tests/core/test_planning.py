"""A circle's first two stages."""

import pytest

from facilitator.core.ritual.preparation import open_picks
from facilitator.core.terms import Stat, Verb
from facilitator.errors import UserError
from facilitator.rulebook.book import standard_rulebook
from testkit.tables import NAMES, make_circle, play
from tests.core.steps import planned, prepared, refused, roll_all, waiting

BY_STAGE = {
    "planning": [
        "/stats 1 1",
        "/goal bind",
        "/component blood",
        "/risk die",
        "/function leading",
        "/need leading",
        "/rushed",
        "/npc Moth",
        "/drop song",
    ],
    "preparation": ["/prepare blood, drugs"],
    "execution": ["/roll", "/choose 1", "/move the long stare"],
    "done": ["/again"],
}


def preparing(players="Ana,Ben", *lines):
    return planned(players, *lines, "/next")


def test_nothing_of_a_stage_is_accepted_outside_it_but_narration_is_welcome_in_all():
    table, seen = planned("Ana"), []
    for step in ("/next", "/prepare blood, drugs", "/roll 6 6", "/next", "/roll 1 1", "/again"):
        seen.append(stage := table.state.sheet.stage)
        foreign = BY_STAGE.keys() - {stage, "execution" if stage == "closing" else stage}
        reasons = {refused(table, line) for other in foreign for line in BY_STAGE[other]}
        assert reasons == {"wrong_stage"}
        assert play(table, "/narrate The candles lean.").told
        play(table, step)
    assert list(dict.fromkeys(seen)) == ["planning", "preparation", "execution", "closing", "done"]


@pytest.mark.parametrize("line", ["/place A roof.", "/call both", "/ritual", "/accept", "/cut"])
def test_the_search_has_no_place_in_a_circle(line):
    assert refused(make_circle(), line) == "not_now"


def test_the_limit_is_thirteen_with_npcs_included():
    table = make_circle(NAMES[:12])
    play(table, "/npc Moth")
    assert refused(table, "/npc Wren") == refused(table, "/join Wren") == "circle_full"
    play(table, "/drop Moth", "/join Wren")
    with pytest.raises(UserError, match="13"):
        make_circle((*NAMES, "Ned"))


def test_over_nine_participants_get_a_warning():
    table = make_circle(NAMES[:8])
    assert len(play(table, "/npc Moth").aloud) + 1 == len(play(table, "/npc Wren").aloud)


def test_an_npc_needs_a_name_of_their_own():
    table = planned("Ana,Ben", "/npc Moth")
    assert {refused(table, x) for x in ("/npc ana", "/npc MOTH", "/join moth")} == {"name_taken"}


def test_the_sheet_names_the_reach():
    reaches = [standard_rulebook().rules.reach(count) for count in (1, 2, 3, 7, 8, 13)]
    assert [each.split()[-1] for each in reaches] == ["room"] * 2 + ["district"] * 2 + ["city"] * 2


def test_stats_default_to_nought_and_run_from_minus_one_to_three():
    table = make_circle()
    assert (table.state.seats[0].power, table.state.seats[0].vision) == (0, 0)
    assert {refused(table, f"/stats {bad}") for bad in ("4 0", "0 -2")} == {"stat_out_of_range"}
    play(table, "Ana: /stats -1 3")
    assert (table.state.seats[0].power, table.state.seats[0].vision) == (-1, 3)


def test_each_list_takes_several_entries_and_the_tables_own():
    table = planned("Ana", "/goal summon, destroy", "/component a wet sock", "/goal bind")
    sheet = table.state.sheet
    assert {entry.what for entry in sheet.listed(Verb.GOAL)} == {"bind", "summon", "destroy"}
    assert [len(sheet.listed(kind)) for kind in (Verb.GOAL, Verb.COMPONENT)] == [3, 2]
    assert "warden" in table.game.texts.passage(sheet.listed(Verb.RISK)[0].why).words
    assert refused(table, f"/component {', '.join(f'bell {n}' for n in range(11))}") == "list_full"


def test_nothing_counts_as_a_component_and_mixes_with_no_other():
    table = planned("Ana")
    assert refused(table, "/component nothing") == "nothing_mixed"
    play(table, "/drop song")
    assert refused(table, "/component nothing, blood") == "nothing_mixed"
    play(table, "/component nothing")
    assert refused(table, "/component blood") == "nothing_mixed"
    play(table, "/next")


@pytest.mark.parametrize("lacking", ["/drop bind", "/drop song", "/drop seen", "/join Cy"])
def test_planning_ends_only_with_a_goal_a_component_a_risk_and_every_function(lacking):
    assert refused(planned("Ana,Ben", lacking), "/next") == "plan_incomplete"


def test_planning_needs_one_vessel_who_is_able():
    table = planned("Ana", "/suffer 6 harm")
    assert refused(table, "/next") == "plan_incomplete"
    play(table, "/recover", "/function scrying", "/next")


def test_each_function_executes_with_its_stat():
    functions = [each for each in standard_rulebook().rules.functions if each.name != "own"]
    by_stat = {stat: sorted(f.name for f in functions if f.stat is stat) for stat in Stat}
    assert {stat: " ".join(names) for stat, names in by_stat.items()} == {
        "power": "anchoring empowering harming protecting sacrificing summoning",
        "vision": "binding communing leading linking scrying succumbing",
    }


def test_a_new_function_replaces_the_old_and_vessels_may_share_one():
    table = planned("Ana,Ben,Cy", "Ana: /function anchoring")
    assert [part.function for part in table.state.sheet.parts] == ["anchoring", *["scrying"] * 2]


def test_a_function_of_the_tables_own_needs_its_stat():
    table = make_circle()
    assert refused(table, "/function zithering") == "unknown_function"
    assert refused(table, "/need zithering") == "unknown_function"
    play(table, "Ana: /function zithering | vision")
    assert table.state.sheet.part("Ana").stat == "vision"


def test_a_vessel_who_sits_out_gives_up_their_function_and_seats_are_fixed_once_under_way():
    table = planned("Ana,Ben", "Ben: /leave")
    assert refused(table, "Ana: /leave") == "needed_at_table"
    play(table, "/next")
    assert waiting(table) == ["Ana"]
    assert refused(table, "Ben: /return") == refused(table, "/join Cy") == "wrong_stage"


@pytest.mark.parametrize(
    ("picks", "reason"),
    [
        ("blood", "too_few_picks"),
        ("blood, drugs, sex", "too_many_picks"),
        ("blood, blood", "pick_twice"),
        ("sex power, sex vision", "pick_twice"),
        ("nothing, blood", "nothing_stands_alone"),
        ("blood, knitting", "unknown_pick"),
    ],
)
def test_a_vessel_picks_exactly_two_different_preparations(picks, reason):
    assert refused(preparing(), f"Ana: /prepare {picks}") == reason


def test_a_vessel_picks_one_when_time_is_short_and_picks_once():
    table = preparing("Ana,Ben", "/rushed")
    assert refused(table, "Ana: /prepare blood, drugs") == "too_many_picks"
    play(table, "Ana: /prepare blood")
    assert refused(table, "Ana: /prepare drugs") == "already_prepared"


@pytest.mark.parametrize(
    ("picks", "power", "vision"),
    [
        ("blood, drugs", 2, 0),
        ("movement, cleansing", 1, 1),
        ("meditation, sex power", 1, 1),
        ("sacrifice vision, place vision", 0, 2),
        ("place power, entity power", 2, 0),
        ("blood vision, recovery", 1, 0),
        ("nothing power", -1, 0),
        ("nothing vision", 0, -1),
    ],
)
def test_the_bonuses_of_picks_hold_for_execution_and_closing(picks, power, vision):
    table = roll_all(prepared(planned("Ana,Ben"), picks), 7, 7)
    play(table, "/next", "Ana: /roll 7")
    totals = [roll.total for roll in table.state.sheet.rolls if roll.name == "Ana"]
    assert totals == [7 + vision, 7 + power]


def test_recovery_heals_one_and_an_entity_leaves_a_debt():
    table = prepared(planned("Ana", "/suffer 2 mind harm"), "recovery, entity")
    assert (table.state.seats[0].mind_harm, len(table.state.seats[0].debts)) == (1, 1)


@pytest.mark.parametrize(
    ("limit", "pick"),
    [("/line blood", "blood"), ("/veil sex", "sex"), ("/line Sacrifice", "sacrifice")],
)
def test_lines_and_veils_hide_picks(limit, pick):
    table = preparing("Ana", limit)
    assert pick not in [each.name for each in open_picks(table.state)]
    assert refused(table, f"/prepare {pick}, movement") == "pick_hidden"


def test_preparation_ends_when_everyone_with_a_function_has_picked():
    table = preparing("Ana,Ben,Cy", "Cy: /suffer 6 harm")
    assert refused(table, "Cy: /prepare blood, drugs") == "no_function"
    play(table, "Ben: /prepare blood, drugs")
    assert refused(table, "Ben: /next") == "stage_unfinished"
    play(table, "Ana: /prepare nothing")
    assert table.state.sheet.stage == "execution"
