"""What scripts are promised of `facilitator --json`."""

import re
import subprocess
import sys

from testkit.process import Scripted
from tests.cli.running import OPENING, PAIR, replies, run

CALLED = (*OPENING, "Ana: I leap.", "Ben: /call perilous")


def has(found, **wanted):
    return {key: found[key] for key in wanted} == wanted


def test_one_object_at_the_start_and_one_for_each_line_that_is_not_blank():
    first, placed, *_, called, refusal = out = replies(*PAIR, lines=["", *CALLED, " \t", "/accept"])
    assert len(out) == len(CALLED) + 2
    assert all(each["accepted"] and each["reason"] is None for each in out[:-1])
    assert all(say.keys() == {"speaker", "text"} for each in out for say in each["say"])
    missing = ["people", "bizarre", "danger"]
    assert has(first["state"], phase="place", missing=missing, waiting_for=["Ana"], call=None)
    assert has(placed["state"], phase="framing", missing=missing, waiting_for=["Ben"])
    state = called["state"]
    assert has(state, phase="stakes", paused=False, round=1, scene=1, seeker="Ana", ritual=None)
    assert has(state, missing=[], waiting_for=["Ben"])
    assert state["call"] == {"kind": "perilous", "actor": "Ana", "caller": "Ben", "ritual": False}
    assert has(state["players"][1], name="Ben", status="seeking", rituals=0)
    assert not refusal["accepted"] and re.fullmatch("[a-z_]+", refusal["reason"])
    assert refusal["say"] and refusal["state"] == state


def test_a_circle_is_always_in_its_ritual_with_null_for_what_is_not_yet_known():
    plan = ["/goal bind", "/component nothing", "/risk die | it is old", "/function scrying"]
    moves = ["/next", "/prepare nothing vision", "/roll 4 5", "/next", "/roll 1 1"]
    states = [each["state"] for each in replies("ritual", "--players", "Ana", lines=plan + moves)]
    assert {state["phase"] for state in states} == {"ritual"}
    assert [(s["ritual"]["outcome"], s["ritual"]["catastrophe"]) for s in states[-3:]] == [
        (None, None),
        ("success", None),
        ("success", False),
    ]
    assert states[-1]["ritual"]["rolls"] == [
        {"name": "Ana", "stage": "execution", "stat": "vision", "total": 8, "result": "weak"},
        {"name": "Ana", "stage": "closing", "stat": "power", "total": 2, "result": "miss"},
    ]
    assert has(states[-1]["players"][0], harm=0, mind_harm=0, burned_out=False)


def test_each_reply_is_flushed_after_the_ai_eyes_have_had_their_say():
    with Scripted("--players", "Ana") as process:
        assert [player["name"] for player in process.reply()["state"]["players"]] == ["Ana"]
        process.send("A laundrette that never closes.")
        reply = process.reply()
    assert has(reply["state"], phase="play", waiting_for=[])
    assert len({say["speaker"] for say in reply["say"]} - {"facilitator"}) == 3
    assert process.returncode == 0


def test_the_same_seed_and_lines_give_the_same_game(monkeypatch):
    def story(seed, hashing):
        monkeypatch.setenv("PYTHONHASHSEED", hashing)
        lines = ["A bus depot.", "/redraw", "I wave.", "/suggest", "I shout.", "I jump the gap."]
        return replies("--players", "Ana", "--seed", seed, lines=lines)

    assert story(7, "1") == story(7, "2") != story(8, "1")


def test_a_game_resumes_with_no_other_flag(tmp_path):
    left = replies(*PAIR, "--game", tmp_path / "a b's ?.game", lines=CALLED)[-1]
    (resumed,) = replies("--game", tmp_path / "a b's ?.game")
    assert resumed["state"] == left["state"]


def test_names_and_lines_as_people_really_type_them(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    typed = (
        "\ufeffZOE: /place A café.\r\n\r\no’neil : /people A nurse.\r\n/bizarre It snows upwards."
    )
    out = replies("--players", "Zoë, O'Neil", "--first", "zoe", lines=typed.encode())
    assert [each["accepted"] for each in out] == [True] * 4
    assert has(out[-1]["state"], seeker="Zoë", missing=["danger"])


def test_bad_lines_are_refused_with_their_cause_and_play_goes_on():
    bad = {
        "Ana: /plcae A roof.": "unknown_command",
        "Zed: /place A roof.": "unknown_name",
        "Ana: /call": "bad_arguments",
        "x" * 10_001: "line_too_long",
        "é " * 2_000_000: "line_too_long",
    }
    first, *refusals, longest = replies(*PAIR, lines=[*bad, "/place ".ljust(10_000, "é")])
    assert [each["reason"] for each in refusals] == list(bad.values())
    assert all(each["state"] == first["state"] for each in refusals)
    assert "/place" in refusals[0]["say"][0]["text"]
    assert longest["state"]["phase"] == "framing"


def test_markup_escape_codes_and_broken_bytes_stay_text():
    markup = "[bold]{name}[/] <b>%s</b> '); DROP TABLE texts;--"
    sent = f"/place A \x1b[2J\x1b]0;x\x07 \x00roof \x9b31m {markup}".encode() + b" \xff\n/recap\n"
    shown = run(*PAIR, lines=sent).stdout
    assert markup in " ".join(shown.split()) and not re.search("[\x00\x07\x1b\x9b]", shown)


def test_a_plain_game_loads_no_model_client_audio_or_server():
    timed = (sys.executable, "-X", "importtime", "-m", "facilitator", "--players", "Ana", "--json")
    done = subprocess.run(timed, input="A roof.\n", capture_output=True, text=True, check=True)
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "pydantic" in loaded
    assert not loaded & {"openai", "sounddevice", "starlette", "uvicorn"}
