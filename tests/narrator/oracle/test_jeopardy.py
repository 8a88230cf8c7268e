"""What the AI Eyes put at stake, and when it is the Fetish's life."""

import pytest

from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import Phase, Status, Verb
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.safety.limits import topics_in
from facilitator.text.story import joined
from facilitator.world.notes import notes_on
from testkit.tables import make_table, play, said, say

PLACE = "/place A timber yard. Mama Bisi fries yams beside a crane."
QUIET = ("/narrate I look at the crane.", "/narrate I sit down.")
DEADLY = "/narrate I leap from the top of the crane onto the roof of a moving train."
SEEDS = range(12)


def solo(seed, **choices):
    table = make_table("Ana", seed=seed, rituals="quick", **choices)
    play(table, PLACE)
    return table


def stakes(table):
    return joined(table.game.texts, table.state.scene.call.stakes.texts)


def with_a_fragment(seed):
    table = solo(seed)
    play(table, *QUIET, "/narrate I hum a lullaby.", "/ritual", "/accept", PLACE)
    assert table.state.seeker.fragments == 1
    return table


def facing_death():
    tables = map(with_a_fragment, SEEDS)
    called = (table for table in tables if play(table, *QUIET, DEADLY))
    return next(table for table in called if is_lethal(table.state.scene.call))


def test_a_gentle_ritual_is_called_only_once_it_is_named_and_wins():
    table = solo(1)
    play(table, *QUIET, "/narrate I stroke the wood.", "/judge")
    assert table.state.phase is Phase.PLAY
    play(table, "/ritual")
    assert table.state.scene.call.kind is Verb.DIFFICULT
    play(table, "/accept")
    assert table.state.seat("Ana").fragments == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_hasty_ritual_meets_the_danger_at_full_strength(seed):
    table = solo(seed)
    view = Viewpoint(table.world, table.state)
    update = play(table, "I hum a lullaby. This is a ritual.")
    assert view.victim.fill(view.danger.worsens[-1]) in said(update)
    assert table.state.scene.call.kind is Verb.PERILOUS and "Mama Bisi" in stakes(table)


def test_three_hasty_rituals_seldom_win():
    ends = []
    for seed in SEEDS:
        table = make_table("Ana", seed=seed, rituals="quick")
        while table.state.phase is Phase.PLACE:
            play(table, PLACE, "I vault the fence. This is a ritual.", "I accept.")
        ends.append(table.state.seat("Ana").status)
    assert ends.count(Status.DEAD) >= 8


@pytest.mark.parametrize("seed", range(4))
def test_later_stakes_reach_for_what_the_player_made(seed):
    table = with_a_fragment(seed)
    play(table, *QUIET, "/narrate I try to talk the foreman round.", "/ritual")
    assert any(map(stakes(table).lower().count, ("mama bisi", "the crane", "timber yard")))


def test_a_peril_is_shown_first_and_refusing_it_brings_a_loss_that_can_be_refused():
    table = facing_death()
    perils = {row.text: row.lethal for file in table.game.rulebook.oracle for row in file.perils}
    assert stakes(table).startswith(perils[table.game.texts.recent(2)[0].words])
    play(table, "/refuse")
    assert not is_lethal(table.state.scene.call) and "death" not in topics_in(stakes(table))
    play(table, "/refuse")
    assert (table.state.phase, table.state.seat("Ana").status) == (Phase.PLACE, Status.SEEKING)


def test_a_death_gets_its_last_round():
    table = facing_death()
    heard = said(play(table, "/accept"))
    assert table.state.seat("Ana").status is Status.DEAD
    assert "last thing that your Fetish sees" in heard and "Mama Bisi" in heard


@pytest.mark.parametrize("words", ["Turn off lethal stakes.", "add a line on lethal stakes"])
def test_lethal_stakes_can_be_turned_off(words):
    table = facing_death()
    play(table, "/undo", words, DEADLY)
    assert not is_lethal(table.state.scene.call)
    people = make_table("Ana,Ben")
    play(people, words, PLACE, "/people A man.", "/bizarre It snows up.", "/danger a | b | c")
    play(people, DEADLY, "Ben: /call perilous")
    assert say(people, "Ben: /lethal You fall.").reason == "no_lethal_stakes"


def test_an_ignored_danger_strikes_once_and_is_left_as_a_thread():
    table = solo(2)
    play(table, *QUIET * 4)
    told = table.game.texts.standing().values()
    (struck,) = (each.words for each in told if notes_on(each).strikes)
    assert table.state.phase is Phase.PLAY and struck[:30] in said(say(table, "/threads"))


def test_some_dangers_fall_on_the_fetish():
    views = [Viewpoint(table.world, table.state) for table in map(solo, range(30))]
    assert 3 <= sum(view.danger.on_fetish for view in views) <= 13


def test_ideas_meet_this_danger_and_are_called():
    table = solo(3)
    view = Viewpoint(table.world, table.state)
    assert view.victim.fill(view.danger.tries[2]) in said(play(table, *QUIET, "/suggest"))
    play(table, "/use 3")
    assert table.state.scene.call.kind is Verb.PERILOUS


def test_what_was_paid_stays_on_the_card():
    table = solo(1)
    play(table, *QUIET, "/narrate I hum a lullaby.", "/ritual")
    price = stakes(table)
    assert f"Paid: {price}" in said(play(table, "/accept", "/card"))
