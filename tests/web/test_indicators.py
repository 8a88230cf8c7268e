"""The voice meter and the model's spinner, which no update announces."""

import asyncio

from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.room import Room, RoomSettings
from facilitator.web.server import prepare
from tests.web.serving import Page


def test_indicators_reach_the_screen_and_a_script_keeps_its_output(tmp_path, capsys):
    games = GamesFolder(tmp_path, standard_rulebook())
    room = Room(games, Choices(players=("Ana", "Ben")), RoomSettings(scripted=True))

    async def play():
        serving = asyncio.create_task(prepare(room, port=0, lan=False, speaks=True))
        await room.begin()
        printed = capsys.readouterr()
        assert printed.out == ""
        screen = await asyncio.to_thread(Page, printed.err.splitlines()[0])
        room.indicators["voice"] = "LISTENING\nthe terminal's large lettering"
        await asyncio.to_thread(screen.until, lambda: screen.view["indicators"])
        await asyncio.to_thread(screen.socket.close)
        serving.cancel()
        await asyncio.wait([serving])
        room.close_game()
        return screen.view

    view = asyncio.run(play())
    assert view["indicators"] == ["LISTENING"]
    assert not view["screen"]["speaks"]
