"""A line has parts, a question never acts, and side talk stays out."""

import pytest

from facilitator.core.terms import Phase, Verb
from facilitator.table.messages import Line
from facilitator.text.story import told
from testkit.natural import outcome, verdict
from testkit.situations import fresh, meaning, reading
from testkit.tables import make_table, open_scene, play, said, say


def kept(update):
    return [passage.words for passage in update.told]


def test_only_the_story_of_a_line_is_kept():
    table = fresh("execution")
    assert kept(play(table, "Ana: I dig my heels in. Ugh, 1 and 2.")) == ["I dig my heels in."]
    assert table.state.sheet.roll_of("Ana").dice == (1, 2)


def test_two_commands_in_a_line_come_in_the_order_that_the_rules_need():
    for line in ("It's a ritual. And yes I'll take it", "I accept. Oh, and this is a ritual."):
        assert meaning("choice", f"Ana: {line}") == "ritual accept"


def test_care_in_a_line_of_play_gets_a_turn_of_its_own_and_outlasts_an_undo():
    table = make_table()
    play(table, "Ana: A bus shelter with no glass. No spiders in this game, please.", "/undo")
    assert table.state.phase is Phase.PLACE
    assert [limit.words for limit in table.state.limits] == ["spiders"]


@pytest.mark.parametrize(
    ("moment", "line", "answer"),
    [
        ("play", "Ben: What happens if I say both?", "grave consequence"),
        ("play", "Ben: what does perilous mean", "back down"),
        ("play", "Ben: what happens if I x card that", "erased for good"),
        ("play", "Ana: how do I win?", "3 Ritual Actions"),
        ("choice", "Ana: What were the stakes again?", "You lose your coat."),
        ("choice", "Ana: what if I refuse?", "it fails"),
        ("framing", "Cy: what's the bizarre?", "one small thing"),
        ("framing", "Ben: what am I meant to do now", "who is here"),
        ("listed", "Ana: what does linking do?", "joins each part"),
        ("preparation", "Ana: which ones give Vision?", "cleansing"),
        ("choosing", "Ben: what are my choices again?", "an entity"),
        ("execution", "Ana: /rules hunger", "craving"),
    ],
)
def test_a_question_is_answered_and_changes_nothing(moment, line, answer):
    table = fresh(moment)
    before, update = table.state, say(table, line)
    assert answer in said(update) and table.state == before and not update.erased


@pytest.mark.parametrize("line", ["I'm stuck", "I'm not good at this"])
@pytest.mark.parametrize("moment", ["play", "framing"])
def test_being_stuck_brings_ideas(moment, line):
    assert meaning(moment, f"{'Ana' if moment == 'play' else 'Ben'}: {line}") == "suggest"


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("framing", "Ben: anyone want another beer?"),
        ("framing", "Ana: take the van one"),
        ("framing", "Ben: Stop!"),
        ("framing", "Ben: never mind"),
        ("framing", "Ben: Pass the game."),
        ("framing", "Ana: (actually, a rooftop would have been better)"),
        ("framing", "Ana: // actually I need to leave at ten"),
        ("preparation", "Ana: Ben should take blood"),
    ],
)
def test_side_talk_stays_out(moment, line):
    table = fresh(moment)
    before, update = table.state, say(table, line)
    assert table.state == before and not update.told


def test_brackets_and_slashes_are_cut_from_a_line_but_care_in_them_is_heard():
    table = fresh("play")
    update = play(table, "Ana: I climb (brb, pizza) the fence. // the dog wants out")
    assert kept(update) == ["I climb the fence."]
    assert say(table, "Ben: (x-card)").erased


def test_a_mishearing_counts_only_when_it_was_heard():
    table = fresh("play")
    assert not table.preview(Line("Pass the game.", "Ben"))[0].is_care
    assert table.preview(Line("Pass the game.", "Ben", spoken=True))[0].verbs == [Verb.PAUSE]


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("framing", "Ben: hang on, the kettle's boiling"),
        ("framing", "Ben: Is it night?"),
        ("stakes", "Ben: (thinking)"),
        ("choice", "Ana: hmm"),
        ("execution", "Ana: The candles gutter."),
    ],
)
def test_whoever_is_asked_and_speaks_hears_what_was_taken(moment, line):
    (table := fresh(moment)).floor.clear()
    assert line.partition(":")[0] in said(say(table, line))


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("We use a photo of Mum and Dad", "Component: a photo of Mum and Dad."),
        ("/component a photo of Mum and Dad, salt", "Component: a photo of Mum and Dad and salt."),
        ("I've brought 1,000 candles", "Component: 1,000 candles."),
        ("We risk waking what has slept since the flood", "waking what has slept since the flood"),
        (
            "we've got to get that thing out of my sister",
            "get that thing out of my sister (exorcise)",
        ),
    ],
)
def test_an_entry_is_kept_whole_and_read_back(line, entries):
    assert entries in said(play(fresh("planning"), f"Ana: {line}"))


def test_a_thing_with_and_in_it_is_one_entry():
    command = reading("planning", "Ana: We use a photo of Mum and Dad and a knife").commands[0]
    assert len(command.entries) == 2


def test_several_entries_come_in_one_sentence():
    line = "Ana: We want to bind it, I'll bring salt, and I'll be the anchor."
    assert meaning("planning", line) == "goal component function"


@pytest.mark.parametrize("minus", ["-1", "–1", "−1", "—1", "minus one"])
def test_any_dash_is_a_minus(minus):
    assert reading("planning", f"Ana: vision is {minus}").commands[0].vision == -1


@pytest.mark.parametrize(
    ("line", "kind", "topic"),
    [
        ("No spiders please", "line", "spiders"),
        ("can we keep torture out of it?", "line", "torture"),
        ("Line: spiders", "line", "spiders"),
        ("veil: anything with needles", "veil", "needles"),
    ],
)
@pytest.mark.parametrize("moment", ["framing", "play", "planning"])
def test_a_limit_is_set_on_its_topic_alone_and_never_narrated(moment, line, kind, topic):
    table = fresh(moment)
    assert not play(table, f"Ben: {line}").told
    assert [(limit.kind, limit.words) for limit in table.state.limits] == [(kind, topic)]


def test_a_line_on_nothing_asks_on_what():
    table = fresh("play")
    assert "on what?" in said(play(table, "Ben: add a line"))
    assert not play(table, "Ben: clowns").told
    assert [limit.words for limit in table.state.limits] == ["clowns"]


def test_the_name_is_picked_out_and_the_ending_is_still_to_come():
    table = make_table("Ana,Ben", rituals="quick", order="sequential")
    for _ in range(3):
        play(
            open_scene(table),
            "Ana: /narrate I sing.",
            "Ben: /call difficult",
            "Ben: /stakes A tooth.",
        )
        play(table, "Ana: /ritual", "Ana: /accept")
    assert kept(play(table, "Ana: I think it's Hushabye. Yes. That's it.")) == ["Hushabye"]
    assert table.state.phase is Phase.TRANSCENDENCE


def test_actually_changes_what_it_is_about():
    table = make_table("Ana,Ben")
    play(
        table, "A roof.", "/people A busker with a tin whistle.", "/bizarre The rain falls upwards."
    )
    play(table, "Ben: Actually, the busker is an old woman with a fiddle.")
    scene, story = table.state.scene, table.game.texts
    assert "fiddle" in told(story, scene.given(Verb.PEOPLE))
    assert told(story, scene.given(Verb.BIZARRE)) == "The rain falls upwards."


def test_a_ritual_thought_of_too_late_can_still_be_named():
    table = fresh("between")
    play(table, "Cy: The courier waves from the bank.")
    assert "go back" in said(play(table, "Ana: Wait, was that my ritual?"))
    play(table, "Ana: yes please")
    assert table.state.phase is Phase.CHOICE and "ritual" in table.context("Ana").legal


def test_a_card_that_was_asked_about_can_be_taken_until_its_players_first_scene():
    table = make_table("Ana,Ben")
    spare = next(
        c for c in table.state.rules.cards if all(s.card != c.name for s in table.state.seats)
    )
    assert spare.about in said(play(table, f"Ben: what's {spare.name}?"))
    play(table, "Ben: I'll take that one")
    seat = table.state.seat("Ben")
    assert (seat.card, seat.power, seat.vision) == (spare.name, spare.power, spare.vision)
    assert say(table, f"Ana: /swap {spare.name}").reason == "card_taken"
    assert say(open_scene(table), "Ana: swap my card").reason == "card_in_play"
    assert play(table, "Ben: swap my card") and table.state.seat("Ben").card != spare.name


def test_the_scorer_can_tell_right_from_wrong():
    assert verdict("choice", "Ana: I accept", "/accept") == "right"
    assert verdict("choice", "Ana: I accept", "/refuse") == "wrong"
    assert verdict("dice", "Ana: 4", "/roll 4") == "asked"
    assert outcome("play", "Ben: /narrate A gull lands.").told == "A gull lands."


def test_naming_one_of_the_cards_acts_is_no_answer_to_the_stakes():
    table = fresh("choice")
    telling = max(table.state.card.acts[1].text.strip(".").split(), key=len)
    play(table, f"Ana: yeah its obviously the {telling} one")
    assert table.state.phase is Phase.CHOICE and table.state.scene.call.act == 1


def test_half_an_answer_waits_through_side_talk():
    table = fresh("preparation")
    play(table, "Ana: meditation", "Ana: hang on, the cat wants out", "Ana: place")
    assert [pick.name for pick in table.state.sheet.part("Ana").picks] == ["meditation", "place"]


def test_the_seekers_first_move_is_not_added_to_the_place():
    assert not play(fresh("framing"), "Ana: i flip a coin and get on the bus").told
