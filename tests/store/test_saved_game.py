"""Saving, resuming and erasing."""

import pytest

from facilitator.errors import UserError
from facilitator.rulebook.book import Rulebook, standard_rulebook
from facilitator.store.game import SavedGame
from testkit.tables import Bot, make_table, play, reopen, say
from tests.core.steps import in_play, refused, staked, story


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "a.game"


def on_disk(file):
    return b"".join(each.read_bytes() for each in file.parent.iterdir())


@pytest.mark.parametrize("mode", ["search", "circle"])
def test_a_game_resumes_as_it_was_left_at_any_line(file, mode):
    bot = Bot(make_table("Ana,Ben", file=file, mode=mode), mischief=0.2, rituals=9)
    for _ in range(70):
        bot.step()
        left = bot.table.state, story(bot.table), bot.table.game.texts.drawn
        bot.table = reopen(bot.table)
        assert (bot.table.state, story(bot.table), bot.table.game.texts.drawn) == left


def test_a_closed_game_is_one_file(file):
    in_play(file=file).game.close()
    assert list(file.parent.iterdir()) == [file]


def test_a_game_keeps_its_own_copy_of_the_rules(file):
    sources = standard_rulebook().sources
    own = sources | {"game.toml": sources["game.toml"].replace("fragments = 3", "fragments = 2")}
    assert reopen(make_table(file=file, rulebook=Rulebook(own))).state.rules.numbers.fragments == 2


def test_a_new_game_never_takes_the_place_of_an_old_one(file):
    in_play(file=file).game.close()
    with pytest.raises(UserError, match="already holds a game"):
        make_table(file=file)
    assert SavedGame.resume(file).state.phase == "play"


def test_a_missing_or_empty_file_holds_no_game_yet(file):
    assert SavedGame.resume(file) is None and not file.exists()
    file.touch()
    assert SavedGame.resume(file) is None
    assert reopen(make_table(file=file)).state.phase == "place"


def test_a_tally_is_saved_and_undo_leaves_it_alone(file):
    table = in_play(file=file)
    assert [table.game.tally("tokens", add) for add in (0, 5, 7)] == [0, 5, 12]
    play(table, "/undo")
    game = reopen(table).game
    assert (game.tally("tokens"), game.tally("calls")) == (12, 0)


def test_a_texts_id_is_not_used_again_after_an_undo():
    table = in_play()
    first = play(table, "Ana: I wade in.").told[0].id
    assert play(table, "/undo", "Ana: I swim.").told[0].id > first


def test_a_line_that_finds_the_file_full_is_refused_whole_and_can_be_said_again(file):
    table = in_play(file=file)
    line = f"Ana: I climb {'and climb ' * 900}"
    table.game.file._connection.execute("PRAGMA max_page_count = 1")
    assert refused(table, line) == "not_saved"
    table.game.file._connection.execute("PRAGMA max_page_count = 100000")
    play(table, line)
    assert len(reopen(table).state.scene.actions) == 1


@pytest.mark.parametrize("words", ["centipedes", "centipedes " * 800])
@pytest.mark.parametrize("taking", ["/x", "/undo"])
def test_erased_and_undone_words_leave_the_file_and_its_journal_at_once(file, words, taking):
    table = in_play(file=file)
    play(table, f"Ben: A man sheds {words}.")
    assert b"centipedes" in on_disk(file)
    play(table, taking)
    assert b"centipedes" not in on_disk(file)


def test_the_x_card_takes_the_earlier_wording_that_a_line_replaced(file):
    table = staked(in_play(file=file), "perilous")
    play(table, "Ben: /stakes Centipedes cover you.", "Ben: /lethal", "/x")
    assert b"Centipedes" not in on_disk(file)
    assert story(table).endswith("I climb the fence.")


def test_nothing_erased_or_undone_is_left_in_the_file_of_a_long_and_fickle_game(file):
    table = make_table("Ana,Ben,Cy,Dee", file=file)
    bot, marks = Bot(table, mischief=0.3, ritual_share=0), {}
    for _ in range(400):
        line = bot.next_line()
        padding = " la" * bot.dice.choice((0, 40, 400)) * line.endswith("hour.")
        for passage in say(table, line + padding).told:
            if "past the hour" in passage.words:
                marks[passage.id] = f"at {bot.lines} past".encode()
    raw, words = on_disk(file), table.game.texts.passage
    # A second copy of standing words would be out of the X-card's reach.
    copies = {text: raw.count(mark) for text, mark in marks.items()}
    assert copies == {text: int(bool(words(text).words)) for text in marks}
    assert set(copies.values()) == {0, 1}
