import asyncio

import pytest

from facilitator.core.terms import Ending, Mode
from facilitator.narrator.model.settings import LOCAL, ModelSettings
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.room import Room, RoomSettings
from testkit.tables import said


def set_up(folder, *answers, **choices):
    """The state that these answers lead to, if any, and everything that was said."""

    async def run():
        room, heard = (
            Room(GamesFolder(folder, standard_rulebook()), Choices(**choices), RoomSettings()),
            [],
        )
        room.subscribe(heard.append)
        await room.begin()
        for answer in answers:
            await room.submit(Line(answer))
        state = room.table and room.table.state
        room.close_game()
        return state, [said(update) for update in heard]

    return asyncio.run(run())


def test_enter_takes_every_default(tmp_path):
    state, heard = set_up(tmp_path, "I'm Zoë", "", "", "", "")
    assert [seat.name for seat in state.seats] == ["Zoë", "Moth", "Rook", "Wick"]
    assert state.limits == () and state.ending is Ending.VEILED
    assert sum("self-destruction" in text for text in heard) == 1


def test_cards_lines_veils_and_the_ending_can_be_chosen(tmp_path):
    answers = (
        "Ana, Ben and Cy",
        "ben takes the furnace",
        "yes",
        "No spiders or clowns",
        "sex",
        "walk away",
    )
    state, _ = set_up(tmp_path, *answers)
    assert state.seat("Ben").card == "The Furnace" and len({seat.card for seat in state.seats}) == 3
    assert [(limit.kind, limit.words) for limit in state.limits] == [
        ("line", "spiders"),
        ("line", "clowns"),
        ("veil", "sex"),
    ]
    assert state.ending is Ending.WALK_AWAY


@pytest.mark.parametrize(
    ("names", "cause"), [("Zoë, zoe", "Two players"), ("", "Nobody"), ("a,b,c,d,e,f,g,h,i", "most")]
)
def test_bad_names_are_asked_for_again_with_the_cause(tmp_path, names, cause):
    state, heard = set_up(tmp_path, names)
    assert state is None and cause in heard[-1] and "Who is playing" in heard[-1]


def test_a_circle_has_no_cards_or_ending_to_choose(tmp_path):
    state, _ = set_up(tmp_path, "Ana, Ben", "none", "none", mode=Mode.CIRCLE)
    assert state.mode is Mode.CIRCLE


def test_the_last_game_is_offered_and_resumed_with_a_previously(tmp_path):
    set_up(tmp_path, "A drained lido.", players=("Ana", "Ben"), first="Ana")
    state, heard = set_up(tmp_path, "yes")
    assert "Ana and Ben" in heard[0] and "A drained lido." in heard[1]
    assert state.phase == "framing"
    assert "Who is playing" in set_up(tmp_path, "no")[1][-1]


def test_misheard_names_can_be_given_again(tmp_path):
    state, _ = set_up(tmp_path, "Anna and Sy", "No, start again", "Ana and Cy", "", "", "", "")
    assert [seat.name for seat in state.seats] == ["Ana", "Cy"]


def test_sloppy_answers_and_questions_change_nothing_that_was_not_meant(tmp_path):
    answers = (
        "hi, just me, I'm Robin",
        "what's the lullaby like?",
        "ooh ok I'll take it",
        "",
        "none",
    )
    answers += ("hmm, sex I guess. otherwise I'm fine", "what's a Fetish?", "sure")
    state, heard = set_up(tmp_path, *answers, seed=1)
    assert [seat.name for seat in state.people] == ["Robin"]
    assert state.seat("Robin").card == "The Lullaby" and "The Lullaby. You were" in heard[2]
    assert [limit.words for limit in state.limits] == ["sex"] and state.ending is Ending.VEILED


@pytest.mark.parametrize("nothing", ["nope all good", "nothing i can think of", "Ben: none"])
def test_ways_of_having_no_lines_set_none(tmp_path, nothing):
    state, _ = set_up(tmp_path, "me (Ana), Ben", nothing, "Ben: sex off screen", mode=Mode.CIRCLE)
    assert [seat.name for seat in state.seats] == ["Ana", "Ben"]
    assert [(limit.kind, limit.words) for limit in state.limits] == [("veil", "sex")]


def test_a_card_that_was_asked_about_is_the_one_that_is_taken(tmp_path):
    answers = ("Ana", "what's The Ledger?", "I'll take that one", "", "", "", "")
    state, heard = set_up(tmp_path, *answers, seed=1)
    assert "The Ledger" not in heard[1].splitlines()[0] and state.seat("Ana").card == "The Ledger"


def test_at_a_table_it_asks_who_wants_that_card(tmp_path):
    answers = ("Ana, Ben", "what's The Ledger?", "I'll take that one", "Ben", "yes", "", "", "")
    assert set_up(tmp_path, *answers, seed=1)[0].seat("Ben").card == "The Ledger"


def test_questions_are_answered_and_limits_come_in_any_wording(tmp_path):
    answers = ("Ana", "how do I win?", "", "what's a veil?", "can we keep torture out of it?")
    state, heard = set_up(tmp_path, *answers, "yes", "sex", "")
    assert "3 Ritual Actions" in heard[2] and "only off stage" in heard[4]
    assert [(each.kind, each.words) for each in state.limits] == [
        ("line", "torture"),
        ("veil", "sex"),
    ]


@pytest.mark.parametrize(
    "said", ["ok so theres me (Sam) and Priya", "hi! its just Sam and Priya tonight"]
)
def test_names_come_wrapped_in_talk(tmp_path, said):
    state, _ = set_up(tmp_path, said, "", "none", "no veils either", "")
    assert [seat.name for seat in state.people] == ["Sam", "Priya"] and not state.limits


def test_a_yes_to_the_local_model_keeps_the_configured_settings(tmp_path, monkeypatch):
    class Opened(Exception):
        pass

    def table(_game, _help_line, model, **_):
        raise Opened(model.name, model.deadline_seconds)

    monkeypatch.setattr("facilitator.table.room.Table", table)
    settings = RoomSettings(model=ModelSettings(deadline_seconds=42))
    room = Room(GamesFolder(tmp_path, standard_rulebook()), Choices(), settings)
    with pytest.raises(Opened) as opened:
        asyncio.run(room.open(None, wants_local=True))
    assert opened.value.args == (LOCAL, 42)
