"""The story that is drawn again is the story that was shown."""

import pytest

from facilitator.table.messages import IN_TRANSCRIPT, Kind
from facilitator.table.transcript import transcript
from testkit.tables import Bot, make_circle, make_table, open_scene, play, reopen

TABLES = {
    "staged": lambda **given: make_table("Ana,Ben,Cy", **given),
    "solo": lambda **given: make_table("Ana", rituals="quick", **given),
    "circle": make_circle,
}


def story(says):
    kept = (say for say in says if say.kind in IN_TRANSCRIPT)
    return [(say.passage or say.kind, say.speaker) for say in kept]


def drawn(table):
    return transcript(table.game, 10_000)


@pytest.mark.parametrize("kind", TABLES)
def test_a_resumed_game_has_every_line_that_was_shown(kind, tmp_path):
    table = TABLES[kind](file=tmp_path / "a.game")
    bot, shown = Bot(table), []
    while not bot.finished:
        update = bot.step()
        shown = [say for say in (*shown, *update.say) if say.passage not in update.struck]
    before = drawn(table)
    assert story(before) == story(shown)
    assert {say.kind for say in before} > {Kind.STORY, Kind.OUTCOME}
    assert drawn(reopen(table)) == before


@pytest.mark.parametrize("taking_back", ["/undo", "/x"])
def test_headings_calls_and_outcomes_outlast_a_line_taken_back(taking_back):
    table = open_scene(make_table(rituals="quick"))
    play(table, "Ana: I climb.", "Ben: /call difficult", "Ben: /stakes A torn coat.", "/accept")
    before = drawn(open_scene(table))
    assert {Kind.HEADING, Kind.CALL, Kind.OUTCOME} <= {say.kind for say in before}
    assert play(table, "Ben: I whistle.", taking_back).afresh
    assert drawn(table) == before


def test_the_end_of_a_long_game_is_drawn_as_in_the_whole():
    table = Bot(make_table(), mischief=0.1).finish()
    assert transcript(table.game, 15) == drawn(table)[-15:]
