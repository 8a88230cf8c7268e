"""What a loudspeaker says of each update."""

import asyncio

import pytest

from facilitator.rulebook.book import standard_rulebook
from facilitator.table.for_the_ear import for_the_ear
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import IN_TRANSCRIPT, Kind, Line
from facilitator.table.room import Room, RoomSettings
from facilitator.text.words import sentences, words
from testkit.tables import Bot, make_table, say

MOST_WORDS = 30


def own_part(update):
    return " ".join(
        s.text for s in for_the_ear(update) if s.kind not in (*IN_TRANSCRIPT, Kind.LIST)
    )


def assert_brief(update):
    said = own_part(update)
    assert len(sentences(said)) <= 2 and len(words(said)) <= MOST_WORDS, said
    asks = any(each.kind is Kind.PROMPT for each in update.aloud)
    assert asks == any(each.kind is Kind.PROMPT for each in for_the_ear(update)), update


@pytest.mark.parametrize(
    "choices",
    [
        {"players": "Ana", "rituals": "finale"},
        {"players": "Ana,Ben", "rituals": "staged"},
        {"players": "Ana,Ben,Cy", "rituals": "quick", "is_live": True},
        {"players": "Ana,Ben,Cy", "mode": "circle"},
    ],
    ids=str,
)
def test_the_facilitator_says_two_short_sentences_at_most_in_a_whole_game(choices):
    table = make_table(**choices)
    bot = Bot(table, 3)
    while not bot.finished:
        if not (update := say(table, bot.next_line())).is_enquiry:
            assert_brief(update)


def test_so_too_in_set_up_and_the_welcome_which_still_names_the_x_card(tmp_path):
    async def set_up():
        games = GamesFolder(tmp_path, standard_rulebook())
        room = Room(games, Choices(seed=1), RoomSettings(is_live=True))
        await room.begin()
        updates = [room.latest]
        for answer in ("Ana and Ben", "yes", "quick", "spiders", "none", "yes"):
            updates.append(await room.submit(Line(answer)))
        assert room.table
        room.close_game()
        return updates

    updates = asyncio.run(set_up())
    for update in updates:
        assert_brief(update)
    assert "self-destruction" in " ".join(map(own_part, updates))
    assert "X-card" in own_part(updates[-1])
    assert own_part(updates[-1]).endswith("where is your Fetish?")


def test_care_and_what_was_asked_for_are_read_whole():
    table = make_table()
    for line in ("/rules", "Ana: I really do want to kill myself, not my character."):
        update = say(table, line)
        assert len(sentences(for_the_ear(update)[0].text)) > 2
        assert [s.text for s in for_the_ear(update)] == [s.text for s in update.aloud]
