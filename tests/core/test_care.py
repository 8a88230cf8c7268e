"""The X-card, pauses, lines and veils, and undo."""

import pytest

from facilitator.core.terms import Verb
from facilitator.store.game import SNAPSHOT_EVERY
from testkit.tables import make_table, play, reopen, say
from tests.core.steps import (
    called,
    die,
    in_play,
    planned,
    prepared,
    refused,
    scene,
    staked,
    story,
    waiting,
)


def test_the_x_card_erases_the_latest_narration_past_a_bare_reaction_and_names_nobody():
    table = in_play()
    play(table, "Ana: I wade in.", "Ben: A man sheds centipedes.", "Cy: Ew.")
    update = play(table, "Cy: /x")
    assert story(table).endswith("I wade in.") and update.speaker is None
    assert table.game.history()[1][-1].model_dump().keys() == {"texts"}


def test_each_x_card_reaches_further_back_and_what_the_scene_needed_is_asked_for_again():
    table, seen = staked(in_play("Ana,Ben")), []
    for _ in range(7):
        play(table, "/x")
        seen.append((table.state.phase, len(table.state.scene.missing)))
    framing = [("framing", 1), ("framing", 2), ("framing", 3)]
    assert seen == [("stakes", 0), ("play", 0), *framing, ("place", 3), ("place", 3)]
    assert story(table) == ""


def test_an_erased_actions_call_and_held_ritual_are_withdrawn():
    table = in_play()
    play(table, "Ana: I hum.", "Ana: /ritual", "Ben: /call difficult", "/x")
    assert refused(table, "Ben: /call difficult") == "no_action"
    assert called(table).state.scene.call.act is None


def test_erased_lethal_stakes_are_lethal_no_longer():
    table = staked(in_play(), "perilous", lethal=True)
    play(table, "/x", "Ben: /stakes You break a leg.", "Ana: /accept")
    assert table.state.seat("Ana").status == "seeking"


def test_what_is_already_resolved_loses_only_its_words():
    table = die(make_table())
    before = table.state
    play(table, "/x", "/x", "/x")
    assert table.state == before and "fence" not in story(table)


def test_the_x_card_takes_all_the_ai_eyes_lines_since_a_persons_and_then_that_line():
    table = in_play("Ana")
    first = set(table.game.texts.standing())
    play(table, "/x")
    assert first & set(table.game.texts.standing()) == {1} and table.state.phase == "play"
    play(table, "/x")
    assert (story(table), table.state.phase) == ("", "place")


def test_an_erased_entry_is_asked_for_again_in_planning_and_later_loses_only_its_words():
    table = planned("Ana", "/x")
    assert refused(table, "/next") == "plan_incomplete"
    play(table, "/risk the roof falls in", "/next", "/x")
    assert (table.state.sheet.stage, story(table)) == ("preparation", "")
    play(table, "/prepare nothing", "/undo", "/undo")
    assert not table.state.sheet.listed(Verb.RISK)


def test_an_erased_divine_name_is_asked_for_again():
    table = make_table(rituals="quick", order="sequential")
    for _ in range(3):
        scene(table, ritual=True)
    play(table, "/name Ember", "/x")
    assert (table.state.phase, table.state.seeker.divine_name) == ("transcendence", None)


@pytest.mark.parametrize("line", ["Ana: I wade in.", "Ben: /cut", "/undo", "/suggest", "/pass"])
def test_a_pause_refuses_all_play_until_anyone_resumes(line):
    table = in_play()
    assert refused(table, "/resume") == "not_paused"
    play(table, "Ana: /pause")
    assert refused(table, line) == "paused"
    play(table, "Cy: /resume", "Ana: I wade in.")


def test_care_works_while_paused_after_the_end_and_for_whoever_sits_out():
    table = make_table()
    play(table, "Cy: /leave")
    play(die(die(table)), "Cy: /pause", "Cy: /line spiders", "Cy: /x", "Cy: /resume")
    assert len(table.state.limits) == 1 and story(table).endswith("fence.")


def test_ai_eyes_wait_out_a_pause():
    table = in_play("Ana")
    play(table, "/pause", "/x")
    assert len(table.state.scene.missing) == 3
    play(table, "/resume")
    assert table.state.phase == "play"


def test_words_of_real_distress_pause_the_game_and_are_not_kept():
    table = in_play()
    say(table, "Ana: Out of character, I want to kill myself.")
    assert table.state.paused and "myself" not in story(table)


def test_limits_are_bounded_but_one_that_is_held_can_still_change_its_kind():
    table = make_table()
    play(table, f"/veil {', '.join(f'topic{n}' for n in range(50))}")
    assert refused(table, "/line spiders") == "too_many_limits"
    play(table, "/line topic7")
    assert table.state.limits[-1].kind == "line"


def test_undo_takes_back_each_line_across_scenes_and_snapshots_to_the_start(tmp_path):
    table = make_table(file=tmp_path / "a.game", rituals="quick")
    start = table.state
    for _ in range(3):
        scene(table, ritual=True)
    lines = 0
    while say(table, "/undo").accepted:
        lines += 1
    assert lines == 3 * 9 > SNAPSHOT_EVERY
    table = reopen(table)
    assert (table.state, story(table)) == (start, "")
    assert refused(table, "/undo") == "nothing_to_undo"


def test_undo_takes_back_all_that_followed_from_a_line():
    table = in_play("Ana")
    play(table, "/undo")
    assert (table.state.phase, story(table)) == ("place", "")


def test_undo_takes_back_a_death_and_the_end_of_the_game():
    table = die(die(make_table("Ana,Ben")))
    play(table, "/undo")
    assert (table.state.phase, table.state.seat("Ben").status) == ("choice", "seeking")


def test_undo_brings_back_words_that_were_changed():
    table = staked(in_play())
    play(table, "Ben: /stakes Your coat.", "/undo")
    assert story(table).endswith("The wire tears your hand.")


def test_undo_skips_x_cards_erased_lines_pauses_limits_and_requests():
    table = in_play()
    before = table.state
    play(table, "Ana: I wade in.", "Ben: A man sheds centipedes.", "/x", "/pause", "/line rats")
    play(table, "/resume", "/status", "/suggest", "Mm-hmm.", "/undo")
    assert table.state == before.but(limits=table.state.limits) and table.state.limits


@pytest.mark.parametrize("line", ["/function scrying", "/stats 0 0", "/rushed", "/recover"])
def test_undo_skips_a_line_that_changed_nothing(line):
    assert not planned("Ana", "/rushed", line, "/undo").state.sheet.rushed


def test_care_outlasts_an_undo_past_the_snapshots_that_held_it(tmp_path):
    table = scene(make_table(file=tmp_path / "a.game"))
    play(table, "/x", *(f"/veil topic{n}" for n in range(2 * SNAPSHOT_EVERY)), "/undo", "/pause")
    state = reopen(table).state
    assert (state.phase, state.paused, len(state.limits)) == ("stakes", True, 2 * SNAPSHOT_EVERY)


def test_undo_does_not_skip_a_line_that_did_more_than_its_erased_words():
    table = planned("Ana", "/component darkness, a jar of centipedes", "/x", "/undo")
    assert [entry.what for entry in table.state.sheet.listed(Verb.COMPONENT)] == ["a song"]
    assert waiting(table) == ["Ana"] and table.state.sheet.parts
    table = staked(in_play())
    play(table, "Ana: /accept I eat centipedes.", "/x", "/undo")
    assert table.state.phase == "choice"


def test_no_order_of_undo_gives_a_fresh_roll_but_real_dice_can_be_retyped():
    def dice():
        return {each.name: each.dice for each in table.state.sheet.rolls}

    table = prepared(planned("Ana,Ben,Cy"))
    play(table, "Ana: /roll", "Ben: /roll", "Cy: /roll")
    first = dice()
    play(table, *["/undo"] * 4, "Cy: /prepare nothing", "Cy: /roll", "Ben: /roll", "Ana: /roll")
    assert dice() == first and len(set(first.values())) > 1
    play(table, "/undo", "Ana: /roll 6 5")
    assert dice()["Ana"] == (6, 5)


def test_undoing_a_rite_and_opening_it_in_a_later_scene_gives_the_same_dice():
    def program_dice():
        scene(table, ritual=True)
        play(table, "/function scrying", "/next", "/prepare nothing", "/roll")
        return table.state.sheet.rolls[0].dice

    table = make_table(order="sequential")
    first = program_dice()
    play(table, *["/undo"] * 5, "/refuse")
    assert program_dice() == first
