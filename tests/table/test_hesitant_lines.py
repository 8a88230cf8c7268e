"""What newcomers type on their phones when they are unsure."""

import pytest

from facilitator.core.terms import Phase
from facilitator.table.attribution import attribute
from facilitator.table.messages import Line
from facilitator.table.views.board import board
from facilitator.table.views.game import GameView
from facilitator.table.views.seat import SeatView
from facilitator.text.words import words
from facilitator.web.feed import Feed
from testkit.situations import fresh, lines_to_a_finale
from testkit.tables import make_table, play, said, say


def on_phone(table, seat, text):
    return table.step(Line(text, seat, private=True))


@pytest.mark.parametrize("line", ["hang on what happened to the courier", "why didnt that work"])
def test_a_question_with_no_question_mark_is_no_place(line):
    table = fresh("between")
    on_phone(table, "Ben", line)
    assert table.state.phase is Phase.PLACE


@pytest.mark.parametrize("line", ["argh that was not my answer", "oops didnt mean to send that"])
def test_regret_is_offered_an_undo(line):
    table = fresh("between")
    play(table, "Ben: A laundrette.", f"Ben: {line}", "Ben: yes")
    assert table.state.phase is Phase.PLACE


def test_a_shy_ruling_counts_once_it_has_been_asked_for():
    table = fresh("play")
    play(table, "Ana: /judge")
    assert "Difficult or Perilous" in GameView(table).question
    on_phone(table, "Ben", "perilous maybe?")
    assert table.state.scene.call.kind == "perilous"


def test_no_call_on_a_ritual_is_out_of_the_way_and_says_what_it_costs():
    table = fresh("play")
    play(table, "Ana: /ritual 1", "Ana: sorry, the noise one")
    assert table.state.scene.held_act == 1
    assert [each.key for each in SeatView(table, "Ben").page["main"]] == [
        "difficult",
        "perilous",
        "both",
    ]
    assert "only when it is called" in said(play(table, "Ben: /allow"))


def test_what_is_foretold_after_a_call_is_its_stakes():
    table = fresh("play")
    on_phone(table, "Ben", "perilous. you might slip")
    assert board(table, "", {})["call"]["stakes"] == "You might slip."


def test_an_apology_is_no_part_of_the_stakes():
    table = fresh("stakes")
    on_phone(table, "Ben", "oh sorry ana i guess you lose the bike")
    assert board(table, "", {})["call"]["stakes"] == "You lose the bike."


def test_a_typing_slip_joins_no_cast():
    table = make_table("Ana,Ben")
    play(table, "A laundrette.", "Destiny folds sheets.", "The dryers run cold.")
    play(table, "/danger the landlord is yelling at destiny becuase a machine flooded")
    assert [each["name"] for each in board(table, "", {})["so_far"]["cast"]] == [
        "Destiny",
        "The landlord",
    ]


def test_ideas_go_once_their_line_is_told():
    table = fresh("play")
    play(table, "Ana: /suggest", "Ana: /use 2")
    assert SeatView(table, "Ana").page["ideas"] == []


def test_a_timid_answer_to_an_optional_question_is_taken_and_shown_under_it():
    table = make_table(rituals="finale", order="sequential", is_live=True)
    (feed := Feed(GameView(table))).hear(play(table, *lines_to_a_finale()))
    asked = feed.prompt
    feed.hear(on_phone(table, "Ben", "she sort of hums?"))
    assert [line.text for _, line in feed.since(0)][-2:] == [asked, "she sort of hums?"]


@pytest.mark.parametrize("line", ["no idea", "i dont know", "you decide"])
def test_a_question_handed_back_may_be_handed_over_again(line):
    table = make_table("Ana")
    play(table, "A shed.", "what does the label on the moon say about my father?")
    assert table.world.here(table.state).handed_back(table.game.texts.next_id)
    assert any(each.speaker in ("Moth", "Rook", "Wick") for each in play(table, line).say)


@pytest.mark.parametrize(
    ("answer", "is_played"), [("uh yes im fine", True), ("yeah no, not really", False)]
)
def test_a_plain_yes_in_any_words_clears_a_check(answer, is_played):
    table = fresh("play")
    assert say(table, "Ana: I step in front of the tram.").care == "asked"
    assert (
        bool(
            say(table, f"Ana: {answer}").told
            and table.game.texts.recent(1)[0].words.endswith("tram.")
        )
        == is_played
    )


@pytest.mark.parametrize(
    ("line", "stakes"),
    [
        ("Oh, I meant that to be deadly. The drop would kill you.", "The drop would kill you."),
        (
            "The danger is that you would die down there.",
            "The danger is that you would die down there.",
        ),
    ],
)
def test_stakes_spoken_to_the_actor_are_the_callers_and_may_turn_lethal(line, stakes):
    table = fresh("play")
    play(table, "Ben: /call perilous", "Ben: /stakes You slip.")
    (guess,) = attribute(table, line)
    table.step(Line(line, guess.speaker, spoken=True))
    call = board(table, "", {})["call"]
    assert (call["stakes"], call["lethal"]) == (stakes, True)


def test_an_idea_is_picked_after_a_stumble_or_by_its_words():
    for line in ("Eh? No. I want the third one.", "Let's go with the {}."):
        table = fresh("framing")
        play(table, "Ben: /suggest")
        first, second, third = (words(each.words) for each in table.suggestions.before("Ben"))
        own = max(set(third) - {*first, *second}, key=lambda word: (len(word), word))
        assert words(play(table, f"Ben: {line.format(own)}").told[0].words) == third


def test_the_last_words_of_a_story_line_set_no_limit():
    table = make_table("Ana")
    play(
        table,
        "A depot.",
        "I open my book and add up what it has all cost them. the ring, the job. every line",
    )
    assert table.state.limits == ()


def test_a_name_with_words_after_it_is_asked_about():
    table = make_table(rituals="quick", order="sequential")
    play(table, *lines_to_a_finale(), "Ana: Ember-Low, as I told you all before", "Ana: yes")
    assert board(table, "", {})["card"]["divine_name"] == "Ember-Low"


def test_an_overheard_okay_that_only_opens_other_talk_accepts_nothing():
    table = fresh("choice")
    table.step(Line("Okay. Does anybody want more tea?", "Ana", spoken=True))
    assert table.state.phase is Phase.CHOICE


@pytest.mark.parametrize(
    "line",
    [
        "I can hold it for two minutes, maybe. Pip comes running back with the box",
        "bankers are up to their elbows in the sink. Femi laughs so hard he cries",
    ],
)
def test_all_of_a_lone_players_story_is_kept(line):
    table = make_table("Ana")
    play(table, "A bar.")
    assert play(table, line).told[0].words == line and not table.state.paused


def test_initials_join_no_cast_and_a_name_given_in_passing_does():
    table = make_table("Ana,Ben")
    play(
        table,
        "A&E at night.",
        "/people A kid holds a coat.",
        "/bizarre It snows.",
        "/danger a | b | c",
    )
    play(table, "Ben: /narrate The kid with the coat is called Pip, about fifteen")
    assert [each["name"] for each in board(table, "", {})["so_far"]["cast"]] == ["Pip"]


def test_a_component_that_is_wanted_too_joins_the_oracles():
    table = make_table(rituals="finale", order="sequential")
    play(table, *lines_to_a_finale())
    before = board(table, "", {})["sheet"]["lists"]["component"]
    play(table, "Ana: could we use my whistle as well?")
    assert board(table, "", {})["sheet"]["lists"]["component"] == [*before, "my whistle"]


def test_a_question_of_care_stays_on_its_phone_while_the_others_play_on():
    table = fresh("play")
    on_phone(table, "Ana", "I step in front of the tram.")
    on_phone(table, "Ben", "The courier screams.")
    page = SeatView(table, "Ana").page
    assert "only the story" in page["prompt"]
    assert [each.key for each in page["main"]] == ["yes", "no"]


def test_an_act_is_named_by_its_words_and_changed_for_the_other():
    table = fresh("play")
    play(table, "Ana: the noise one")
    assert table.state.scene.held_act == 1
    play(
        table, "Ben: /call difficult", "Ben: /stakes A coat.", "Ana: oh wait i meant the other one"
    )
    assert table.state.scene.call.act == 0


def test_a_divine_name_is_kept_whole_and_can_be_put_right():
    table = make_table(rituals="quick", order="sequential")
    play(table, *lines_to_a_finale(), "Ana: um maybe Auntie Rain? is that silly")
    assert board(table, "", {})["card"]["divine_name"] == "Auntie Rain"
    play(table, "Ana: no sorry its Old Auntie Rain, all three", "Ana: yes")
    assert board(table, "", {})["card"]["divine_name"] == "Old Auntie Rain"


def test_stakes_do_not_take_a_later_clauses_thing_for_what_the_deed_is_done_to():
    table = fresh("play")
    play(
        table,
        "Ana: /narrate I dive into the flood and hold the postcard clear.",
        "Ben: /call perilous",
    )
    assert "postcard" not in said(play(table, "Ben: /suggest"))


def test_a_name_may_be_given_in_mid_line():
    table = fresh("play")
    play(table, "Ana: /narrate ha ok. I'll call the busker Lucky Pete. I sit down by him")
    assert board(table, "", {})["so_far"]["cast"][0]["name"] == "Lucky Pete"


def test_going_back_again_is_no_place():
    table = fresh("between")
    assert "Taken back" in said(play(table, "Ben: Go back again."))


def test_a_spoken_pass_is_from_whoever_has_the_floor():
    table = make_table(rituals="quick", order="sequential", is_live=True)
    play(table, *lines_to_a_finale(), "Ana: /transcend Oru | The lamps bow.")
    assert table.floor.holder != table.state.scene.seeker
    assert attribute(table, "I'll pass on that one.")[0].speaker == table.floor.holder


def test_a_name_before_its_description_stays_in_the_people():
    table = fresh("framing")
    line = "Benedikt, a bailiff with a cold, goes about with a roll of stickers. he looks tired"
    assert on_phone(table, "Ben", line).told[0].words.startswith("Benedikt, a bailiff")
