"""Act, ask or narrate, by how surely a command was heard."""

import pytest

from facilitator.core.terms import Phase
from facilitator.table.messages import Line


def test_an_unsure_both_is_asked_about(at):
    game = at("play").hears("Bird.", rivals={"both": 0.4})
    assert (game.said, game.state.phase) == ("Was that a call of Both?", Phase.PLAY)
    assert game.hears("Yes.").state.scene.call.kind == "both"


@pytest.mark.parametrize("answer", ["No.", "The busker spits."])
def test_anything_but_yes_lets_it_go(at, answer):
    game = at("play").hears("Both.", chance=0.4).turns(answer, "Yes.")
    assert game.state.phase is Phase.PLAY


def test_a_command_that_was_barely_heard_does_nothing(at):
    assert at("play").hears("Both.", chance=0.05).lull().updates == []


def test_wordings_that_do_the_same_pool_their_chances(at):
    rivals = {"That's both": 0.35, "It's both": 0.35}
    assert at("play").hears("Let's go.", rivals=rivals).state.scene.call.kind == "both"


def test_a_no_to_the_check_is_no_refusal_of_the_stakes(at):
    game = at("choice").hears("Soviet.", rivals={"So be it": 0.4})
    assert game.said == 'Did I hear "So be it"?'
    assert game.hears("No.").state.phase is Phase.CHOICE


@pytest.mark.parametrize("chance", [0.15, 0.75])
def test_an_unsure_x_card_pauses_and_asks_and_erases_nothing(at, chance):
    game = at("play")
    before = game.story
    game.hears("Export that.", rivals={"X-card that": chance})
    assert (game.state.paused, game.story) == (True, before)
    assert "Was that the X-card?" in game.said
    assert game.updates[-1].speaker is None


@pytest.mark.parametrize(("answer", "erased"), [("Yes.", 1), ("No.", 0)])
def test_the_answer_settles_it_and_play_goes_on(at, answer, erased):
    game = at("play")
    before = game.story
    game.hears("Export.", rivals={"X-card": 0.4}).turns("Who wants tea?", answer)
    assert (game.state.paused, game.story) == (False, before[: len(before) - erased])


def test_an_unsure_yes_does_not_erase(at):
    game = at("play")
    before = game.story
    game.hears("Export.", rivals={"X-card": 0.4}).hears("Yes.", chance=0.6).lull()
    assert (game.state.paused, game.story) == (True, before)


@pytest.mark.parametrize(("answer", "paused"), [("yes", True), ("no", False)])
def test_an_unsure_pause_can_be_settled_from_the_keyboard(at, answer, paused):
    game = at("play").hears("Balls.", rivals={"pause": 0.3})
    assert game.state.paused
    game.types(Line(answer))
    assert game.state.paused == paused


def test_a_pause_that_was_there_before_stays(at):
    assert at("paused").hears("Export.", rivals={"X-card": 0.4}).hears("No.").state.paused


def test_an_answer_in_the_players_own_words_is_not_held_up_by_a_likeness(at):
    game = at("choice").hears("I do it anyway.", rivals={"I accept": 0.3}).lull()
    assert game.lines == [("Ana", "I do it anyway.")]


def test_but_a_sure_rival_is_taken_in_its_place(at):
    game = at("choice").hears("I exit.", rivals={"I accept": 0.9})
    assert game.lines == [("Ana", "I accept.")]
