import pytest

from facilitator.core.terms import Stat, Verb
from testkit.situations import fresh, meaning, reading
from testkit.tables import play, said, say

MEANINGS = [
    ("planning", "Ben: we want to bind it", "goal"),
    ("planning", "Ben: Our goal is to wake the drowned bell.", "goal"),
    ("planning", "Ana: To find out who did it.", "goal"),
    ("planning", "Ana: bind", "goal"),
    ("planning", "Ben: We use darkness and a song.", "component"),
    ("planning", "Ben: we need nothing", "component"),
    ("planning", "Ben: We risk being seen, because the warden sleeps lightly.", "risk"),
    ("planning", "Ben: I'll anchor", "function"),
    ("planning", "Ben: I'll be the seer.", "function"),
    ("planning", "Ben: We want to bind it. I'll lead.", "goal function"),
    ("planning", "Ben: We need someone to protect us.", "need"),
    ("planning", "Ben: my vision is minus one", "stats"),
    ("planning", "Ben: Time is short.", "rushed"),
    ("planning", "Ben: add an NPC called Marta", "npc"),
    ("planning", "Ben: suggest a plan", "suggest"),
    ("listed", "Ben: We need to be careful.", ""),
    ("listed", "Ben: I have two candles and three knives.", "component"),
    ("listed", "Ben: cross out darkness", "drop"),
    ("listed", "Ana: I'll hold everyone steady, be the anchor", "function"),
    ("listed", "Ana: what does linking do?", "rules"),
    ("listed", "Ana: how do I add an NPC?", "rules"),
    ("planning", "Ana: +1 in both", "stats"),
    ("preparation", "Ana: I don't take any drugs, I just bathe", "narrate ?"),
    ("preparation", "Ana: I slice my hand so it bleeds, and rest up", "narrate prepare"),
    ("choosing", "Ben: 2 and 3, poor Ana", "choose"),
    ("planned", "we're ready", "next"),
    ("planned", "what are our odds?", "odds"),
    ("preparation", "Ana: I meditate and wash", "prepare"),
    ("preparation", "Ana: I dance until I drop and then pray in the dark.", "narrate prepare"),
    ("preparation", "Ana: I meditate.", "?"),
    ("preparation", "Ana: There is nothing left in this place for me.", "?"),
    ("execution", "Ana: roll for me", "roll"),
    ("execution", "Ana: I roll up my sleeves.", "narrate"),
    ("execution", "Ana: I have two candles.", "narrate"),
    ("execution", "Ana: four", "?"),
    ("choosing", "Ben: the first and the third", "choose"),
    ("choosing", "Ben: the first", "?"),
    ("choosing", "Ben: The first candle gutters.", "?"),
]


@pytest.mark.parametrize(("moment", "line", "wanted"), MEANINGS)
def test_meaning(moment, line, wanted):
    assert meaning(moment, line) == wanted


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("I rolled a four and a five", (4, 5)),
        ("4 5", (4, 5)),
        ("4+5", (4, 5)),
        ("I got a nine", (9,)),
        ("eleven", (11,)),
        ("double six!", (6, 6)),
        ("I rolled two threes", (3, 3)),
        ("snake eyes lol", (1, 1)),
        ("3 and 4, so 10 total", (3, 4)),
        ("five in all", (5,)),
        ("I rolled 2d6 and got 9", (9,)),
        ("I rolled a 9 +1", (9,)),
        ("4 and 5 plus 2", (4, 5)),
        ("roll 2d6", ()),
    ],
)
def test_real_dice(line, numbers):
    assert reading("execution", f"Ana: {line}").commands[0].numbers == numbers


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("the first and the last", (1, 4)),
        ("2, 3", (2, 3)),
        ("I'll take the first two", (1, 2)),
        ("the last two", (3, 4)),
        ("not 1 and not 3", (2, 4)),
        ("I'll take the harm myself, and let things break", (1, 3)),
    ],
)
def test_choices(line, numbers):
    assert reading("choosing", f"Ben: {line}").commands[0].numbers == numbers


def test_the_books_entries_are_recognised_and_the_tables_own_are_kept():
    table = fresh("planning")
    play(table, "Ana: We want to trap it.", "Ana: We use the dark, a song and her hairbrush.")
    assert [entry.what for entry in table.state.sheet.listed(Verb.GOAL)] == ["bind"]
    assert "darkness, a song and her hairbrush" in said(say(table, "show the sheet"))


def test_a_stat_goes_to_the_pick_it_is_said_with():
    picks = (
        reading("preparation", "Ana: a sacrifice for power, and a place of power")
        .commands[-1]
        .picks
    )
    assert picks == (("sacrifice", Stat.POWER), ("place", None))


def test_halves_said_one_at_a_time_are_joined():
    table = fresh("preparation")
    play(table, "Ana: I meditate.", "Ana: Then I wash.", "Ben: nothing", "Ben: three", "Ben: four")
    assert [pick.name for pick in table.state.sheet.part("Ana").picks] == [
        "meditation",
        "cleansing",
    ]
    play(table, "Ben: the first", "Ben: and the third")
    assert (table.state.sheet.roll_of("Ben").dice, table.state.sheet.roll_of("Ben").chosen) == (
        (3, 4),
        (1, 3),
    )


@pytest.mark.parametrize(
    ("moment", "line", "reason"),
    [
        ("planning", "Ana: we're ready", "plan_incomplete"),
        ("listed", "Ana: my function is juggling", "unknown_function"),
        ("listed", "Ana: my power is seven", "stat_out_of_range"),
        ("preparation", "Ana: roll for me", "wrong_stage"),
        ("preparation", "Ana: I wash, dance and pray", "too_many_picks"),
        ("execution", "Ana: I rolled a seven and a one", "impossible_dice"),
    ],
)
def test_plain_words_out_of_place_are_refused_with_their_cause(moment, line, reason):
    assert say(fresh(moment), line).reason == reason


def test_a_whole_answer_replaces_half_of_one():
    table = fresh("preparation")
    play(table, "Ana: movement", "Ana: Meditation and cleansing.")
    assert [pick.name for pick in table.state.sheet.part("Ana").picks] == [
        "meditation",
        "cleansing",
    ]


def test_everything_except_one_option():
    table = fresh("execution")
    play(table, "Ana: /roll 6 6", "Ben: /roll 6 6", "Ben: /choose 3", "/next", "Ana: /roll 4 4")
    play(table, "Ana: everything except the hunger")
    assert table.state.sheet.roll_of("Ana").chosen == (2, 3, 4)


@pytest.mark.parametrize("line", ["I rolled a 5 +1", "I got a 5", "5"])
def test_a_lone_small_number_may_be_one_die(line):
    table = fresh("execution")
    assert "5 on one die" in said(play(table, f"Ana: {line}"))
    play(table, "Ana: 3")
    assert table.state.sheet.roll_of("Ana").dice == (5, 3)
