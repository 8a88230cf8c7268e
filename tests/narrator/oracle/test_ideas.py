"""Ideas in free play follow from the danger, and from what the Seeker has just said or done."""

import pytest

from facilitator.narrator.oracle.deck import telltale
from facilitator.narrator.oracle.framing import reunion
from facilitator.narrator.oracle.settings import is_outdoors, needs_a_room
from facilitator.narrator.oracle.trying import look_about
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.views.seat import SeatView
from facilitator.text.words import keywords, stem
from testkit.tables import make_table, play, say

FRAMES = [row for file in standard_rulebook().oracle for row in file.frames]
BULLY = "A bouncer is shoving Nadia against the shutters."


def scene(danger=BULLY, place="A night market.", people="Nadia sells lanterns.", seed=1):
    table = make_table("Ana,Ben", seed=seed)
    play(table, f"/place {place}", f"/people {people}", "/bizarre It snows up.")
    play(table, f"Ben: /danger {danger}")
    return table


def view_of(table, *key):
    return Viewpoint(table.world, table.state, *key)


def ideas(table, seat):
    play(table, f"{seat}: /suggest")
    return SeatView(table, seat).suggestions


def is_of(use, idea, table):
    rows = [row.text for row in FRAMES if row.use.startswith(use)]
    entities = view_of(table).chapter.entities
    return any(idea.startswith(each.fill(row)) for row in rows for each in entities)


@pytest.mark.parametrize(
    ("danger", "threatened", "threat"),
    [
        (BULLY, "Nadia", "the bouncer"),
        ("Nadia is being robbed by a sailor.", "Nadia", "the sailor"),
        ("a policeman is about to arrest her", "Nadia", "the policeman"),
        ("The awning is coming down on Nadia.", "Nadia", None),
        ("A dog is going to bite Nadia.", "Nadia", None),
        ("A soldier walks up with a gun.", None, "the soldier"),
        ("Nadia has a knife.", None, None),
    ],
)
def test_who_is_threatened_is_told_from_who_threatens(danger, threatened, threat):
    sides = view_of(scene(danger)).sides
    assert [each and each.label for each in sides] == [threatened, threat]


def test_a_question_gets_three_different_answers_and_the_one_taken_stands():
    table = scene()
    play(table, "Ana: /narrate How old is Nadia?")
    offered = ideas(table, "Ben")
    assert len(set(offered)) == 3
    play(table, "Ben: /use 2", "Ana: /narrate How old is Nadia?")
    assert all(offered[1] in each for each in ideas(table, "Ben"))


def test_a_closed_question_gets_a_yes_and_a_no():
    table = scene()
    play(table, "Ana: /narrate Is the shutter locked?")
    yes, no, _ = ideas(table, "Ben")
    assert yes.startswith("Yes") and no.startswith("No")


def test_a_question_that_the_oracle_would_hand_back_is_answered():
    table = scene()
    play(table, "Ana: /narrate Why are the lanterns all green?")
    assert sum(is_of("idea.why", each, table) for each in ideas(table, "Ben")) == 3


def test_a_question_about_the_attacker_is_not_answered_of_the_victim():
    table = scene("A man strides up with a crowbar.")
    play(table, "Ana: /narrate What does he want?")
    assert sum(is_of("idea.threat.wants", each, table) for each in ideas(table, "Ben")) == 3


def test_whoever_is_spoken_to_answers():
    table = scene()
    play(table, "Ana: /narrate I tell the bouncer to let go of Nadia.")
    assert sum(is_of("idea.threat.told", each, table) for each in ideas(table, "Ben")) == 3


def test_both_sides_react_to_a_deed():
    table = scene()
    play(table, "Ana: /narrate I wedge myself between them.")
    first, second, _ = ideas(table, "Ben")
    assert "Nadia" in first and is_of("idea.threatened.deed", first, table)
    assert "bouncer" in second and is_of("idea.threat.deed", second, table)


@pytest.mark.parametrize("seed", range(3))
def test_the_seeker_never_comforts_the_attacker_and_always_has_a_ritual_act(seed):
    table = scene(seed=seed)
    for _ in range(4):
        offered = ideas(table, "Ana")
        assert all(is_of("dare.threat", each, table) for each in offered if "bouncer" in each)
        assert is_of("act", offered[1], table) and "Ritual Action" in offered[1]
        play(table, "Ana: /use 2")


def test_every_act_has_ways_that_are_read_as_that_act():
    for card in standard_rulebook().rules.cards:
        known = [keywords(act.text) | set(map(stem, act.words)) for act in card.acts]
        for at, act in enumerate(card.acts):
            ways = [row.text for row in FRAMES if row.use == f"act: {act.text.lower()}"]
            assert {"{who}" in each for each in ways} == {True, False}
            fits = {way: [len(keywords(way) & each) for each in known] for way in ways}
            assert [way for way, fit in fits.items() if fit[at] <= fit[1 - at]] == []


def test_only_known_things_are_used_and_only_solid_ones_are_handled():
    place = "A yard with a puddle and a zorbulator."
    table = scene("A cart is rolling at Nadia.", place)
    tries = [look_about(view_of(table, key), "Ana", 0).words for key in range(30)]
    assert not any("zorbulator" in each or "cart" in each for each in tries)
    puddles = [each for each in tries if "puddle" in each]
    assert puddles and all(is_of("try_sight", each, table) for each in puddles)


def test_an_idea_that_was_retyped_is_not_offered_again():
    table = scene()
    rows = [row for row in FRAMES if row.use == "idea.threat.deed"]
    row = next(each for each in rows if telltale(each.text))
    play(table, f"Ben: /narrate {row.text.format(who='Old Tam')} He spits.")
    drawn = {view_of(table, key).deck.frame(row.use).source for key in range(60)}
    assert drawn == {each.key for each in rows} - {row.key}


@pytest.mark.parametrize(
    ("place", "is_open"),
    [
        ("The school, or rather its playground.", True),
        ("Behind the town hall.", True),
        ("A cafe by the canal.", False),
        ("The waiting room of a clinic.", False),
    ],
)
def test_rows_that_need_a_room_stay_indoors(place, is_open):
    assert is_outdoors(place) == is_open
    deck = view_of(scene(place=place)).deck
    rows = iter(lambda: deck.draw(lambda file: file.bizarre), None)
    assert not (is_open and any(needs_a_room(row.text) for row in rows))


def test_somebody_only_told_of_is_not_greeted_as_an_old_acquaintance():
    table = scene("The awning is sagging.", people="Nobody is about.")
    play(table, "Ben: /narrate A nurse lives over the road.", "Ana: /cut", "Ben: /cut")
    play(table, "Ben: /place A roof.", "Ana: /people A roofer.", "Ana: /bizarre It rains up.")
    play(table, "Ana: /danger a | b | c", "Ben: /cut", "Ana: /cut")
    say(table, "Ana: /place A pier.")
    found, notes = reunion(view_of(table))
    assert notes.recalls == "the nurse"
    assert found.source in {row.key for row in FRAMES if row.use == "heard_of"}
