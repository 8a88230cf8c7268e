"""The questions that only a live table is asked: the local model, and the parts of an ending."""

import asyncio
from contextlib import closing
from unittest.mock import patch

import pytest

from facilitator.core.terms import Phase
from facilitator.narrator.model.settings import ModelSettings
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.room import Room, RoomSettings
from facilitator.table.table import Table
from testkit.situations import lines_to_a_finale
from testkit.tables import make_table, play, said

DEFAULTS = ("", "", "none", "none", "")


@pytest.mark.parametrize(
    ("names", "settings", "answer", "model"),
    [
        ("Ana", {"is_live": True}, "yes please", "local"),
        ("Ana", {"is_live": True}, "", None),
        ("Ana", {"is_live": True}, "no thanks", None),
        ("Ana", {"is_live": True, "model": ModelSettings(name="other")}, None, "other"),
        ("Ana and Ben", {"is_live": True}, None, None),
    ],
)
def test_someone_alone_is_offered_the_local_model(tmp_path, names, settings, answer, model):
    named = []

    def without_a_model(game, help_line, chosen, **manner):
        named.append(chosen and chosen.name)
        return Table(game, help_line, **manner)

    async def set_up():
        games = GamesFolder(tmp_path, standard_rulebook())
        room = Room(games, Choices(), RoomSettings(**settings))
        await room.begin()
        for each in (names, *DEFAULTS):
            update = await room.submit(Line(each))
        assert ("3.4 GB" in said(update)) == (answer is not None)
        if answer is not None:
            await room.submit(Line(answer))
        room.close_game()

    with patch("facilitator.table.room.Table", without_a_model):
        asyncio.run(set_up())
    assert named == [model]


def test_a_word_on_a_mortals_fate_is_not_taken_for_the_next_place():
    table = make_table("Ana,Ben,Cy", rituals="quick", order="sequential", is_live=True)
    with closing(table.game):
        asked = play(table, *lines_to_a_finale(), "Ana: /transcend Tare | The bells ring.")
        assert "Cy, what becomes of Dot" in said(asked)
        asked = play(table, "Ben: Dot's new flat, with the quilt on the bed")
        assert table.state.phase is Phase.PLACE and "Was that the place" in said(asked)
        play(table, "Ben: yes")
        assert table.state.phase is Phase.FRAMING
