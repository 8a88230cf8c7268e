"""Words are interpreted once, whoever may have said them."""

import asyncio
from unittest.mock import patch

import pytest

from facilitator.reading.interpret import interpret
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.hearing import Hearing
from facilitator.table.messages import Line
from facilitator.table.room import Room, RoomSettings
from facilitator.text.phrases import Phrasebook
from facilitator.text.words import named_in
from testkit.tables import IN_MEMORY, NAMES, open_scene, play


@pytest.mark.parametrize("players", [3, 6])
def test_a_spoken_call_is_matched_once(players, tmp_path):
    choices = Choices(players=NAMES[:players], first="Ana", seed=1, file=IN_MEMORY)
    room = Room(GamesFolder(tmp_path, standard_rulebook()), choices, RoomSettings(scripted=True))
    asyncio.run(room.begin())
    play(open_scene(room.table), "Ana: I climb the fence.")
    interpret.cache_clear()
    with patch.object(Phrasebook, "matches", autospec=True, side_effect=Phrasebook.matches) as spy:
        (guess,) = Hearing(room).guesses("That's perilous")
        room.table.step(Line("That's perilous", guess.speaker, spoken=True))
    assert room.table.state.scene.call.kind == "perilous"
    assert [call.args[1] for call in spy.call_args_list] == ["That's perilous"]


@pytest.mark.parametrize("said", ["protect", "protection"])
def test_of_two_names_with_one_stem_the_one_as_spelt_is_meant(said):
    known = {name: [name] for name in ("protect", "protection", "scrying")}
    assert named_in(f"scry, and then {said}", known) == ["scrying", said]
