"""The real program: with a recording, and in a virtual room where it hears itself."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from testkit.voice.players import Players
from testkit.voice.synthetic import silence
from tests.voice.audio.test_ear import write

PATIENCE = 30
SCENE = [
    ("An empty school by the river.", "framing"),
    ("Two sisters are mending a tent.", "framing"),
    ("The water runs up the wall.", "framing"),
    ("A boy will fall from the roof, because the ladder is broken.", "play"),
    ("I climb the ladder.", "play"),
    ("That is perilous!", "stakes"),
    ("The ladder breaks and you will die.", "choice"),
    ("I accept.", "over"),
]


def run(*arguments, hide=(), env=None):
    hidden = f"import sys; sys.modules.update(dict.fromkeys({hide!r}))"
    program = f"{hidden}; import runpy; runpy.run_module('facilitator', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=env,
        timeout=180,
    )


def test_a_recording_is_played_to_its_end(tmp_path, whisper, speech):
    lines = ["An empty school by the river.", "Whose turn is it?", "Pause the game."]
    sound = np.concatenate([part for line in lines for part in (speech(line), silence(3))])
    file = write(tmp_path / "talk.wav", sound)
    done = run("play", "--players", "Ana", "--audio", file, "--whisper", whisper, "--json")
    _, place, status, pause = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert (place["heard"]["speaker"], place["state"]["phase"]) == ("Ana", "play")
    assert "turn" in status["heard"]["text"]
    assert pause["state"]["paused"]
    assert [path.name for path in tmp_path.rglob("*.wav")] == ["talk.wav"]


def test_without_the_extra_it_says_what_to_install(tmp_path):
    done = run("play", "--players", "Ana", "--voice", hide=("faster_whisper", "numpy"))
    assert done.returncode
    assert 'pip install ".[voice,speak]"' in done.stderr
    assert not list(tmp_path.rglob("*.game"))


def test_a_microphone_that_is_not_there_is_named(tmp_path, virtual_room):
    (config := tmp_path / "c.toml").write_text('[voice]\nmicrophone = "Yeti"')
    environment = os.environ | {"PULSE_SERVER": virtual_room.environment["PULSE_SERVER"]}
    done = run("play", "--voice", "--config", config, env=environment)
    assert "No microphone is called 'Yeti'" in done.stderr
    assert "'pulse'" in done.stderr


def test_the_doctor_lists_devices_checks_the_level_and_times_the_model(
    tmp_path, virtual_room, whisper
):
    (config := tmp_path / "c.toml").write_text(f'[voice]\nwhisper = "{whisper}"\nvoices = []')
    report = " ".join(
        run("doctor", "--voice", "--config", config, env=virtual_room.environment).stdout.split()
    )
    assert "Microphones: 'pulse'" in report
    assert "gives only silence" in report
    assert "on the CPU reads a command in" in report or "on the GPU" in report


def table(tmp_path, room, whisper, voices, *arguments):
    (config := tmp_path / "c.toml").write_text(f"[voice]\nvoices = {json.dumps(voices)}")
    return Players(room, ["play", "--whisper", whisper, "--seed", 1, *arguments], config)


def test_unplugged_in_mid_playback_it_says_so_and_comes_back(
    tmp_path, virtual_room, whisper, piper_voices
):
    names = ("--players", "Ana,Ben", "--first", "Ana")
    with table(tmp_path, virtual_room, whisper, piper_voices[:1], *names) as players:
        assert players.wait_for_sound()
        virtual_room.unplug()
        players.wait_for_words("is gone")
        players.type("Ana: A car wash.")
        players.wait_for_words("who is here")
        virtual_room.plug_in()
        players.listen_again()
        players.wait_for_words("is back")
        assert players.wait_for_sound()
        players.wait_for_quiet()
        players.speak("Pause the game.", "rms")
        players.wait_for_words("Paused")
        assert players.wait_for_sound()


@pytest.fixture
def brisk_voice(tmp_path, piper_voices):
    """A Piper voice from a file, which talks fast to keep the test short."""
    settings = json.loads(open(f"{piper_voices[0]}.json").read())  # noqa: PTH123, SIM115
    settings["inference"]["length_scale"] = 0.6
    (tmp_path / "brisk.onnx").symlink_to(piper_voices[0])
    (tmp_path / "brisk.onnx.json").write_text(json.dumps(settings))
    return str(tmp_path / "brisk.onnx")


def test_a_short_game_with_no_key_pressed(tmp_path, virtual_room, whisper, brisk_voice):
    """The last Seeker's last scene. Each line is said once, and its own voice never counts."""
    scene = ["/place A roof.", "/people A cat burglar.", "/bizarre It snows upwards."]
    scene += ["/danger he | will fall | ice", "Ben: I jump.", "Ana: /call perilous"]
    typed = [*scene, "Ana: /lethal It is too far.", "Ben: /accept"]
    game = ["--game", tmp_path / "short.game"]
    start = ["play", "--players", "Ana,Ben", "--first", "Ben", "--seed", "1", *map(str, game)]
    subprocess.run([sys.executable, "-m", "facilitator", *start], input="\n".join(typed), text=True)
    with table(tmp_path, virtual_room, whisper, [brisk_voice], *game) as players:
        assert [each["status"] for each in players.state["players"]] == ["seeking", "dead"]
        assert players.wait_for_sound()
        players.wait_for_quiet()
        for line, phase in SCENE:
            reply = players.take_turn(line, "rms", PATIENCE)
            assert reply and reply["state"]["phase"] == phase, (line, reply and reply["heard"])
        assert sum("heard" in each for each in players.log) == len(SCENE)
