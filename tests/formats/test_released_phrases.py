"""Whatever a released pack could name in its phrases is still there, and still does something."""

import json
from pathlib import Path

import pytest

from facilitator.cli.packs import load_rulebook
from facilitator.reading.intents import BUILDERS, REQUESTS
from facilitator.reading.resolve import resolve
from facilitator.text.phrases import phrasebook
from testkit.packs import write_pack
from testkit.tables import make_circle, make_table, open_scene, play

RELEASED = json.loads((Path(__file__).parent / "1" / "phrases.json").read_text("utf-8"))


def with_phrases(folder, **tables):
    return load_rulebook([write_pack(folder / "pack", {"phrases.toml": tables})])


def test_every_intent_and_rule_is_as_it_was():
    book = phrasebook()
    assert {name: book.phrasing(name).text for name in RELEASED["intents"]} == RELEASED["intents"]
    assert set(RELEASED["intents"]) <= {*book.intents} & {
        *BUILDERS,
        *REQUESTS,
        "picking",
        "surprise",
    }
    assert RELEASED["rules"].items() <= book.rules.items()


@pytest.mark.parametrize(
    ("intent", "line", "verb"),
    [
        ("wish", "zork bind it", "goal"),
        ("want", "zork a candle", "component"),
        ("fear", "zork go mad", "risk"),
        ("take", "zork anchoring", "function"),
        ("lack", "zork a guard", "need"),
        ("rating", "zork power 2", "stats"),
    ],
)
def test_an_intent_with_no_shipped_templates_keeps_its_effect(tmp_path, intent, line, verb):
    rulebook = with_phrases(tmp_path, intents={intent: {"when_legal": ["zork {text}"]}})
    table = make_circle(rulebook=rulebook)
    assert resolve(table.context("Ana"), line).verbs == [verb]


def test_cues_open_shapes_and_joined_phrases_keep_their_effect(tmp_path):
    intents = {"accept": {"when_legal": ["shiver me timbers"]}, "recap": {"cues": ["logbook"]}}
    shapes = {"side_talk": ["the parrot ..."], "sounds_perilous": ["sharks ahoy"]}
    table = open_scene(make_table(rulebook=with_phrases(tmp_path, intents=intents, shapes=shapes)))
    play(table, "Ana: I climb the mast.")
    assert not play(table, "Ben: The parrot lands on the rail.").told
    assert play(table, "Ben: can I have the logbook").request == "recap"
    play(table, "Ben: Sharks ahoy!", "Ben: yes", "Ben: /stakes You lose a boot.")
    play(table, "Ana: Shiver me timbers, I hang on by my teeth.")
    assert table.state.scene.number == 2
