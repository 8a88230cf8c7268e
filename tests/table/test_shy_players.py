import asyncio
from itertools import pairwise
from random import Random

import pytest

from facilitator.core.asks import asks, waiting_for
from facilitator.core.terms import Phase, Stage, Verb
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Kind, Line
from facilitator.table.nudges import Coaxer, stand_in
from facilitator.table.room import Room, RoomSettings
from facilitator.table.views.seat import SeatView
from testkit.situations import fresh
from testkit.tables import make_circle, make_table, open_scene, play, reopen, said, say


def test_a_quiet_eye_gets_a_question_a_smaller_one_then_three_suggestions():
    table = fresh("framing")
    nudge = Coaxer().nudge
    direct, smaller, offer, nothing = (nudge(table, step, set()) for step in (1, 2, 3, 4))
    assert "Ben" in direct[0].text and smaller[0].text.startswith("Just one person")
    assert "Ben" not in offer[0].text
    assert len(offer[-1].text.splitlines()) == 3 and nothing == []
    play(table, "Ben: the second one")
    assert table.state.scene.missing == [Verb.BIZARRE, Verb.DANGER]


def test_a_phone_is_nudged_in_private_before_the_room_hears_the_name():
    table = fresh("framing")
    steps = [Coaxer().nudge(table, step, {"Ben", "Cy"}) for step in (1, 2, 3, 4)]
    assert [{each.to for each in step} for step in steps] == [{"Ben", "Cy"}] * 3 + [{None}]


def test_the_room_nudges_after_the_configured_wait(tmp_path):
    async def first_nudge():
        choices = Choices(players=("Ana", "Ben"), first="Ana")
        room, heard = (
            Room(GamesFolder(tmp_path, standard_rulebook()), choices, RoomSettings(0.01)),
            asyncio.Queue(),
        )
        await room.begin()
        room.subscribe(heard.put_nowait)
        clock = asyncio.create_task(room.run())
        update = await asyncio.wait_for(heard.get(), 30)
        clock.cancel()
        room.close_game()
        return update

    update = asyncio.run(first_nudge())
    assert update.line is None and "Ana" in said(update)


def test_a_shy_table_fills_five_scenes_and_no_name_is_nudged_twice_running():
    table, coaxer, dice = make_table("Ana,Ben,Cy,Dee", is_live=True), Coaxer(), Random(1)
    names, named = [seat.name for seat in table.state.seats], []
    for _ in range(5):
        silence = 0
        while owed := waiting_for(table.state):
            silence += 1
            if dice.random() < 0.3:
                say(table, f"{owed[0]}: {dice.choice(('um', 'mm-hmm', 'pass', 'I dunno'))}")
            elif line := stand_in(table, silence):
                silence = 0
                assert table.step(line).accepted
            elif says := coaxer.nudge(table, silence, set()):
                named.append([name for name in names if name in says[0].text])
            silence = 0 if waiting_for(table.state)[:1] != owed[:1] else silence
        assert not table.state.scene.missing
        play(table, f"{table.state.scene.seeker}: /cut", f"{table.state.eyes[0].name}: /cut")
    assert sum(map(len, named)) > 5 and all(not a or a != b for a, b in pairwise(named))


def test_the_room_takes_an_idea_for_an_eye_who_stays_silent(tmp_path):
    async def framed():
        choices = Choices(players=("Ana", "Ben"), first="Ana")
        settings = RoomSettings(0.01, is_live=True)
        room, heard = (
            Room(GamesFolder(tmp_path, standard_rulebook()), choices, settings),
            asyncio.Queue(),
        )
        await room.begin()
        await room.submit(Line("/place A roof."))
        room.subscribe(heard.put_nowait)
        clock = asyncio.create_task(room.run())
        while room.table.state.scene.missing:
            await asyncio.wait_for(heard.get(), 30)
        clock.cancel()
        phase = room.table.state.phase
        room.close_game()
        return phase

    assert asyncio.run(framed()) is Phase.PLAY


def test_the_first_ask_moves_round_the_table():
    table, first_asked = make_table("Ana,Ben,Cy,Dee", order="sequential"), []
    for _ in range(3):
        play(table, "A roof.")
        first_asked.append(waiting_for(table.state)[0])
        play(open_scene(table), "Ana: /cut", "Ben: /cut")
    assert first_asked == ["Ben", "Cy", "Dee"]


def test_a_suggestion_can_be_changed_as_it_is_taken():
    table = fresh("framing")
    play(table, "Ben: pass")
    third = SeatView(table, "Ben").suggestions[2]
    assert (
        play(table, "Ben: the third, but she is soaked").told[0].words
        == f"{third} But she is soaked."
    )


def test_own_words_that_start_with_a_number_are_not_a_pick():
    table = fresh("framing")
    update = play(table, "Ben: pass", "Ben: Two sisters mend a tent.")
    assert update.told[0].words == "Two sisters mend a tent."


def test_suggestions_survive_a_restart(tmp_path):
    table = make_table("Ana,Ben", file=tmp_path / "a.game")
    play(table, "A roof.", "pass")
    offered = SeatView(table, "Ben").suggestions
    assert play(reopen(table), "/use 2").told[0].words == offered[1]


def test_a_private_suggestion_looks_like_typed_words():
    table = fresh("framing")
    offer = table.step(Line("/suggest", "Ben", private=True))
    used = table.step(Line("/use 1", "Ben", private=True))
    assert offer.aloud == [] and used.say[0].kind is Kind.ECHO


def test_a_tap_on_a_stale_question_is_dropped_but_the_x_card_never_is():
    table = fresh("play")
    ben, cy = (SeatView(table, name).question for name in ("Ben", "Cy"))
    assert table.step(Line("/call difficult", "Ben", question=ben)).accepted
    assert table.step(Line("/call both", "Cy", question=cy)).reason == "stale"
    assert table.step(Line("/x", "Cy", question=cy)).accepted
    assert table.state.phase is Phase.PLAY


@pytest.mark.parametrize("seed", range(4))
def test_a_circle_that_only_ever_passes_reaches_its_execution(seed):
    table = make_circle("Ana,Ben,Cy,Dee,Eli", seed=seed)
    for _ in range(40):
        if table.state.sheet.stage is Stage.EXECUTION:
            break
        play(table, "we're ready" if asks(table.state)[0].verb is Verb.NEXT else "pass")
    assert table.state.sheet.stage is Stage.EXECUTION
    assert len({part.function for part in table.state.sheet.parts}) == 5


def test_say_that_again_repeats_the_question_but_not_what_was_erased():
    table = fresh("play")
    asked = said(play(table, "Ben: Difficult!"))
    assert said(say(table, "say that again")) == asked
    play(table, "X-card")
    assert "courier" not in said(say(table, "say that again"))


def test_the_deal_that_was_announced_is_the_one_that_is_asked():
    table = make_table("Ana,Ben,Cy")
    play(table, "A roof.")
    announced = asks(table.state)
    play(table, "Ben: A roofer.")
    assert asks(table.state) == announced[1:]
