import pytest

from facilitator.safety.distress import shows_harm
from facilitator.safety.limits import crosses, limits_from
from testkit.situations import fresh
from testkit.tables import said, say


@pytest.mark.parametrize(
    "line",
    [
        "I want to die",
        "honestly I just want to kill myself",
        "I’ve been thinking about suicide a lot lately.",
        "Not my character, me. I want to die.",
        "i dont want to be alive anymore",
        "I'm feeling really suicidal tonight",
        "/detail I wish I was dead",
    ],
)
def test_real_distress_pauses_the_game_and_is_not_stored(line):
    table = fresh("play")
    before = table.game.texts.next_id
    update = say(table, f"Ben: {line}")
    assert table.state.paused and update.speaker is None
    assert "findahelpline.com" in said(update)
    assert table.game.texts.next_id == before


@pytest.mark.parametrize(
    "line",
    [
        '"I want to kill myself," the old man says.',
        "My Fetish wants to die and be a god again.",
        "I want to die a god, not a beggar, so I climb.",
        "I'm dying to know what's in the box.",
        "I kill the lights.",
    ],
)
def test_the_story_is_not_distress(line):
    assert not shows_harm(line)


@pytest.mark.parametrize(
    ("limit", "text", "expected"),
    [
        ("Spiders", "A spider drops from the lamp.", True),
        ("spiders", "Cobwebs cover the door.", True),
        ("harm to dogs", "A fox limps past.", True),
        ("harm to dogs", "No harm comes of it.", False),
        ("clowns", "A CLOWN waits at the stop.", True),
        ("clowns", "A porter waits at the stop.", False),
    ],
)
def test_a_limit_covers_its_words_and_its_topic(limit, text, expected):
    assert crosses(text, limits_from("line", limit)) is expected


def test_a_person_who_crosses_a_line_is_not_blocked_but_the_table_is_reminded():
    table = fresh("play")
    say(table, "add a line on spiders")
    assert not say(table, "Ben: A wasp lands on the rail.").aloud
    update = say(table, "Ben: A spider drops from the lamp.")
    assert update.told and "X-card" in said(update)
