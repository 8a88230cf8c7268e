"""What the X-card and undo take, and what they say."""

import asyncio
from collections import Counter

import pytest

from facilitator.table.messages import Kind, Line
from facilitator.text.names import as_seen
from testkit.erasures import erase_through_a_game, shown
from testkit.situations import PLANNED, fresh
from testkit.stand_in import StandIn, sitting
from testkit.tables import make_circle, make_table, play, said, say

PREPARED = (*PLANNED, "/next", "Ana: /prepare nothing", "Ben: /prepare nothing")


def test_no_slot_of_any_command_is_out_of_reach():
    counts = sum((erase_through_a_game(seed, 25) for seed in (*range(7), 9, 12)), Counter())
    assert (counts["traces"], counts["innocent"]) == (0, 0)
    assert {"/function", "/npc", "/move", "/suffer", "/risk", "/danger", "/narrate"} <= set(counts)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ((), "my function is eating spiders, with power"),
        ((), "/need eating spiders | power"),
        (("/need eating spiders | power", "/x"), "/npc Spiders"),
        (PREPARED, "/move eating spiders"),
        (PREPARED, "/suffer condition full of spiders"),
        (PREPARED, "/suffer debt nine spiders"),
    ],
)
def test_it_takes_the_latest_words_and_they_reach_no_model(before, line):
    async def sit():
        async with sitting("Ana,Ben", mode=make_circle().state.mode, scripted=True) as room:
            await room.play("we want to bind the thing in the well", *before, f"Ana: {line}")
            assert "spiders" in shown(room.table) or line.startswith("/move")
            await room.play("X-card")
            model.asked.clear()
            await room.play("/recap")
            await room.fetched()
            return shown(room.table)

    with StandIn().serving() as model:
        left = asyncio.run(sit())
    assert "spiders" not in left and "the thing in the well" in left
    assert model.asked and not any("spiders" in each.user.lower() for each in model.asked)


def test_an_own_function_meets_a_need_in_the_same_words():
    table = make_circle()
    play(table, "/need drumming | power", "Ben: my function is Drumming, with power")
    assert not table.state.sheet.untaken
    play(table, "/x")
    assert "Needed, and not taken: drumming" in said(say(table, "/sheet"))


def test_after_an_undo_it_clears_the_screens_and_takes_nothing_more():
    table = fresh("play")
    undone = play(table, "Ben: A rat eats a pigeon.", "undo that")
    assert "pigeon" not in said(undone)
    update = play(table, "X-card")
    assert update.erased and "That is gone" in said(update) and "grab the courier" in shown(table)
    play(table, "X-card")
    assert "grab the courier" not in shown(table)


def test_each_erasure_in_a_pause_is_told_apart():
    table = fresh("paused")
    updates = [play(table, "/x") for _ in range(3)]
    notices = [say.text for each in updates for say in each.aloud if say.kind is Kind.NOTICE]
    assert len(set(notices)) == 3


@pytest.mark.parametrize("typed", ["/r 2d6", "/z", "/xx", "/d", "/ex"])
def test_no_slip_is_steered_to_it(typed):
    update = say(fresh("execution"), typed)
    assert not update.accepted and "/x?" not in said(update)


@pytest.mark.parametrize(
    ("moment", "line", "told"),
    [
        ("execution", "Ben: /roll 3 4", "Ben's roll"),
        ("between", "/join Zoë", "Zoë's seat"),
        ("play", "Cy: /call perilous", "Cy's call"),
        ("play", "Cy: A rat eats a pigeon.", "Cy's line"),
        ("planned", "Ben: /next", "Ben's move to the next stage"),
    ],
)
def test_undo_says_whose_move_it_was_and_what_kind(moment, line, told):
    assert f"Taken back: {told}" in said(play(fresh(moment), line, "Ana: /undo"))


@pytest.mark.parametrize("twin", ["Zo\u200bë", "Z\xadoë", "Zoë\u200d", "Zoë \u3164", "Zoë\ufe0f"])
def test_a_name_that_looks_the_same_is_the_same(twin):
    table = make_table("Ana,Zoë")
    assert say(table, f"/join {twin}").reason == "name_taken"
    assert table.step(Line("/status", twin)).speaker == "Zoë"


@pytest.mark.parametrize("blank", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u200d"])
def test_a_name_that_shows_nothing_is_refused(blank):
    assert not as_seen(blank) and not say(make_table(), f"/join {blank}").accepted
