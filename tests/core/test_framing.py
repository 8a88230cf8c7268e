"""Opening a scene."""

import pytest

from facilitator.core.asks import asks
from facilitator.core.terms import Verb
from testkit.tables import FRAMING, make_table, play, say
from tests.core.steps import in_play, refused, scene, story, waiting

PEOPLE, BIZARRE, DANGER, DETAIL = (FRAMING[k] for k in ("people", "bizarre", "danger", "detail"))
FOUR = "Ana,Ben,Cy,Dee"


def placed(players="Ana,Ben,Cy", **choices):
    table = make_table(players, **choices)
    play(table, "Ana: /place A roof.")
    return table


def test_the_seeker_gives_the_place_first():
    table = make_table()
    assert (table.state.phase, waiting(table)) == ("place", ["Ana"])
    assert refused(table, "Ben: /place A roof.") == "seeker_only"
    assert refused(table, f"Ben: {PEOPLE}") == "place_first"
    play(table, "A flooded underpass.")
    assert table.state.phase == "framing"


@pytest.mark.parametrize("line", [PEOPLE, BIZARRE, DANGER, DETAIL])
def test_only_the_eyes_add_elements(line):
    assert refused(placed(), f"Ana: {line}") == "eyes_only"


@pytest.mark.parametrize("left_out", ["people", "bizarre", "danger"])
def test_play_needs_all_three_elements(left_out):
    table = placed("Ana,Ben")
    play(table, *(f"Ben: {each}" for each in (PEOPLE, BIZARRE, DANGER) if left_out not in each))
    play(table, f"Ben: {DETAIL}")
    assert (table.state.phase, table.state.scene.missing) == ("framing", [left_out])
    assert refused(table, "Ana: /narrate I climb.") == "scene_not_open"
    assert refused(table, "Ben: /call difficult") == "scene_not_open"


def test_an_element_is_given_once():
    table = placed()
    play(table, f"Ben: {PEOPLE}")
    assert refused(table, "Cy: /people A nurse.") == "element_already_given"


@pytest.mark.parametrize(("players", "ai_eyes"), [(FOUR, 0), ("Ana,Ben,Cy", 1)])
def test_three_eyes_give_one_element_each_and_ai_eyes_count(players, ai_eyes):
    table = placed(players, ai_eyes=ai_eyes)
    play(table, f"Ben: {PEOPLE}")
    assert refused(table, f"Ben: {BIZARRE}") == "one_element_each"
    assert refused(table, "Ben: /danger a boy") == "one_element_each"


def test_with_fewer_eyes_one_may_give_several_but_no_eye_stays_silent():
    table = placed()
    play(table, f"Ben: {PEOPLE}", f"Ben: {BIZARRE}", f"Ben: {DANGER}")
    assert (table.state.phase, asks(table.state)) == ("framing", [("Cy", Verb.DETAIL)])
    play(table, "Cy: It smells of oranges.")
    assert table.state.phase == "play"


def test_the_deal_goes_round_the_eyes_with_the_people_first_and_details_last():
    assert asks(placed("Ana,Ben,Cy,Dee,Eli").state) == [
        ("Ben", "people"),
        ("Cy", "bizarre"),
        ("Dee", "danger"),
        ("Eli", "detail"),
    ]


@pytest.mark.parametrize("order", ["alternating", "sequential"])
def test_the_deal_shifts_each_scene(order):
    table, first_asked = make_table(FOUR, order=order), []
    for _ in range(3):
        play(table, "/place A roof.")
        first_asked.append(waiting(table)[0])
        scene(table)
    assert first_asked == ["Ben", "Cy", "Dee"]


def test_people_are_dealt_to_before_ai_eyes_who_speak_after_them():
    table = placed("Ana,Ben", ai_eyes=3)
    assert asks(table.state)[0] == ("Ben", "people")
    assert len(table.state.scene.contributions) == 1
    play(table, f"Ben: {PEOPLE}")
    assert table.state.phase == "play"
    assert all(table.state.scene.given_by(eye.name) for eye in table.state.eyes)


def test_an_eye_may_give_another_missing_element_and_the_rest_are_dealt_again():
    table = placed(FOUR)
    play(table, f"Dee: {PEOPLE}")
    assert asks(table.state) == [("Ben", "bizarre"), ("Cy", "danger")]


def test_an_eye_who_gave_only_a_detail_can_still_be_needed_for_an_element():
    table = placed(FOUR)
    play(table, f"Ben: {DETAIL}", f"Cy: {PEOPLE}", f"Dee: {BIZARRE}")
    assert asks(table.state) == [("Ben", "danger")]


def test_a_pass_brings_suggestions_and_a_second_pass_takes_one():
    table = placed(FOUR)
    play(table, "Ben: /pass")
    offered = table.context("Ben").offered
    assert len(offered) == 3 and "people" in table.state.scene.missing
    play(table, "Ben: /pass")
    assert "people" not in table.state.scene.missing and offered[0] in story(table)


def test_only_somebody_who_is_asked_can_pass():
    assert refused(placed(), "Ana: /pass") == "not_asked"


def test_a_danger_in_a_full_sentence_is_whole():
    table = placed()
    play(table, "Ben: /danger The boy is about to fall from the ledge.")
    assert "danger" not in table.state.scene.missing


def test_a_danger_in_parts_is_missing_until_it_has_all_three():
    table = placed(FOUR)
    play(table, "Ben: /danger a courier", "Ben: she may drown")
    assert "danger" in table.state.scene.missing and ("Ben", "danger") in asks(table.state)
    play(table, "Ben: her bike has pinned her leg")
    assert "danger" not in table.state.scene.missing


def test_a_whole_danger_replaces_one_in_parts_and_its_giver_is_dealt_to_again():
    table = placed(FOUR)
    play(table, "Ben: /danger a stray dog | it may starve", f"Cy: {DANGER}")
    assert "stray dog" not in story(table)
    assert asks(table.state) == [("Ben", "people"), ("Dee", "bizarre")]


def test_giving_another_element_gives_up_a_begun_danger():
    table = placed(FOUR)
    play(table, "Ben: /danger a stray dog", f"Ben: {PEOPLE}")
    assert waiting(table) == ["Cy", "Dee"] and "stray dog" not in story(table)


@pytest.mark.parametrize("talk", ["Mm-hmm.", "Wait, whose turn is it?", "Hang on a second."])
def test_filler_a_question_or_side_talk_answers_nothing(talk):
    table = placed()
    before = table.state
    say(table, f"Ben: {talk}")
    assert table.state == before


def test_whoever_gave_a_place_or_an_element_can_add_to_it_or_change_it():
    table = placed()
    play(table, f"Ben: {PEOPLE}", "Ben: /add She is barefoot.", "Ana: /place A pier.")
    assert len(table.state.scene.given(Verb.PEOPLE).texts) == 2
    assert refused(table, "Cy: /add It rains.") == "nothing_to_add_to"
    play(table, "Ben: /people A nurse.")
    assert story(table) == "A pier. A nurse."


def test_the_frame_is_fixed_once_somebody_has_acted():
    table = in_play()
    play(table, "Ana: I climb the fence.")
    assert refused(table, "Ana: /place A pier.") == "scene_under_way"
    assert refused(table, "Ben: /people A nurse.") == "scene_under_way"


def test_details_and_additions_are_bounded():
    table = placed()
    play(table, *[f"Ben: {DETAIL}"] * 3, *["Ana: /add It rains."] * 11)
    assert refused(table, f"Ben: {DETAIL}") == refused(table, "Ana: /add It hails.") == "list_full"


def test_an_ai_eyes_latest_contribution_can_be_redrawn():
    table = placed("Ana")
    before = table.state.scene
    play(table, "/redraw bizarre")
    after = table.state.scene
    assert table.state.phase == "play"
    assert after.given(Verb.BIZARRE).texts != before.given(Verb.BIZARRE).texts
    assert after.given(Verb.PEOPLE) == before.given(Verb.PEOPLE)
    assert before.given(Verb.BIZARRE).texts[0] not in table.game.texts.standing()


def test_an_ai_eyes_latest_contribution_can_be_replaced():
    table = placed("Ana")
    play(table, "Actually, the kettle is about to fall on a child.")
    latest = table.state.scene.contributions[-1]
    assert "kettle" in table.game.texts.passage(latest.texts[0]).words
    assert table.state.phase == "play" and table.state.is_ai(latest.by)


def test_what_has_been_built_on_or_was_said_by_a_person_is_not_redrawn():
    table = placed("Ana")
    play(table, "I sit on the ledge.")
    assert refused(table, "/redraw people") == "nothing_to_redraw"
    assert refused(in_play(), "Ana: /redraw") == "nothing_to_redraw"
