"""When a turn ends, and what is done about it."""

import pytest

from facilitator.core.terms import Phase
from facilitator.errors import UserError
from facilitator.table.messages import Line
from facilitator.voice.turns.joining import MOST_WORDS
from facilitator.voice.turns.spoken import as_dice, as_list_of_names


def test_a_pause_to_think_does_not_cut_an_answer(at):
    game = at("place").hears("A car park under the.").hears("Ring road.").hears("It is raining.")
    assert game.lines == []
    assert game.lull().lines == [("Ana", "A car park under the ring road. It is raining.")]


@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("play", "Perilous!"),
        ("choice", "I accept."),
        ("dice", "Four and five."),
        ("place", "X-card"),
    ],
)
def test_a_short_command_does_not_wait(at, moment, text):
    game = at(moment).hears(text)
    assert [line for _, line in game.lines] == [text]
    assert game.updates[-1].accepted


def test_a_call_follows_an_action_that_was_still_waiting(at):
    game = at("open").hears("I leap the gap.").hears("Perilous!")
    assert game.lines == [("Ana", "I leap the gap."), ("Ben", "Perilous!")]
    assert game.state.phase is Phase.STAKES


def test_a_call_in_the_same_breath_as_the_action(at):
    assert at("open").hears("I leap the gap. Perilous!").state.scene.call.caller == "Ben"


def test_a_word_that_ends_a_sentence_is_no_call(at):
    game = at("play").hears("She offers you bread or soup or.").hears("Both.").lull()
    assert game.state.phase is Phase.PLAY
    assert game.lines == [("Ben", "She offers you bread or soup or both.")]


def test_okay_does_not_accept_while_more_may_come(at):
    game = at("choice").hears("Okay.")
    assert game.state.phase is Phase.CHOICE
    assert game.hears("I refuse.").lines == [("Ana", "Okay. I refuse.")]
    assert at("choice").turns("Okay.").state.phase is Phase.PLACE


def test_dice_said_one_at_a_time_are_one_roll(at):
    game = at("dice").hears("4.").hears("And a 5.")
    assert [roll.total for roll in game.state.ritual.rolls] == [4 + 5 + 1]


@pytest.mark.parametrize(
    "text", ["Mm-hmm.", "Ha ha ha!", "[Music]", "(laughs)", "Thank you.", "放在"]
)
def test_filler_and_noise_fill_nothing(at, text):
    game = at("framing")
    before = game.state
    assert game.turns(text).state == before


def test_filler_is_not_joined_to_the_answer(at):
    assert at("framing").hears("Hmm.").turns("A busker.").story[-1] == ("Ben", "A busker.")


def test_a_monologue_goes_to_the_table_in_parts(at):
    game = at("play")
    for _ in range(100):
        game.hears("I walk along the long wet road past the shops.")
    assert len(game.lines) >= 6
    assert max(len(text.split()) for _, text in game.lines) <= MOST_WORDS + 10


def test_the_x_card_stops_a_line_that_has_not_been_told_yet(at):
    game = at("play")
    before = game.story
    game.hears("Centipedes pour from the drain.").hears("X-card.").lull()
    assert game.story == before
    assert game.updates[-1].erased
    assert game.listener.shown == ""
    assert "entiped" not in repr(game.updates)


def test_the_x_card_after_a_gasp_erases_the_narration(at):
    game = at("play").turns("Centipedes pour from the drain.").hears("Ew.").hears("X-card.")
    assert "entiped" not in repr(game.story)


def test_a_lone_x_erases_nothing(at):
    assert at("play").turns("X").updates == []


def test_a_rival_is_taken_only_if_it_is_a_command(at):
    assert at("play").hears("Parallels.", rivals={"perilous": 0.9}).state.phase is Phase.STAKES
    game = at("play").hears("The bus stops.", rivals={"The both stops": 0.9}).lull()
    assert game.lines == [("Ben", "The bus stops.")]


def test_an_utterance_read_early_is_not_read_twice_nor_acted_on_early(at):
    game = at("play").hears("Perilous!", tentative=True)
    assert game.lines == []
    assert game.hears("Perilous!").state.phase is Phase.STAKES
    assert game.transcribed == 1


def test_muted_it_takes_nothing_until_it_is_asked_back(at):
    game = at("play").turns("Stop listening, please.", "Perilous!", "I run for the stairs.")
    read = game.transcribed
    game.hears("A long and private talk.", seconds=8)
    assert (len(game.updates), game.transcribed) == (1, read)
    assert game.types(Line("Ana: I wait.")).accepted
    assert game.turns("Start listening.", "Perilous!").state.phase is Phase.STAKES


def test_a_failing_server_is_reported_once_and_play_goes_on(at):
    game = at("play").hears(UserError("It is down.")).hears(UserError("It is down."))
    assert [update.say[0].text for update in game.updates] == ["It is down."]
    assert game.hears("Both!").state.phase is Phase.STAKES


def test_set_up_by_voice(at, tmp_path):
    game = at("place")
    game.room.close_game()
    game.room.games = type(game.room.games)(tmp_path, game.room.games.rulebook)
    game.room.choices = type(game.room.choices)(seed=1)
    game._run(game.room.begin())
    game.hears("Ana Ben.").hears("And Dee.").lull()
    for answer in ("Keep them.", "Spiders.", "None.", "Yes.", "Yes."):
        if not game.room.table:
            game.turns(answer)
    assert [seat.name for seat in game.state.people] == ["Ana", "Ben", "Dee"]
    assert "spider" in repr(game.state.limits).lower()
    game.room.close_game()


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("45", "4 and 5"),
        ("4.5", "4 and 5"),
        ("6-1.", "6 and 1."),
        ("11", "11"),
        ("I got 9", "I got 9"),
    ],
)
def test_dice_that_whisper_ran_together(written, dice):
    assert as_dice(written) == dice


def test_only_a_list_of_names_gets_commas():
    assert as_list_of_names("We are Ana and Ben.") == "We are Ana and Ben."


def test_a_blip_of_sound_may_be_a_command_but_is_never_an_answer(at):
    assert at("place").hears("Oh, sir.", seconds=1).lull().updates == []
    assert at("play").hears("Both!", seconds=1).state.phase is Phase.STAKES


@pytest.mark.parametrize(
    ("moment", "text"),
    [("place", "A car wash by the river."), ("stakes", "You lose your coat."), ("choice", "No.")],
)
def test_a_finished_answer_goes_at_a_full_stop(at, moment, text):
    assert [line for _, line in at(moment).hears(text).lull(brief=True).lines] == [text]


@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("place", "A car wash by the."),
        ("place", "A car wash by the river,"),
        ("place", "A car wash that is"),
        ("place", "Somewhere dark."),
        ("play", "I climb the wall."),
    ],
)
def test_an_unfinished_answer_or_free_play_waits(at, moment, text):
    game = at(moment).hears(text).lull(brief=True)
    assert game.lines == []
    assert len(game.lull().lines) == 1


def test_more_before_the_lull_joins_an_answer_that_went_early(at):
    game = at("place").hears("A car wash by the river.").lull(brief=True)
    assert game.turns("It is raining.").story == [
        ("Ana", "A car wash by the river. It is raining.")
    ]
    assert game.turns("A busker plays.").story[-1] == ("Ben", "A busker plays.")


def test_after_the_lull_the_next_answer_is_the_next_players(at):
    game = at("place").hears("A car wash by the river.").lull(brief=True).lull()
    assert [name for name, _ in game.turns("A busker plays.").story] == ["Ana", "Ben"]
