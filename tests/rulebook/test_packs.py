import json
import os
import shutil
import tomllib

import pytest

from facilitator.chronicle.export import export
from facilitator.cli.packs import load_rulebook
from facilitator.core.terms import Phase
from facilitator.rulebook.book import standard_rulebook
from testkit.packs import EXAMPLE, command, refusal_of, write_pack
from testkit.tables import Bot, make_circle, make_table, open_scene, play, reopen, said, say

CARDS = (EXAMPLE / "cards.toml").read_text("utf-8").replace("wintering", "anchoring")
(FUNCTION,) = tomllib.loads((EXAMPLE / "functions.toml").read_text("utf-8"))["functions"]
SUGGESTED_PICKS = ("movement", "cleansing", "meditation", "sacrifice")


def phrase(template, intent="undo"):
    return {"phrases.toml": {"intents": {intent: {"always": [template]}}}}


def rows(**tables):
    return {"oracle/own.toml": tables}


def sheet(**tables):
    return {"sheet.toml": tables}


def card(old, new):
    return {"cards.toml": CARDS.replace(old, new)}


FAULTS = [
    (card('"empowering"', '"empowring"'), "cards #1 (The Thaw).acts #1 (Set moving"),
    (card('"empowering"', '"empowring"'), 'no function called "empowring". Did you mean "empow'),
    (card("power = 1", "power = 9"), "cards #1 (The Thaw).power: Input should be less"),
    (card("power = 1", "pwoer = 1"), "(The Thaw).pwoer: no such key"),
    (card("power = 1", f"power = {'9' * 5000}"), "not valid TOML"),
    (card('"The Thaw"', "“The Thaw”"), "line 2, column 8). Text must stand between straight"),
    (card("The Thaw", r"The \u001b[2JThaw"), "control character U+001B"),
    (card("The Thaw", "\u202eThe Thaw"), "control character U+202E"),
    (card("power = 1", "power =\u00a01"), "a special kind of space"),
    (card("The Thaw", "?!"), "no words in it"),
    (card("The Thaw", "Thaw" * 8), "30 letters at most"),
    (card("Which year", "x" * 601), "longer than 600 characters"),
    ({"cards.toml": CARDS * 2}, "cards #2 (The Thaw).name: entry #1 already has this name"),
    ({"cards.toml": CARDS.encode("utf-16")}, "not UTF-8 text"),
    ({"cards.toml": "#" * 1_000_001}, "larger than 1,000,000 bytes"),
    ({"cards.toml": "a = " + "[" * 5000 + "]" * 5000}, "nested too deeply"),
    ({"cards.toml": "a = " + "[" * 10 + "]" * 10}, "nested more than 8 deep"),
    ({"cards.toml": "a" + ".a" * 400_000 + " = 1"}, "line 1: this is nested more than 8 deep"),
    ({"cards.toml": {"\x1b[2J": 1}}, r"\x1b[2J: no such key"),
    ({"cards.toml.txt": CARDS}, "an editor has added .txt"),
    ({"inner/cards.toml": CARDS}, "nothing here is read"),
    ({"sentences.toml": ""}, "a pack cannot change this file"),
    ({"notes.md": ""}, "holds no .toml files"),
    ({f"{n}.toml": "" for n in range(201)}, "more than 200 files"),
    (sheet(numbers={"fragments": 0}), "numbers: these are rules of the game"),
    (sheet(reaches=[]), "reaches: these are rules of the game"),
    (sheet(places=[{"text": "A yard."}]), "places: this belongs in a file in the pack's oracle/"),
    (sheet(picks=[{"name": name} for name in SUGGESTED_PICKS]), "at least 2 picks must have"),
    (sheet(picks=[{"name": "nothing", "bonus": 1}]), "cannot be replaced"),
    (sheet(picks=[{"name": "tea", "bonus": 99}]), "a bonus runs from -3 to 3"),
    (sheet(picks=[{"name": "salt and iron"}]), "heard as two picks"),
    (sheet(picks=[{"name": "blood oath"}]), 'confused with the pick "blood"'),
    (sheet(goals=[{"name": f"goal {n}"} for n in range(99)]), "a game can have 100"),
    (sheet(risks=[{"name": "gore", "topics": ["guts"]}]), 'no topic called "guts"'),
    (sheet(functions=[FUNCTION | {"name": "deep", "words": ["scrying"]}]), 'with "scrying"'),
    (sheet(eyes=[{"name": "The Oracle", "mood": "wry", "temperament": "dry"}]), "is taken"),
    (rows(setting="shop"), 'no setting called "shop". Did you mean "shops"?'),
    (rows(words=["snow"]), "these recognise a setting"),
    (rows(stakes=[{"text": "A boot.", "call": "both", "deed": "ski"}]), 'no deed called "ski"'),
    (rows(preparations=[{"text": "I ski.", "pick": "ski"}]), 'no pick called "ski"'),
    (rows(events=[{"text": "{he} falls."}]), "{he} is no slot"),
    (rows(events=[{"text": "{who falls."}]), "a brace here"),
    (rows(names=[{"name": "Oru", "text": "{who} wakes."}]), "a brace here"),
    (rows(dangers=[{"text": "A boy | may fall | or not | at all"}]), "cannot hold |"),
    (rows(dangers=[{"text": "The boy"}]), "a full sentence"),
    (rows(events=[{"text": "Rain."}] * 1001), "more than 1,000 entries"),
    (phrase("snow", "unddo"), 'no intent called "unddo". Did you mean "undo"?'),
    (phrase("(take it|back"), "intents.undo.always #1: a ( is never closed"),
    (phrase("<le\ufeffts> rewind"), "control character U+FEFF"),
    (phrase("take [it)"), "a ) closes nothing"),
    (phrase("(" * 250 + "a" + ")" * 250), "nested more than 6 deep"),
    (phrase("take <it> back"), "<it> is not a known rule"),
    (phrase("(well|so), rewind"), "without punctuation"),
    (phrase("[oops] ..."), "would match any line"),
    (phrase("[a] " * 40 + "b"), "too many ways"),
    (phrase("(a|a) " * 40 + "b"), "too many ways"),
    (phrase("... a ... b"), "too many ways"),
    (phrase("{text} or {text}", "goal"), "only one {text}"),
    (phrase("we crave [{text}]", "want"), "needs a {text}"),
    (phrase("rewind {text}"), "has no use for a {text}"),
    ({"phrases.toml": {"intents": {"x": {"always": ["... stop"] * 200}}}}, "too many to try"),
    ({"phrases.toml": {"rules": {"loop": "<loop>"}}}, "cannot define rules"),
    ({"phrases.toml": {"shapes": {"call_pair": ["a"]}}}, "no shape open to packs"),
    ({"phrases.toml": {"lists": {"fillers": ["oh dear"]}}}, "single words"),
    ({"phrases.toml": {"intents": {"undo": ["a"]}}}, "intents.undo: this must be a table"),
]


@pytest.mark.parametrize(("files", "cause"), FAULTS, ids=[cause[:40] for _, cause in FAULTS])
def test_a_fault_is_named_with_its_file(tmp_path, files, cause):
    refusal = refusal_of(write_pack(tmp_path / "pack", files))
    assert cause in refusal and refusal.startswith(str(tmp_path / "pack"))


def test_packs_are_limited_in_all(tmp_path):
    big = write_pack(tmp_path / "big", {f"{n}.toml": "#" * 900_000 for n in range(3)})
    assert "2,000,000 bytes" in refusal_of(big)
    wordy = rows(deeds=[{"name": f"deed {n}", "words": ["ski"] * 1000} for n in range(31)])
    assert "30,000 values" in refusal_of(write_pack(tmp_path / "wordy", wordy))
    wordy = rows(deeds=wordy["oracle/own.toml"]["deeds"][:4])
    assert "3,000 entries under `words`" in refusal_of(write_pack(tmp_path / "wordy", wordy))
    assert "the limit is 20" in refusal_of(*[EXAMPLE] * 21)
    assert "no pack at" in refusal_of(tmp_path / "missing")
    assert "no pack at" in refusal_of(EXAMPLE / "cards.toml")


def test_a_pack_holds_only_its_own_ordinary_files(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    (pack / "cards.toml").symlink_to(EXAMPLE / "cards.toml")
    (pack / "oracle").symlink_to(pack)
    os.mkfifo(pack / "pipe.toml")
    refusal = refusal_of(pack)
    assert refusal.count("this is a link") == 2 and "not an ordinary file" in refusal
    (tmp_path / "link").symlink_to(EXAMPLE)
    assert load_rulebook([tmp_path / "link", EXAMPLE]).sources == load_rulebook([EXAMPLE]).sources


def test_play_refuses_a_bad_pack_as_the_check_does(tmp_path):
    pack = write_pack(tmp_path / "pack", card("empowering", "nil") | phrase("(oops"))
    checked = command("check-pack", pack)
    played = command("--players", "Ana", "--pack", pack, "--game", tmp_path / "new.game")
    assert (checked.returncode, checked.stderr.count("\n")) == (1, 2)
    assert (played.returncode, played.stderr) == (1, checked.stderr)
    assert not (tmp_path / "new.game").exists()


def test_a_new_pack_passes_and_is_never_overwritten(tmp_path):
    assert command("new-pack", tmp_path / "ours").returncode == 0
    assert "No faults. Entries: cards 1," in command("check-pack", tmp_path / "ours").stdout
    (tmp_path / "ours" / "cards.toml").write_text("# Ours")
    assert "not empty" in command("new-pack", tmp_path / "ours").stderr
    assert (tmp_path / "ours" / "cards.toml").read_text() == "# Ours"


def test_a_pack_as_windows_saves_it_is_the_same_pack(tmp_path):
    files = {"._cards.toml": b"\0\5", "desktop.ini": b"\xff\xfe"}
    for path in EXAMPLE.rglob("*.toml"):
        text = path.read_text("utf-8").replace('"eerie"', '"Eerie"')
        text = text.replace('"wintering"', '"Wintering "').replace('about = "', 'about = """\n  ')
        text = text.replace('in March."', 'in\n\tMarch.\n"""')
        files[str(path.relative_to(EXAMPLE)).upper()] = "\ufeff" + text.replace("\n", "\r\n")
    saved, clean = load_rulebook([write_pack(tmp_path / "oracle", files)]), load_rulebook([EXAMPLE])
    assert (saved.rules, saved.oracle) == (clean.rules, clean.oracle)
    assert [text for _, text in saved.phrase_sources] == [text for _, text in clean.phrase_sources]


def test_no_packs_means_nothing_is_read():
    assert load_rulebook([]) is standard_rulebook()


def test_a_later_entry_replaces_one_of_its_name_and_own_eyes_sit_first(tmp_path):
    sleet = sheet(eyes=[{"name": "Sleet", "mood": "harsh", "temperament": "cold"}])
    rulebook = load_rulebook([write_pack(tmp_path / "p", card("The Thaw", "the hound") | sleet)])
    assert len(rulebook.rules.cards) == len(standard_rulebook().rules.cards)
    assert "last day of winter" in rulebook.rules.card("the hound").about
    assert [seat.name for seat in make_table("Ana", rulebook=rulebook).state.eyes][:1] == ["Sleet"]


def test_punctuation_in_a_phrase_does_not_count(tmp_path):
    rulebook = load_rulebook([write_pack(tmp_path / "p", phrase("Zut, re-wind ça!"))])
    table = make_table(rulebook=rulebook)
    play(table, "Ana: /place A yard.", "Ana: zut re wind ca")
    assert table.state.phase is Phase.PLACE


def test_the_example_is_played_after_it_has_gone(tmp_path):
    pack, file = shutil.copytree(EXAMPLE, tmp_path / "pack"), tmp_path / "winter.game"
    table = make_table("Ana", rulebook=load_rulebook([pack]), cards={"Ana": "The Thaw"}, file=file)
    shutil.rmtree(pack)
    table = reopen(table)
    open_scene(table)
    say(table, "Ana: Snow day!")
    assert table.state.paused
    story = json.loads(export(Bot(table).finish().game, "json"))
    assert story["title"] == "The Thaw" and str(tmp_path) not in str(table.game.rulebook.sources)
    table.game.close()


def test_the_examples_rows_and_moves_come_up():
    rulebook = load_rulebook([EXAMPLE])
    tables = (make_table("Ana", rulebook=rulebook, seed=seed) for seed in range(20))
    assert any("Torvald" in said(play(table, "Ana: /place A frozen rink.")) for table in tables)
    circle = make_circle("Ana", rulebook=rulebook)
    play(circle, "Before spring we must bind", "/component a song", "/risk be seen")
    play(circle, "I'll hibernate", "/next", "/prepare blood, drugs")
    assert "Breath hangs in the air" in said(play(circle, "/roll 6 6"))


def test_a_packs_example_is_met_in_other_words(tmp_path):
    files = {"phrases.toml": {"intents": {"pause": {"examples": ["the kettle is calling us"]}}}}
    table = open_scene(make_table(rulebook=load_rulebook([write_pack(tmp_path / "p", files)])))
    assert not play(table, "Ben: A kettle whistles in the porter's hut.").request
    play(table, "Ben: The kettle is calling the pot black.")
    assert not table.state.paused
    play(table, "Ben: I think the kettle's calling")
    assert table.state.paused


def test_an_intent_that_needs_words_takes_no_examples(tmp_path):
    files = {"phrases.toml": {"intents": {"goal": {"examples": ["we must bind it"]}}}}
    assert "give it templates" in refusal_of(write_pack(tmp_path / "p", files))
