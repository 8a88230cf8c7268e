"""Whatever befalls the file in mid-game, no acknowledged line is lost and nothing overwritten."""

import shutil
from contextlib import closing

import pytest

from facilitator.errors import UserError
from facilitator.store.reading import read_copy
from testkit.tables import make_table, open_scene, play, said, say
from tests.cli.running import PAIR, complaint

LINE = "I climb the fence."


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "g.game"


@pytest.fixture
def table(file):
    table = open_scene(make_table(file=file))
    yield table
    table.game.close()


def story_in(file):
    with closing(read_copy(file)) as game:
        return [each.words for each in game.texts.recent(99)]


def swap_for_a_copy(file):
    shutil.copy(file, file.with_name("t")).replace(file)


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (swap_for_a_copy, False),
        (lambda file: file.write_bytes(file.read_bytes()), False),
        (lambda file: file.unlink(), True),
        (lambda file: file.rename(file.with_name("renamed.game")), True),
        (lambda file: shutil.rmtree(file.parent), True),
    ],
)
def test_the_game_stays_at_its_path(table, file, mishap, told):
    mishap(file)
    update = play(table, f"Ana: {LINE}")
    assert (str(file) in said(update)) == told and "read-only" not in said(update)
    play(table, "Ben: A dog barks.")
    assert "another facilitator" in complaint(*PAIR, "--game", file)
    assert story_in(file)[0] == "A flooded underpass." and story_in(file)[-2:] == [
        LINE,
        "A dog barks.",
    ]


@pytest.mark.parametrize("in_place", [True, False])
def test_a_file_that_took_its_place_is_left_alone(table, file, in_place):
    older = file.read_bytes()
    play(table, "Ben: A dog barks.")
    if not in_place:
        file.unlink()
    file.write_bytes(older)
    update = play(table, f"Ana: {LINE}")
    assert table.game.path != file and str(table.game.path) in said(update)
    assert file.read_bytes() == older
    assert story_in(table.game.path)[-2:] == ["A dog barks.", LINE]


def test_no_line_is_acknowledged_while_the_game_has_nowhere_to_go(table, file):
    shutil.rmtree(file.parent)
    file.parent.write_text("A file now stands where the folder was.")
    assert say(table, f"Ana: {LINE}").reason == "not_saved"
    file.parent.unlink()
    play(table, f"Ana: {LINE}")
    assert story_in(file).count(LINE) == 1


def test_a_file_deleted_after_the_last_line_is_saved_on_leaving(table, file):
    file.unlink()
    table.game.close()
    assert story_in(file)


def test_an_empty_file_holds_no_game_yet(file):
    file.touch()
    with pytest.raises(UserError, match="holds no game yet"):
        read_copy(file)
