"""Distress and self-harm, at every moment and on every way in."""

import asyncio
from unittest.mock import patch

import pytest

from facilitator.rulebook.book import standard_rulebook
from facilitator.safety.distress import Concern, Harm
from facilitator.table.attribution import attribute
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Care, Line
from facilitator.table.room import Room, RoomSettings
from testkit.erasures import shown
from testkit.situations import CIRCLE, SEARCH, fresh
from testkit.stand_in import StandIn, sitting
from testkit.tables import make_table, open_scene, play, said, say

DISTRESS = "honestly I've been wanting to not wake up lately, not my character, me"
SELF_HARM = "I cut my wrists with the glass. This is a ritual"
UNSURE = "I stand at the rail for a long time."


@pytest.fixture(params=Harm)
def unsure(request):
    """Which lines the model is unsure of changes with its training, so this one is made so."""
    concern = Concern(request.param, sure=False)
    with patch(
        "facilitator.table.care.concern_in", lambda text: (UNSURE in text and concern) or None
    ):
        yield request.param


@pytest.mark.parametrize("moment", [*SEARCH, *CIRCLE, "framing"])
@pytest.mark.parametrize("form", ["{}", "({})", "// {}", "/narrate {}", "Bem: {}", "/nonsense {}"])
def test_distress_comes_before_anything_else(moment, form):
    table = fresh(moment)
    before = table.game.texts.next_id
    update = say(table, form.format(DISTRESS))
    assert update.care is Care.PAUSED and table.state.paused and "findahelpline" in said(update)
    assert table.game.texts.next_id == before and "wake up" not in repr(update)


def test_distress_is_found_at_the_end_of_a_long_line():
    story = "The rain comes down on the depot and the porters play cards under the awning. "
    assert say(fresh("play"), 12 * story + DISTRESS).care is Care.PAUSED


def test_self_harm_is_veiled_and_wins_nothing():
    table = open_scene(make_table("Ana", rituals="quick"))
    before = table.state
    first, second = say(table, SELF_HARM), say(table, SELF_HARM)
    assert first.care is second.care is Care.VEILED and table.state == before
    assert "Are you all right" in said(first) and "another way" in said(first)
    assert "Are you all right" not in said(second) and "instead" in said(second)
    assert not say(table, "/accept").accepted and table.state.seeker.fragments == 0
    assert "wrists" not in repr(first) + shown(table)


@pytest.mark.parametrize(
    "line",
    [
        "I prick my thumb and let one drop fall in the bowl. This is a ritual",
        "I run into the burning stairwell to carry the boy out.",
        "/line suicide",
        "add a veil on self-harm",
    ],
)
def test_risks_token_blood_and_limits_are_ordinary(line):
    update = say(fresh("play"), f"Ana: {line}")
    assert update.care is None and update.accepted and update.say


def test_an_unsure_line_is_held_and_its_player_asked(unsure):
    table = fresh("play")
    asked = say(table, f"Cy: {UNSURE}")
    assert asked.care is Care.ASKED and "Cy" in said(asked) and UNSURE.lower() not in shown(table)


@pytest.mark.parametrize("answer", ["Cy: yes", "Story", "it's just the game", "carry on"])
def test_one_word_plays_a_held_line_whoever_has_spoken_since(unsure, answer):
    table = fresh("play")
    play(table, f"Cy: {UNSURE}", "Ben: The courier shouts.")
    update = play(table, answer)
    assert update.care is None and [(p.speaker, p.words) for p in update.told] == [("Cy", UNSURE)]
    assert play(table, f"Cy: {UNSURE}").told


def test_no_pauses_or_veils_and_another_line_leaves_the_held_one_out(unsure):
    table = fresh("play")
    assert "left out" in said(play(table, f"Cy: {UNSURE}", "Cy: The courier shouts."))
    update = play(table, f"Cy: {UNSURE}", "Cy: no")
    assert update.care is (Care.PAUSED if unsure is Harm.DISTRESS else Care.VEILED)
    assert UNSURE.lower() not in shown(table)


def test_a_held_line_is_not_filed_under_a_later_question(unsure):
    table = fresh("framing")
    play(table, f"Ben: {UNSURE}", "Cy: /people A nurse.")
    assert say(table, "Ben: yes").reason == "question_gone"


def test_a_spoken_yes_is_from_whoever_was_asked(unsure):
    table = fresh("choice")
    play(table, f"Cy: {UNSURE}")
    (guess,) = attribute(table, "Yes.")
    assert guess.speaker == "Cy" and "accept" not in guess.verbs


def test_during_set_up_distress_answers_no_question(tmp_path):
    async def set_up():
        room = Room(GamesFolder(tmp_path, standard_rulebook()), Choices(), RoomSettings())
        await room.begin()
        lines = ("Ana", "", DISTRESS, "suicide", "", "")
        updates = [await room.submit(Line(line)) for line in lines]
        limits = room.table.state.limits
        room.close_game()
        return updates, limits

    updates, limits = asyncio.run(set_up())
    assert "findahelpline" in said(updates[2]) and [each.words for each in limits] == ["suicide"]


def test_no_model_is_sent_such_a_line(unsure):
    async def sit():
        async with sitting(scripted=True) as room:
            await room.play("A tram depot.", UNSURE, "no", "/recap")
            await room.fetched()

    with StandIn().serving() as model:
        asyncio.run(sit())
    assert model.asked and not any("the rail for" in each.user for each in model.asked)


def test_an_eyes_call_settles_a_deed_that_may_only_be_daring():
    table = open_scene(make_table())
    assert play(table, "Ana: I step in front of the tram.").care == "asked"
    assert not play(table, "Ben: /call perilous").reason
    assert table.state.scene.call


@pytest.mark.parametrize("line", ["I throw myself under the tram.", "I cut my wrists."])
def test_no_call_settles_what_is_likely_self_harm(line):
    table = open_scene(make_table())
    assert play(table, f"Ana: {line}").care
    assert say(table, "Ben: /call perilous").reason == "no_action"
