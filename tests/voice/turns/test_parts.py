"""An Eye's part in a finale, by voice."""

import asyncio

from facilitator.core.terms import Order, Rituals
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.room import Room, RoomSettings
from testkit.situations import lines_to_a_finale
from tests.voice.scripted import Scripted

PART = "Dot turns up in her slippers."


def test_it_is_taken_from_whoever_was_asked_and_can_be_undone(tmp_path):
    ways = {"first": "Ana", "order": Order.SEQUENTIAL, "rituals": Rituals.FINALE, "seed": 1}
    choices = Choices(players=("Ana", "Ben", "Cy"), **ways)
    room = Room(GamesFolder(tmp_path, standard_rulebook()), choices, RoomSettings(25, is_live=True))
    with asyncio.Runner() as runner:
        runner.run(room.begin())
        table = Scripted(runner, None, room=room)
        assert all(table.types(Line(each)).accepted for each in lines_to_a_finale())
        assert "Ben, Dot " in table.said
        assert table.turns(PART).story[-1] == ("Ben", PART)
        assert ("Ben", PART) not in table.turns("Undo that.").story
        room.close_game()
