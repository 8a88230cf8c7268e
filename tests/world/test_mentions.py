import pytest

from testkit.tables import make_table, play


def chapter_of(place):
    table = make_table("Ana,Ben")
    play(table, f"/place {place}")
    return table.world.here(table.state)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("A busker tunes a wet guitar.", ["the busker"]),
        ("An old woman and two children wait.", ["the woman", "one of the children"]),
        ("Marta, a nurse, is asleep.", ["Marta"]),
        ("My old friend Darlene is folding sheets.", ["Darlene"]),
        ("Mama Bisi sells yams, and Big Terry sleeps on a bench.", ["Mama Bisi", "Big Terry"]),
        ("Under a flyover in Lagos, Folake runs a stall.", ["Folake"]),
        ("A caretaker sweeps the dust in Marzahn, Berlin.", ["the caretaker"]),
        ("Rusted boxcars outside New Ashford. Rain runs down them.", []),
        ("My mother's kettle stands on a wall.", []),
        ("Nobody much.", []),
        ("The yard where Winnipeg dumps its snow. Marcel has a spade.", ["Marcel"]),
        ("A yard on the rim of Ulaanbaatar, where a pelican waits like a debt collector.", []),
    ],
)
def test_mortals_are_found_in_a_players_own_words(text, labels):
    assert [mortal.label for mortal in chapter_of(text).cast] == labels


def test_animals_things_and_places_are_told_apart_and_pronouns_are_learned():
    chapter = chapter_of("A laundromat. A barber oils his scissors while a dog called Rex watches.")
    assert [(each.label, each.sort) for each in chapter.entities] == [
        ("the laundromat", "place"),
        ("the barber", "mortal"),
        ("the scissors", "thing"),
        ("Rex", "animal"),
    ]
    assert chapter.cast[0].pronoun == "he"
