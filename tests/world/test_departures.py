"""The dead stay dead."""

import pytest

from facilitator.core.terms import Phase
from facilitator.world.dearest import dearest
from testkit.tables import make_table, play, said, say

PLACE = "/place A ferry shed. Mama Bisi fries yams, and Big Terry mends a net."


def solo(seed=1):
    table = make_table("Ana", seed=seed, rituals="quick")
    play(table, PLACE)
    return table


def cast(table):
    return [each.label for each in table.world.cast(table.state)]


def end_scene(table):
    play(table, "/narrate I force the rusted gate with my shoulder.")
    for line in ("/judge", "/accept"):
        say(table, line)
    assert table.state.phase is Phase.PLACE


@pytest.mark.parametrize(
    "line",
    [
        "Terry passed away last winter.",
        "terry's dead",
        "Big Terry has left the city for good.",
        "Terry sat down to rest. He died that night.",
        "I leave a flower on Terry's grave.",
        "Terry is never coming back.",
    ],
)
def test_the_gone_leave_the_scene_and_answer_nothing(line):
    table = solo()
    play(table, f"/narrate {line}")
    assert "Big Terry" not in cast(table) and "Mama Bisi" in cast(table)
    assert "is gone" in said(play(table, '/narrate "Terry, how old are you?"'))
    assert "Big Terry" in said(say(table, "who have I met?"))


@pytest.mark.parametrize(
    "line",
    [
        "Terry is dead tired.",
        "Terry's wife died last year.",
        "Terry nearly died once.",
        "Is it true that Terry died?",
        "I pretend that Terry is dead.",
        "Terry has gone to sleep.",
        "Terry is buried in paperwork.",
    ],
)
def test_talk_of_death_kills_nobody(line):
    table = solo()
    play(table, f"/narrate {line}")
    assert "Big Terry" in cast(table)


@pytest.mark.parametrize("taking_back", ["/undo", "/narrate Terry is alive after all."])
def test_a_death_can_be_taken_back(taking_back):
    table = solo()
    play(table, "/narrate Terry drowned.", taking_back)
    assert "Big Terry" in cast(table)


@pytest.mark.parametrize("seed", range(4))
def test_the_gone_never_return_and_have_no_part_in_an_ending(seed):
    table = solo(seed)
    end_scene(table)
    play(table, "/place An empty pier.", "/narrate Big Terry was killed at sea.")
    for _ in range(3):
        end_scene(table)
        assert "Terry" not in said(play(table, "/place An empty pier."))
    dear = [each.label for each in dearest(table.world, table.state, "mortal")]
    assert "Mama Bisi" in dear and "Big Terry" not in dear


def test_a_player_may_go_back_to_when_they_lived():
    table = solo()
    play(table, "/narrate Terry drowned.")
    end_scene(table)
    play(table, "/place A pier, ten years earlier. Big Terry is fishing.")
    assert "Big Terry" in cast(table)
