"""Who is in the story, and who only seems to be."""

import pytest

from facilitator.rulebook.book import standard_rulebook
from facilitator.text.story_model import Mark
from facilitator.world.entities import Entity
from facilitator.world.lexicon import lexicon_of
from facilitator.world.mentions import corrected
from testkit.tables import make_table, play, said

PLACE = "/place A ferry shed. Mama Bisi fries yams, and Big Terry mends a net."


def solo(seed=1, place=PLACE):
    table = make_table("Ana", seed=seed, rituals="quick")
    play(table, place)
    return table


def labels(table):
    return [each.label for each in table.world.here(table.state).entities if each.is_alive]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('"Terry, this is Ana speaking. Do you remember Ana?"', "Ana"),
        ("Ana waves to Mama Bisi.", "Ana"),
        ('"My name is Odile," I tell Terry. "Have we met?"', "Odile"),
        ("Rook, is the shed locked?", "Rook"),
    ],
)
def test_nobody_at_the_table_becomes_a_mortal(line, name):
    table = solo()
    play(table, f"/narrate {line}")
    assert name not in labels(table)
    assert f"says {name}" not in said(play(table, f"/narrate {line}"))


def test_a_player_of_an_earlier_scene_is_no_mortal_either():
    table = make_table("Ana,Ben")
    play(table, PLACE, "/people A porter.", "/bizarre It snows up.", "/danger a | b | c")
    play(table, "Ana: I climb the mast.", "Ben: /call difficult", "Ben: /stakes Your hat.")
    play(table, "Ana: /accept", "/place A bakery where Ana once worked. Vera kneads dough.")
    assert labels(table) == ["Vera"]


def test_stakes_bring_nobody():
    table = make_table("Ana,Ben")
    play(table, PLACE, "/people A porter.", "/bizarre It snows up.", "/danger a | b | c")
    before = labels(table)
    play(table, "Ana: I climb the mast.", "Ben: /call perilous")
    play(table, "Ben: /stakes A bailiff and a woman called Greta will come for your bed.")
    assert labels(table) == before


@pytest.mark.parametrize(
    "simile",
    [
        "Vera carries the loaf as though it were a newborn baby.",
        "Vera stares as if the door had let in a policeman.",
        "Vera sways like a tired old sailor.",
        "Vera counts coins the way a banker would.",
    ],
)
def test_similes_bring_nobody(simile):
    table = make_table("Ana,Ben")
    play(table, f"/place A bakery. {simile}")
    assert labels(table) == ["Vera"]


@pytest.mark.parametrize(
    ("noun", "is_mortal"), [("latch", False), ("radiators", False), ("guard", True)]
)
def test_what_is_listed_only_as_a_thing_is_no_mortal(noun, is_mortal):
    text = f"The {noun} will not let you in."
    misread = Mark(4, 4 + len(noun), "m", 0, 0, 0)
    assert (corrected(lexicon_of(standard_rulebook()), text, misread).type == "m") == is_mortal


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("The cuffs of {who} are frayed.", "Vera's cuffs are frayed."),
        ("Mud cakes the left boot of {who}.", "Mud cakes Vera's left boot."),
        ("It gets the better of {who}.", "It gets the better of Vera."),
        ("Rain hits the back of the neck of {who}.", "Rain hits the back of Vera's neck."),
    ],
)
def test_what_is_somebodys_is_told_with_a_possessive(row, told):
    assert Entity("", name="Vera").fill(row) == told
