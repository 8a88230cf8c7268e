"""Seats and the order of play."""

import pytest

from facilitator.core.game import legal
from facilitator.core.terms import Verb
from facilitator.errors import UserError
from facilitator.rulebook.book import standard_rulebook
from testkit.tables import NAMES, make_table, open_scene, play
from tests.core.steps import die, in_play, refused, scene, waiting


def seekers(table, scenes):
    found = []
    for _ in range(scenes):
        found.append((table.state.scene.seeker, table.state.round))
        scene(table)
    return found


def test_one_player_is_seeker_and_the_rest_are_eyes():
    state = make_table(first="Ben").state
    assert (state.scene.seeker, [eye.name for eye in state.eyes]) == ("Ben", ["Ana", "Cy"])


def test_a_card_has_two_acts_questions_stats_and_a_rite_for_each_act():
    rules = standard_rulebook().rules
    assert len({card.name for card in rules.cards}) == 12
    for card in rules.cards:
        assert len(card.acts) == 2 and card.questions
        assert sorted((card.power, card.vision)) == [0, 1]
        assert all(rules.function(act.function) for act in card.acts)


def test_each_player_is_dealt_a_different_card_and_its_stats():
    state = make_table(NAMES[:8]).state
    assert len({seat.card for seat in state.seats}) == 8
    assert all(seat.power == state.rules.card(seat.card).power for seat in state.seats)


def test_the_first_seeker_is_drawn_by_the_seed():
    drawn = [make_table(first=None, seed=seed).state.scene.seeker for seed in [*range(12), 0]]
    assert set(drawn) == {"Ana", "Ben", "Cy"} and drawn[0] == drawn[-1]


def test_only_the_first_seeker_may_be_a_volunteer():
    table = make_table()
    play(table, "Cy: /volunteer")
    assert (table.state.scene.seeker, table.state.scene.number) == ("Cy", 1)
    assert refused(scene(table), "Ben: /volunteer") == "not_now"


@pytest.mark.parametrize(("people", "eyes"), [(9, 0), (1, 0), (1, 5), (2, -1)])
def test_one_to_eight_people_play_with_up_to_four_ai_eyes_and_two_seats(people, eyes):
    with pytest.raises(UserError):
        make_table(NAMES[:people], ai_eyes=eyes)


def test_an_ai_eye_has_no_fetish_and_is_never_seeker():
    table = make_table("Ana,Ben", ai_eyes=2)
    machines = [seat for seat in table.state.seats if seat.ai]
    assert [seat.card for seat in machines] == ["", ""]
    assert Verb.VOLUNTEER not in legal(table.state, machines[0].name)
    assert seekers(table, 3) == [("Ana", 1), ("Ben", 1), ("Ana", 2)]


def test_alternating_play_goes_to_the_next_seat_and_a_round_is_everyone_once():
    assert seekers(make_table(first="Ben"), 4) == [("Ben", 1), ("Cy", 1), ("Ana", 1), ("Ben", 2)]


def test_sequential_play_keeps_the_seeker_until_their_story_ends_and_stays_in_round_one():
    table = make_table(first="Cy", order="sequential")
    assert seekers(table, 2) == [("Cy", 1)] * 2
    assert seekers(die(table), 2) == [("Ana", 1)] * 2


def test_finished_players_do_not_count_towards_a_round():
    table = die(scene(make_table()))
    assert seekers(table, 4) == [("Cy", 1), ("Ana", 2), ("Cy", 2), ("Ana", 3)]


def test_a_dead_player_is_asked_as_an_eye():
    table = die(make_table())
    play(table, "Ben: /place A roof.")
    assert set(waiting(table)) == {"Ana", "Cy"}


def test_the_last_seeker_plays_scene_after_scene_and_then_the_game_is_over():
    table = die(make_table("Ana,Ben"))
    assert [name for name, _ in seekers(table, 2)] == ["Ben", "Ben"]
    assert (die(table).state.phase, table.state.scene.seeker, waiting(table)) == ("over", None, [])
    assert refused(table, "Ana: /place A roof.") == "game_over"
    assert refused(table, "Ana: /join Cy") == "game_over"


def test_a_newcomer_gets_a_spare_card_and_a_scene_in_this_round():
    table = make_table("Ana,Ben", ai_eyes=1)
    play(table, "/join Cy")
    assert len({seat.card for seat in table.state.people}) == 3
    assert seekers(table, 4) == [("Ana", 1), ("Ben", 1), ("Cy", 1), ("Ana", 2)]


def test_a_newcomer_to_a_solo_game_is_dealt_to_before_the_ai_eyes():
    table = make_table("Ana")
    play(table, "/join Ben", "Ana: /place A roof.")
    assert waiting(table) == ["Ben"] and len(table.state.scene.missing) == 3


def test_a_newcomer_needs_a_free_name_and_a_free_seat():
    table = make_table(NAMES[:7], ai_eyes=1)
    assert refused(table, "/join ÁNA") == "name_taken"
    assert refused(table, f"/join {table.state.seats[-1].name}") == "name_taken"
    play(table, "/join Zoë")
    assert refused(table, "/join Zed") == "table_full"


@pytest.mark.parametrize("line", ["/join Dee", "Ben: /leave"])
def test_seats_change_only_between_scenes(line):
    assert refused(in_play(), line) == "only_between_scenes"


def test_whoever_sits_out_is_neither_asked_nor_seeker_until_they_come_back():
    table = make_table()
    play(table, "Ben: /leave")
    assert refused(table, "Ben: /volunteer") == "sitting_out"
    assert seekers(table, 3) == [("Ana", 1), ("Cy", 1), ("Ana", 2)]
    play(table, "Ben: /return")
    assert refused(table, "Ben: /return") == "not_sitting_out"
    assert seekers(table, 3) == [("Cy", 2), ("Ben", 2), ("Cy", 3)]


@pytest.mark.parametrize("order", ["alternating", "sequential"])
def test_a_seeker_who_sits_out_hands_the_scene_on(order):
    table = make_table(order=order)
    play(table, "Ana: /leave")
    assert (table.state.scene.seeker, table.state.scene.number) == ("Ben", 1)


def test_nobody_may_leave_the_table_with_no_eye_or_no_seeker():
    assert refused(make_table("Ana,Ben"), "Ben: /leave") == "needed_at_table"
    assert refused(make_table("Ana"), "Ana: /leave") == "needed_at_table"
    assert refused(die(die(make_table())), "Cy: /leave") == "needed_at_table"


def test_a_player_who_sat_out_the_end_can_come_back_to_finish_their_story():
    table = make_table()
    play(table, "Cy: /leave")
    assert die(die(table)).state.phase == "over"
    play(table, "Cy: /return")
    assert (table.state.scene.seeker, table.state.scene.number) == ("Cy", 3)


def test_a_danger_begun_by_an_eye_who_then_left_is_dealt_again():
    table = make_table()
    play(table, "/place A roof.", "Ben: /danger a boy", "Ana: /place A pier.", "/x", "Ben: /leave")
    play(table, "Ana: /place A yard.")
    assert waiting(table) == ["Cy"]
    assert open_scene(table).state.phase == "play"
