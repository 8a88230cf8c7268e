"""Whatever a released version stored must open whole. Each folder is one format's files."""

import json
import shutil
from pathlib import Path

import pytest

from facilitator.chronicle.export import export
from facilitator.cli.packs import load_rulebook
from facilitator.config import load_config
from facilitator.core.game import fold
from facilitator.store.game import SavedGame
from facilitator.table.table import Table
from facilitator.table.views.summary import summary
from testkit.tables import Bot, make_table, play, said

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]"))
GAMES = [folder / f"{kind}.game" for folder in FOLDERS for kind in ("search", "solo", "circle")]


def holds(found, wanted):
    """Later versions may add keys."""
    if isinstance(wanted, dict):
        return all(holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


@pytest.mark.parametrize("file", GAMES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_a_saved_game_opens_whole_and_plays_on(file, tmp_path):
    expected = json.loads((file.parent / "expected.json").read_text("utf-8"))[file.name]
    game = SavedGame.resume(Path(shutil.copy(file, tmp_path)))
    assert holds(summary(game.state, game.texts), expected["state"])
    assert [each.words for each in game.texts.standing().values()] == expected["passages"]
    assert fold(*game.history()) == game.state
    assert expected["state"]["players"][0]["name"] in export(game, "markdown")
    table = Table(game)
    table.greet(resumed=True)
    play(table, "/undo")
    assert Bot(table, rituals=4).finish().state != game.history()[0]
    game.close()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_config_and_its_pack_open_and_play(folder):
    config = load_config(folder / "config.toml")
    assert config.table.lines == ("spiders",) and config.model.name and config.voice.players
    rulebook = load_rulebook(config.table.packs)
    assert len(rulebook.rules.cards) > len(load_rulebook([]).rules.cards)
    assert Bot(make_table("Ana", rulebook=rulebook)).finish().state.phase == "over"


def test_corrections_in_a_saved_game_still_reach_the_cast_and_threads(tmp_path):
    game = SavedGame.resume(Path(shutil.copy(FOLDERS[1] / "search.game", tmp_path)))
    table = Table(game)
    assert "Tomás, the busker" in said(play(table, "Zoë: /met"))
    assert "Tomás is owed a guitar." in said(play(table, "Zoë: /threads"))
    game.close()
