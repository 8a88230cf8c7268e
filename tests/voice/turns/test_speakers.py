"""Who spoke, and never taking our own voice for theirs."""

import pytest

from facilitator.core.terms import Phase
from facilitator.table.messages import Line
from facilitator.voice.audio.samples import RATE


@pytest.mark.parametrize(
    ("moment", "text", "speaker"),
    [
        ("place", "A car wash.", "Ana"),
        ("framing", "I think there is a busker here.", "Ben"),
        ("framing", "I look around for a door.", "Ana"),
        ("play", "I climb the wall.", "Ana"),
        ("play", "The wire cuts my hand.", "Ana"),
        ("play", "Is the door open?", "Ana"),
        ("play", "The busker turns and stares at you.", "Ben"),
        ("play", "I call that difficult.", "Ben"),
        ("play", "Perilous, I think.", "Ben"),
        ("play", "Cy here: perilous.", "Cy"),
        ("play", "Sigh here, perilous.", "Cy"),
        ("play", "This is Cy. The lamp goes out.", "Cy"),
        ("play", "Cy here is soaked to the skin.", "Ben"),
        ("stakes", "You lose a shoe.", "Ben"),
        ("choice", "I accept.", "Ana"),
        ("functions", "I'll anchor.", "Ana"),
    ],
)
def test_the_rules_and_the_wording_tell(at, moment, text, speaker):
    assert [name for name, _ in at(moment).turns(text).lines] == [speaker]


def test_a_name_may_come_before_a_pause(at):
    assert at("play").hears("Cy here.").hears("Both!").state.scene.call.caller == "Cy"


def test_two_speakers_with_no_pause_between_are_two_lines(at):
    game = at("play").hears("I knock twice.").hears("A woman opens the door.").lull()
    assert [name for name, _ in game.lines] == ["Ana", "Ben"]


def test_a_channel_of_ones_own_outranks_the_wording(at):
    game = at("play", owners=("ana", "ben", "cy")).hears("I am the guard, he says.", channel=2)
    assert game.hears("The door slams.", channel=0).lull().lines == [
        ("Cy", "I am the guard, he says."),
        ("Ana", "The door slams."),
    ]


@pytest.mark.parametrize(("reply", "actor"), [("Ana.", "Ben"), ("That was Cy.", "Ana")])
def test_it_asks_when_a_call_could_aim_either_way(at, reply, actor):
    game = at("play").turns("The busker dives in after her.", "Perilous!")
    assert (game.state.phase, game.said) == (Phase.PLAY, "Who said that: Ana, Ben or Cy?")
    assert game.hears(reply).state.scene.call.actor == actor


def test_it_asks_whose_stats_those_are(at):
    game = at("planning").turns("My power is 2 and my vision is 1.", "Ben.")
    assert [seat.power for seat in game.state.people] == [0, 2, 0]


def test_no_that_was_cy(at):
    game = at("framing").turns("A busker plays.", "No, that was Cy.")
    assert [line for line in game.story if "busker" in line[1]] == [("Cy", "A busker plays.")]
    assert game.state.phase is Phase.FRAMING


def test_a_correction_before_the_pause_is_over(at):
    assert at("play").hears("The lamp dies.").hears("That was Cy.").lines == [
        ("Cy", "The lamp dies.")
    ]


def test_a_correction_never_undoes_a_line_typed_since(at):
    game = at("play").turns("The lamp dies.")
    game.types(Line("Ana: I wait."))
    before = game.story
    assert game.turns("No, that was Cy.").story == before
    assert "no spoken line" in game.said


def test_correcting_a_refused_line_undoes_nothing(at):
    game = at("play").turns("Ana here, perilous.")
    assert not game.updates[-1].accepted
    assert game.turns("No, that was Cy.").state.scene.call.caller == "Cy"


def over(sentence, ends_at=3):
    return {"spoken_over": sentence, "clear_from": round(ends_at * RATE)}


@pytest.mark.parametrize("leak", ["I accept.", "I refuse.", "Eye except.", "Say I accept or."])
def test_what_leaks_from_our_own_voice_is_never_taken(at, leak):
    game = at("choice").hears(leak, **over('Say "I accept" or "I refuse".')).lull()
    assert game.updates == []
    assert game.listener.remark.startswith("Not taken")


@pytest.mark.parametrize("leak", ["X-card.", "Pause the game."])
def test_we_do_not_interrupt_ourselves(at, leak):
    assert at("play").hears(leak, **over('Say "pause the game", or "X-card".')).updates == []


def test_a_person_can_interrupt(at):
    assert at("play").hears("X-card!", **over("The busker spits.")).updates[-1].erased
    assert (
        at("play").hears("Horse game", rivals={"pause the game": 0.9}, **over("Hm.")).state.paused
    )
    assert at("play").hears("Stop talking.", **over("The busker spits.")).hushed == 1


def test_an_answer_that_outlasts_the_prompt_is_taken_without_our_words(at):
    prompt = over("Ana, where is your Fetish now?", ends_at=2)
    game = at("place").hears("Your Fetish now? A roof.", "A roof.", seconds=4, **prompt).lull()
    assert game.lines == [("Ana", "A roof.")]
    game = at("place").hears("On a high roof.", "Roof.", seconds=4, **prompt).lull()
    assert game.lines == [("Ana", "On a high roof.")]


@pytest.mark.parametrize(
    ("moment", "prompt", "answer"),
    [
        ("choice", "Ana, do you pay?", "I accept."),
        ("place", "Ana, where is your Fetish?", "On a high roof."),
        ("play", "The busker spits.", "Perilous!"),
    ],
)
def test_an_answer_over_a_prompt_is_taken(at, moment, prompt, answer):
    assert [text for _, text in at(moment).hears(answer, **over(prompt)).lull().lines] == [answer]


@pytest.mark.parametrize(("moment", "trace"), [("place", "And a wet dish."), ("choice", "Deal.")])
def test_a_garbled_trace_of_our_voice_answers_nothing(at, moment, trace):
    game = at(moment).hears(trace, kept=0.01, **over("The busker spits."))
    assert game.lull().updates == []


@pytest.mark.parametrize(
    "talk", ["Can I try?", "Did we?", "I don't know what you're talking about."]
)
def test_table_talk_is_not_made_a_request_by_putting_it_down_to_the_seeker(at, talk):
    assert not at("play").listener.turns.is_command(talk)
