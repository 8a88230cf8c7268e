"""Putting the cast, the threads and the sheet right."""

import pytest

from facilitator.chronicle.export import export
from facilitator.table.views.board import board
from facilitator.text.catalogue import catalogue
from testkit.situations import fresh
from testkit.tables import make_circle, make_table, open_scene, play, reopen, said, say

PROMISE = "I promise the busker a new guitar."


def so_far(table):
    known = board(table, "", {})["so_far"]
    return [each["name"] for each in known["cast"]], [each["words"] for each in known["threads"]]


def lists(table):
    return board(table, "", {})["sheet"]["lists"]


@pytest.fixture
def table(tmp_path):
    """Ana's second scene. The busker and her promise are from the first."""
    table = open_scene(make_table("Ana,Ben", order="sequential", file=tmp_path / "a.game"))
    play(table, f"Ana: /narrate {PROMISE}", "Ana: /cut", "Ben: /cut", "Ana: /place A roof.")
    assert so_far(table) == (["The busker", "The courier"], [PROMISE])
    return table


def test_corrections_reach_earlier_scenes_the_chronicle_and_a_reopened_game(table):
    play(table, "Ben: /correct busker | old tom", "Ben: /correct the courier")
    play(table, "Ana: /correct new guitar | I owe Tom a guitar")
    before, table = so_far(table), reopen(table)
    assert before == so_far(table) == (["Old tom"], ["I owe Tom a guitar."])
    assert "Old tom" in export(table.game, "markdown")
    play(table, "Ana: /correct owe")
    assert so_far(table)[1] == []


@pytest.mark.parametrize("taken_back", ["/undo", "/x"])
def test_a_correction_goes_with_its_words(table, taken_back):
    play(table, "Ben: /correct busker | Zebedee", "Ben: /correct busker | Yorick", taken_back)
    assert so_far(table)[0] == ["Zebedee", "The courier"]
    play(table, taken_back)
    assert so_far(table)[0] == ["The busker", "The courier"]
    assert b"Zebedee" not in table.game.path.read_bytes()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/correct", "bad_arguments"),
        ("/correct the mayor | Bo", "not_in_story"),
        ("/correct #0000000001", "not_in_story"),
        (f"/correct busker | {'Bo' * 20}", "bad_name"),
    ],
)
def test_a_correction_that_fits_nothing_is_refused(table, line, reason):
    assert say(table, f"Ben: {line}").reason == reason


def test_ai_eyes_do_not_answer_a_correction():
    table = make_table("Ana")
    play(table, "/place A depot, where a porter oils a bicycle.")
    assert said(play(table, "/correct porter | Odile")) == "The porter is called Odile."


def test_typed_words_cross_out_the_closest_entry_of_the_list_that_they_name():
    table = make_circle("Ana")
    play(table, "/component a black candle, a candle", "/risk destroy", "/goal destroy")
    play(table, "/drop a candle", "/drop the risk destroy")
    assert lists(table) == {"goal": ["destroy"], "component": ["a black candle"], "risk": []}


@pytest.mark.parametrize(
    "line",
    [
        "can we use a lantern instead of the shoes?",
        "The shoes are lost. Let's swap the shoes for a lantern",
        "we use a lantern, not the shoes",
        "instead of the shoes let's use a lantern",
    ],
)
def test_one_entry_is_exchanged_for_another(line):
    table = make_circle("Ana")
    play(table, "/goal bind", "/component a tin box, the shoes", line, "/component a tin box")
    assert sorted(lists(table)["component"]) == ["a lantern", "a tin box"]


def test_haste_can_be_taken_back_only_while_there_is_any():
    table = make_circle("Ana")
    assert say(table, "/unrushed").reason == "not_now"
    play(table, "time is short", "we have time after all")
    assert not table.state.sheet.rushed


@pytest.mark.parametrize(
    "line",
    ["no wait, I meant the other door", "hang on, you said it was shut", "That makes no sense."],
)
def test_an_objection_to_the_eyes_is_not_told_to_the_mortals(line):
    table = make_table("Ana")
    play(table, "/place A depot.")
    update = play(table, line)
    assert not update.told and '"another"' in said(update)
    assert play(table, f'I turn to her. "{line}"').told


def test_asking_whether_an_act_counts_offers_that_act():
    table = fresh("choice")
    play(
        table,
        f"Ana: hm would this count as {table.state.card.acts[1].text[:-1].lower()}",
        "Ana: yep",
    )
    assert table.state.scene.call.act == 1


def test_only_tips_and_a_models_troubles_speak_of_the_terminal():
    shown = {key: part for key, part in catalogue().items() if key not in ("tip", "model", "voice")}
    assert not any(words in str(shown) for words in ('"quit"', "or quit", '"facilitator ', " --"))


def test_an_objection_does_not_swallow_the_care_beside_it():
    table = make_table("Ana")
    play(table, "/place A depot.", "Hang on, you said it was shut. Pause the game.")
    assert table.state.paused
