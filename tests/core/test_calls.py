"""Free play, calls and stakes."""

import pytest

from facilitator.core import events as ev
from facilitator.core.terms import Phase
from testkit.tables import Bot, make_table, open_scene, play, say
from tests.core.steps import called, in_play, refused, scene, staked, story, waiting, words_of

MORTAL = "Ben: The busker dives in after her."


def aimed_at(table):
    return words_of(table, table.state.scene.call.action)


def events_of(table, kind):
    return [event for event in table.game.history()[1] if isinstance(event, kind)]


def test_with_nothing_to_aim_at_a_call_is_refused():
    table = in_play()
    assert waiting(table) == []
    assert refused(table, "Ben: /call difficult") == refused(table, "Ana: /both") == "no_action"


@pytest.mark.parametrize("words", ["Is the water deep?", "Oh no."])
def test_a_question_or_a_bare_reaction_is_no_action(words):
    table = in_play()
    play(table, f"Ana: {words}")
    assert refused(table, "Ben: /call difficult") == "no_action"


def test_someone_else_must_call_an_action():
    table = in_play()
    play(table, MORTAL)
    assert refused(table, "Cy: /call difficult") == "no_action"
    play(table, "Ana: I wade in.")
    assert refused(table, "Ana: /call difficult") == "own_action"


def test_an_eyes_call_aims_at_the_seekers_latest_action_however_much_is_narrated_since():
    table = in_play()
    play(table, "Ana: I wade in.", "Ana: I lift the bike.", *[MORTAL] * 10, "Cy: /call perilous")
    call = table.state.scene.call
    assert (call.kind, call.actor, call.caller) == ("perilous", "Ana", "Cy")
    assert aimed_at(table) == "I lift the bike."


def test_the_seekers_call_aims_at_the_eyes_latest_action():
    table = in_play()
    play(table, "Ana: I wade in.", MORTAL, "Cy: The courier kicks free.", "Ana: /call difficult")
    assert (table.state.scene.call.actor, aimed_at(table)) == ("Cy", "The courier kicks free.")


def test_the_caller_may_point_at_another_recent_action_until_stakes_are_stated():
    table = in_play()
    play(table, "Ana: I lift the bike.")
    assert refused(called(table), "Ben: /aim the moon") == "no_such_action"
    assert refused(table, "Ana: /aim bike") == "calling_side_only"
    play(table, "Ana: /ritual", "Ben: /aim bike")
    assert (aimed_at(table), table.state.scene.call.act) == ("I lift the bike.", None)
    play(table, "Ben: /stakes Your coat.")
    assert refused(table, "Ben: /aim fence") == "stakes_already_stated"


def test_a_mortals_action_is_answered_by_its_eye_resolved_once_and_the_scene_goes_on():
    table = in_play()
    play(table, MORTAL, "Ana: /call perilous")
    assert waiting(table) == ["Ana"]
    play(table, "Ana: /stakes He is swept away.")
    assert waiting(table) == ["Ben"]
    assert refused(table, "Cy: /accept") == refused(table, "Ana: /accept") == "actor_only"
    play(table, "Ben: /accept")
    assert (table.state.phase, table.state.scene.number) == ("play", 1)
    assert refused(table, "Ana: /call difficult") == "no_action"


def test_the_first_call_stands_and_a_differing_one_only_brings_a_question():
    table = called(in_play())
    before = table.state
    assert say(table, "Cy: /call perilous").say and table.state == before
    assert refused(table, "Cy: /call difficult") == "call_stands"


def test_the_calling_side_may_raise_to_both_until_stakes_are_stated():
    table = called(in_play())
    assert refused(table, "Ana: /call both") == "call_stands"
    play(table, "Cy: /call both")
    assert table.state.scene.call.kind == "both"
    table = staked(in_play())
    say(table, "Cy: /call both")
    assert table.state.scene.call.kind == "difficult"


@pytest.mark.parametrize("reach", [called, staked])
def test_a_withdrawn_call_is_as_if_never_made(reach):
    table = reach(in_play())
    assert refused(table, "Ana: /withdraw") == "calling_side_only"
    play(table, "Cy: /withdraw")
    assert (table.state.phase, table.state.scene.call) == ("play", None)
    assert "wire" not in story(table)
    assert refused(table, "Cy: /withdraw") == "no_call"
    play(table, "Ben: /call perilous")
    assert aimed_at(table) == "I climb the fence."


def test_the_calling_side_states_the_stakes_before_the_actor_answers():
    table = called(in_play())
    assert (table.state.phase, waiting(table)) == ("stakes", ["Ben"])
    assert refused(table, "Ana: /stakes Nothing at all.") == "calling_side_only"
    assert refused(table, "Ana: /accept") == refused(table, "Ana: /refuse") == "stakes_first"
    play(table, "Cy: /stakes Your coat.")
    assert (table.state.phase, waiting(table)) == ("choice", ["Ana"])


def test_only_whoever_stated_the_stakes_can_add_to_them_or_change_them():
    table = staked(in_play())
    assert refused(table, "Cy: /stakes Your hat.") == "stakes_already_stated"
    play(table, "Ben: /add And your sleeve.")
    assert len(table.state.scene.call.stakes.texts) == 2
    play(table, "Ben: /stakes Your coat.")
    assert story(table).endswith("I climb the fence. Your coat.")


@pytest.mark.parametrize(
    ("kind", "answer", "success"),
    [
        ("difficult", "accept", True),
        ("difficult", "refuse", False),
        ("perilous", "accept", True),
        ("perilous", "refuse", False),
        ("both", "accept", False),
    ],
)
def test_the_fetishs_action_ends_the_scene_whatever_its_result(kind, answer, success):
    table = scene(in_play(), kind, answer=answer)
    assert [event.success for event in events_of(table, ev.Resolved)] == [success]
    assert (table.state.phase, table.state.scene.number) == ("place", 2)
    assert table.state.seat("Ana").status == "seeking"


def test_both_cannot_be_refused():
    assert refused(staked(in_play(), "both"), "Ana: /refuse") == "cannot_refuse_both"


def test_the_rest_of_the_answer_and_what_follows_it_are_the_scenes_closing_words():
    table = staked(in_play())
    play(table, "Ana: /accept I land in the nettles.", "Cy: The dog stops barking.")
    assert story(table).endswith("I land in the nettles. The dog stops barking.")
    assert (table.state.phase, events_of(table, ev.Narrated)[-1].role) == ("place", "closing")
    play(table, "Ben: A car park under snow.")
    assert table.state.phase == "framing"


def test_the_seeker_may_ask_the_eyes_to_judge_an_action():
    table = in_play()
    assert refused(table, "Ana: /judge") == "no_action"
    play(table, "Ana: I wade in.")
    assert refused(table, "Ben: /judge") == "seeker_only"
    assert refused(table, "Ben: /allow") == "not_asked"
    play(table, "Ana: /judge")
    assert table.state.scene.judging
    play(table, "Ben: /allow")
    assert not table.state.scene.judging


def test_after_eight_uncalled_actions_the_eyes_are_nudged():
    table = in_play()
    spoke = [bool(play(table, "Ana: I walk on.").aloud) for _ in range(9)]
    assert spoke == [False] * 7 + [True, False]


def test_a_slip_gets_at_most_a_reminder():
    table = in_play()
    assert play(table, "Ben: The busker secretly thinks of his mother.").told


def test_the_seeker_and_one_eye_may_cut_a_scene_which_earns_nothing():
    table = in_play()
    play(table, "Ben: /cut")
    assert refused(table, "Cy: /cut") == "cut_needs_other_side"
    play(table, "Ana: /cut")
    assert (table.state.scene.seeker, table.state.seat("Ana").fragments) == ("Ben", 0)


def test_playing_on_drops_a_proposed_cut():
    table = in_play()
    play(table, "Ben: /cut", "Ana: I wade in.", "Ana: /cut")
    assert table.state.scene.number == 1


def test_ai_eyes_let_a_scene_breathe_for_two_actions_and_then_call_a_risky_one():
    table, phases = in_play("Ana"), []
    for _ in range(3):
        play(table, "I jump across the gap.")
        phases.append(table.state.phase)
    assert phases == ["play", "play", "choice"]


def test_at_most_one_call_in_six_of_the_ai_eyes_is_both():
    table = make_table("Ana")
    bot = Bot(table, ritual_share=0)
    while table.state.scene.number < 30:
        line = "I jump across the gap." if table.state.phase is Phase.PLAY else bot.next_line()
        lethal = table.state.scene.call and table.state.scene.call.stakes.lethal
        play(table, "/refuse" if lethal else line)
    kinds = [event.call.kind for event in events_of(table, ev.Resolved)]
    assert "both" in kinds
    assert all(kinds[at : at + 6].count("both") <= 1 for at in range(len(kinds)))


def test_ai_eyes_answer_for_their_own_mortals_at_once():
    table = open_scene(make_table("Ana"))
    play(table, "I wave at them.", "/call difficult", "/stakes They drop what they hold.")
    assert table.state.phase == "play"
    assert table.state.is_ai(events_of(table, ev.Resolved)[0].call.actor)
