"""A pack is refused with a message, or else it plays: no traceback and no stall."""

import tomllib
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from facilitator.chronicle.export import export
from facilitator.chronicle.printables import printables
from facilitator.cli.packs import load_rulebook
from facilitator.errors import UserError
from facilitator.reading.pack_check import OPEN_SHAPES
from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.typed import values
from facilitator.text import templates
from facilitator.text.phrases import phrasebook
from testkit.packs import EXAMPLE, write_pack
from testkit.tables import Bot, make_circle, make_table, say

PLAIN = ("reunions", "openings", "visions", "omens", "gatherings", "prices", "actions")
ROWS = {table: [{"text": f"A gull lands among the {table}."}] for table in PLAIN} | {
    "setting": "flooded",
    "words": ["flooded", "underpass"],
    "deeds": [{"name": "skate", "words": ["climb", "jump"], "call": "perilous"}],
    "stakes": [{"text": "It will cost a boot.", "call": c} for c in ("difficult", "perilous")],
    "aftermaths": [{"text": "Snow falls on {who}.", "result": "success"}],
    "answers": [{"text": "Not today.", "to": "no"}],
    "names": [{"name": "Last-Frost", "text": "The gutters run."}],
    "plans": [
        {"text": "Wake it.", "goal": "bind", "components": ["salt"], "risk": "die", "why": "ice"}
    ],
    "preparations": [{"text": "I fast for a day.", "pick": "fasting"}],
    "helpers": [{"text": "{who} holds on.", "result": "weak"}],
}
SHEET = {
    "goals": [{"name": "thaw", "words": ["melt"]}],
    "components": [{"name": "salt", "topics": ["blood"]}],
    "risks": [{"name": "frostbite"}],
    "picks": [{"name": "fasting", "bonus": 1, "stat": "vision", "words": ["go hungry"]}],
    "questions": [{"text": "who is waiting up for you?"}],
    "eyes": [{"name": "Sleet", "mood": "harsh", "temperament": "cold"}],
}
ODD = [
    *("", " ", "|", "a | b", "{", "{who}", "{0}", "{text}", "%s", '"', "...", "\\", "/quit", "a"),
    *("nothing", "own", "any", "Moth", "the oracle", "Ana", "because", "salt and iron", "a, b"),
    *("\x1b[2J", "line\nbreak", "\u0301", "ﷺ", "☃ snow", "x" * 600, "a " * 300, "scrying", "1"),
    *(0, 1, 2, -1, 6, -6, 7, 10**30, 1.5, True, [], [[]], {}, ["nothing", "salt"], [""]),
]
PIECES = [*'()[]||?",*', "...", "{text}", "<that>", "<lets>", "<no>", "*ing", "snow", "a", "i", "x"]


def base_pack():
    files = {
        path.relative_to(EXAMPLE).as_posix(): tomllib.loads(path.read_text("utf-8"))
        for path in sorted(EXAMPLE.rglob("*.toml"))
    }
    files["oracle/winter.toml"] |= deepcopy(ROWS)
    return files | {"sheet.toml": deepcopy(SHEET)}


def mutate(files, dice):
    file = files[dice.choice(sorted(files))]
    *path, last = dice.choice([place for place, _ in values(file) if place])
    parent, roll = reduce(getitem, path, file), dice.random()
    if roll < 0.15:
        del parent[last]
    elif roll < 0.25 and isinstance(parent, list):
        parent.extend(deepcopy([parent[last]]) * dice.choice((1, 5, 20)))
    else:
        alike = [each for each in ODD if type(each) is type(parent[last])]
        parent[last] = deepcopy(dice.choice(alike if roll < 0.9 else ODD))


def add_phrase(files, dice):
    """Gives lines that the new template might match."""
    pieces = dice.choices(PIECES, k=dice.randint(0, 3))
    pieces.insert(dice.randint(0, len(pieces)), "snow")
    template, phrases = " ".join(pieces), files["phrases.toml"]
    if dice.random() < 0.2:
        phrases["shapes"] = {dice.choice(OPEN_SHAPES): [template]}
    else:
        key, intent = dice.choice(("always", "when_legal")), dice.choice(phrasebook().intents)
        phrases["intents"] = {intent: {key: [template]}}
    spoken = {"<that>": "that", "<lets>": "lets", "*ing": "going"}
    said = " ".join(spoken.get(piece, piece) for piece in pieces if piece not in "()[]|")
    return [said.replace(templates.TEXT, text) for text in ("the first", "3", "Ben", "to go")]


def only_the_packs_rows(rulebook):
    kept = (name for name in rulebook.sources if not name.startswith("oracle/") or "deeds" in name)
    return Rulebook({name: rulebook.sources[name] for name in kept})


def play_with(rulebook, seed, lines):
    dice, rules = Random(seed), rulebook.rules
    solo = make_table("Ana", rulebook=rulebook, cards={"Ana": rules.cards[-1].name}, seed=seed)
    circle = make_circle("Ana,Ben", rulebook=rulebook, seed=seed)
    say(circle, "/npc Tom")
    say(circle, f"Ana: /function {rules.functions[-1].name}")
    extras = [*lines, "/suggest", "/use 1", "/pass", "/pass", "/odds", "/help", "Who is here?"]
    for table in (solo, circle):
        bot = Bot(table, seed, rituals=1, ritual_share=1)
        while not bot.finished:
            assert bot.lines < 2000, "the game stalled"
            if bot.lines < 40:
                say(table, dice.choice(extras))
            bot.step()
        export(table.game, "html")


def fuzz(folder, seed):
    """Whether the pack passed its check."""
    dice, files, lines = Random(seed), base_pack(), []
    for _ in range(seed % 3):
        mutate(files, dice)
    if not seed % 3:
        lines = add_phrase(files, dice)
    try:
        rulebook = load_rulebook([write_pack(folder, files)])
    except UserError as error:
        assert all(line.startswith((str(folder), "...")) for line in str(error).split("\n"))
        assert str(error).replace("\n", "").isprintable()
        return False
    printables(rulebook)
    play_with(only_the_packs_rows(rulebook), seed, lines)
    return True


def test_the_pack_that_is_mutated_is_sound(tmp_path):
    play_with(load_rulebook([write_pack(tmp_path / "pack", base_pack())]), 1, [])


def test_a_mutated_pack_is_refused_or_plays(tmp_path):
    passed = [fuzz(tmp_path / str(seed), seed) for seed in range(36)]
    assert any(passed) and not all(passed)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_bytes_give_no_traceback(tmp_path, seed):
    dice, outcomes = Random(seed), set()
    for _ in range(30):
        path = dice.choice(sorted(EXAMPLE.rglob("*.toml")))
        text = bytearray(path.read_bytes())
        at = dice.randrange(len(text))
        text[at : at + dice.choice((0, 1, 30))] = dice.choices(b"[]{}\"'=.\\\n\0\xff a1", k=1)
        folder = tmp_path / f"{path.stem}"
        try:
            load_rulebook([write_pack(folder, {path.relative_to(EXAMPLE): bytes(text)})])
        except UserError as error:
            outcomes.add(str(error).startswith(str(folder)))
    assert outcomes == {True}
