import re
from pathlib import Path
from string import Formatter

import facilitator
from facilitator.core.refusals import Refusal
from facilitator.reading.intents import BUILDERS, REQUESTS
from facilitator.reading.offers import usages
from facilitator.table.messages import Line
from facilitator.table.views.seat import SeatView
from facilitator.text.catalogue import Note, entry
from facilitator.wording.advice import explain
from testkit.situations import CIRCLE, SEARCH, fresh
from testkit.tables import make_table, play, said


def test_every_refusal_has_a_sentence_whose_slots_can_be_filled():
    circle = fresh("planned")
    for refusal in Refusal:
        slots = {slot for _, slot, _, _ in Formatter().parse(entry(f"refusal.{refusal}")) if slot}
        text = explain(Note(refusal), circle.state, circle.game.texts, "Ana")
        assert len(text) > 15 and not any(f"{{{slot}}}" in text for slot in slots)


def test_every_slash_command_does_something():
    assert set(usages()) <= set(BUILDERS) | REQUESTS


def test_whatever_help_offers_is_understood():
    for moment in (*SEARCH, *CIRCLE, "framing"):
        table = fresh(moment)
        for seat in ("Ana", "Ben"):
            for phrase in SeatView(table, seat).phrases:
                if "..." not in phrase.words:
                    read, *_ = table.preview(Line(phrase.words, seat))
                    verbs = {command.verb for command in read.commands}
                    assert read.request or read.doubt or verbs - {"narrate"}, (moment, seat, phrase)


def test_a_step_is_taught_with_an_example_once_then_asked_briefly():
    table = make_table("Ana,Ben", rituals="quick")
    first = said(play(table, "A roof."))
    play(table, "A man.", "It rains upwards.", "He will fall, because he is drunk.")
    play(table, "Ana: I grab him.", "Ben: Difficult", "Your coat.", "I accept")
    later = said(play(table, "A cellar."))
    assert "Ben" in first and "For example" in first
    assert "Ana" in later and "For example" not in later


def test_the_facilitator_is_quiet_in_free_play_until_nothing_has_been_called_for_long():
    table = fresh("play")
    spoken = [play(table, f"Ben: A drip falls, the {n}th tonight.").aloud for n in range(7)]
    assert not any(spoken[:6]) and spoken[6]


def test_braces_and_markup_in_a_players_text_stay_text():
    table = fresh("play")
    play(table, "Ana: /narrate I write {name} and [bold]{0.__class__}[/bold] here.")
    assert "{name} and [bold]{0.__class__}[/bold]" in said(play(table, "Ben: Difficult."))


def test_every_sentence_that_the_source_names_is_in_the_catalogue():
    named = re.compile(r'(?<![.\w])(?:word|note|entry)\(\s*"([\w.]+)"')
    files = Path(facilitator.__file__).parent.rglob("*.py")
    keys = {key for file in files for key in named.findall(file.read_text("utf-8"))}
    assert len(keys) > 100 and all(map(entry, keys))
