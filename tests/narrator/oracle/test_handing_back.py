"""What follows a question that the AI Eyes leave to the player."""

import pytest

from facilitator.world.notes import notes_on
from testkit.tables import make_table, play, said, say

PLACE = "/place A timber yard. Mama Bisi fries yams, and Big Terry sleeps beside a suitcase."
ASKED = "Which party does Big Terry vote for?"


def solo(seed=1, place=PLACE):
    table = make_table("Ana", seed=seed, rituals="quick")
    play(table, place)
    return table


def reply(table, line):
    first = table.game.texts.next_id
    play(table, f"/narrate {line}")
    return table.game.texts.passage(first + 1)


def use_of(table, passage):
    uses = {row.key: row.use for file in table.game.rulebook.oracle for row in file.frames}
    return uses.get(passage.source.partition(" ")[0])


def asked(seed=1):
    table = solo(seed)
    assert notes_on(reply(table, ASKED)).is_open
    return table


@pytest.mark.parametrize(
    "answer",
    [
        "whoever paints his fence",
        "a rosette, two leaflets, half a promise",
        "a letter from the union. the signature is forged",
        "I think the Greens.",
        "Break the banks, that lot.",
    ],
)
def test_the_next_line_is_the_answer(answer):
    table = asked()
    assert use_of(table, reply(table, answer)) == "taken"
    assert "vote for" not in said(say(table, "/threads"))


@pytest.mark.parametrize("move", ["Slowly, I sit down.", "look at the suitcase", "Is it raining?"])
def test_a_deed_or_a_question_is_no_answer(move):
    table = asked()
    assert use_of(table, reply(table, move)) != "taken"
    assert "vote for" in said(say(table, "/threads"))


@pytest.mark.parametrize("line", ["no clue, you choose", "up to you", "You decide.", "idk"])
def test_a_player_may_hand_it_straight_back(line):
    table = asked()
    assert use_of(table, made := reply(table, line)) == "made_up"
    assert "vote for" not in said(say(table, "/threads"))
    assert made.words in reply(table, "Which party does Terry vote for, again?").words


@pytest.mark.parametrize("second", [ASKED, "Which ship brought the suitcase?"])
def test_nothing_is_handed_back_twice_running(second):
    assert not notes_on(reply(asked(), second)).is_open


@pytest.mark.parametrize(
    "fact",
    [
        "Terry retired in the autumn. he was paid off in planks",
        "the yard went bust in the nineties",
    ],
)
def test_a_statement_is_acknowledged(fact):
    table = solo()
    assert use_of(table, reply(table, fact)) == "taken"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("question", [ASKED, '"Which party do you vote for, Terry?"'])
def test_a_spark_is_something_in_the_scene_or_nothing(seed, question):
    table = solo(seed)
    handed = reply(table, question)
    rows = {row.key: row.text for file in table.game.rulebook.oracle for row in file.frames}
    before, _, after = rows[handed.source].partition("{spark}")
    has_a_spark = after and handed.words.endswith(after) and before[-8:] in handed.words
    assert not has_a_spark or "the yams" in handed.words or "the suitcase" in handed.words
    assert "vote for" in handed.words and "  " not in handed.words and " ." not in handed.words
