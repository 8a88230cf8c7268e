"""Who is in the story, and who only seems to be."""

import pytest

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
