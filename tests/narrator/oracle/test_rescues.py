"""A danger that has been dealt with stays dealt with, and only daring brings a call."""

import pytest

from facilitator.core.terms import Phase
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.world.threads import Tie, threads_of
from testkit.tables import make_table, play, said, say

PLACE = "/place A timber yard. Vera fries yams beside a crane."


def view_of(table):
    return Viewpoint(table.world, table.state)


def with_vera_in_danger():
    for seed in range(60):
        table = make_table("Ana", seed=seed, rituals="quick")
        play(table, PLACE)
        if (view := view_of(table)).victim.label == "Vera" and not view.danger.on_fetish:
            yield table


def stays_over(table):
    view = view_of(table)
    later = " ".join(said(play(table, "/narrate I wait.")) for _ in range(7))
    worse = [view.victim.fill(each) for each in (*view.danger.worsens, view.danger.strikes)]
    play(table, "/narrate I climb the crane.")
    say(table, "/refuse")
    troubles = threads_of(table.world, table.state, "Ana")
    return not any(each in later for each in worse) and all(
        each.tie is not Tie.TROUBLE for each in troubles
    )


@pytest.mark.parametrize(
    "claim", ["Vera is out of danger.", "But I just rescued Vera!", "The danger has passed."]
)
def test_a_danger_that_the_player_has_dealt_with_is_over(claim):
    table = next(with_vera_in_danger())
    play(table, f"/narrate {claim}")
    assert stays_over(table)


@pytest.mark.parametrize("line", ["I hope Vera is safe.", "The crane is safe now."])
def test_other_talk_of_safety_ends_nothing(line):
    table = next(with_vera_in_danger())
    play(table, f"/narrate {line}")
    assert not stays_over(table)


@pytest.mark.parametrize("asked", ["Did that help? Probably.", "Is Vera safe now?"])
def test_a_rescue_that_the_eyes_confirm_stands(asked):
    def confirms(table):
        play(table, "/narrate I tell Vera to stay calm.")
        return "\nYes" in "\n" + said(play(table, f"/narrate {asked}"))

    assert stays_over(next(filter(confirms, with_vera_in_danger())))


@pytest.mark.parametrize(
    "deed", ["I haul Vera out of harm's way.", "I throw myself in front of Vera to shield her."]
)
def test_a_rescue_is_called_at_once(deed):
    table = next(with_vera_in_danger())
    play(table, f"/narrate {deed}")
    assert table.state.phase is Phase.CHOICE


def test_stating_facts_does_not_use_up_the_breathing_space():
    table = next(with_vera_in_danger())
    play(table, "/narrate The crane is yellow.", "/narrate The yard floods every spring.")
    play(table, "/narrate I climb the crane.")
    assert table.state.phase is Phase.PLAY


def test_walking_over_offers_nothing():
    table = next(with_vera_in_danger())
    assert view_of(table).heard("I set my bag down and go over to Vera.").does == "approach"
