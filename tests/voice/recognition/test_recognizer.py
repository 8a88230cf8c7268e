"""The real whisper-base.en, and what stands in for it."""

import asyncio
import json
import re
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

from facilitator.core.terms import Phase
from facilitator.errors import UserError
from facilitator.table.hearing import Chance, Hints, Sayings, Verdict
from facilitator.voice.audio.samples import RATE
from facilitator.voice.loading import load_recognizer
from facilitator.voice.models import piper_file, whisper_folder
from facilitator.voice.recognition import whisper as engine
from facilitator.voice.recognition.calibration import calibration_of
from facilitator.voice.recognition.local import loops, said_once
from facilitator.voice.recognition.remote import VOCABULARY
from facilitator.voice.settings import VoiceSettings
from facilitator.voice.turns.understanding import understand
from testkit.voice.moments import hear
from testkit.voice.noises import NOISES
from testkit.voice.synthetic import in_room, reverberate, silence


def quiet_room(dry):
    return reverberate(np.concatenate([silence(0.6), dry, silence(1)]), np.random.default_rng(0))


@pytest.mark.parametrize("kind", ["difficult", "perilous", "both"])
def test_one_word_calls(recognizer, speech, kind):
    room, _ = hear(recognizer, "play", quiet_room(speech(f"{kind}!")))
    assert room.table.state.scene.call.kind == kind


@pytest.mark.parametrize(
    ("said", "written", "meant"),
    [
        ("Perilous!", "Parallels.", "perilous"),
        ("Undo the last line.", "And do the last line.", "undo"),
        ("X card that, please.", "Excode that please.", "x-card"),
        ("Ooh, that is really perilous.", "Ooh, that is really careless.", "perilous"),
        ("Carrots!", "Parallels.", None),
        ("Bird.", "Both.", None),
    ],
)
def test_a_miswritten_command_is_found_in_the_sound_and_only_there(
    recognizer, speech, at, monkeypatch, said, written, meant
):
    decode = recognizer.whisper.decode
    monkeypatch.setattr(recognizer.whisper, "decode", lambda e: replace(decode(e), text=written))
    turns, sound = at("play").listener.turns, quiet_room(speech(said))[RATE // 4 : -RATE * 3 // 4]
    (verdict, text), _ = asyncio.run(understand(recognizer, sound, turns.hints(), turns.intention))
    assert (verdict is Verdict.ACT) == bool(meant)
    assert not meant or turns.intention(text) == turns.intention(meant)


def test_a_packs_own_word_is_listened_for(recognizer, speech):
    sound = in_room(speech("Zanzibar!"), np.random.default_rng(0))
    assert hear(recognizer, "play", sound, pause_word="zanzibar")[0].table.state.paused
    assert not hear(recognizer, "play", sound)[0].table.state.paused


@pytest.mark.parametrize("name", ["hiss", "hum", "dice"])
def test_noise_that_gets_past_the_detector_is_no_words(recognizer, name):
    sound = NOISES[name](2, np.random.default_rng(5))
    assert recognizer.recognise(sound, Hints()).written.text == ""


@pytest.mark.parametrize("model", ["base.en", "base", "no-such-model"])
def test_every_calibration_fits_the_evidence_that_is_gathered(recognizer, speech, at, model):
    calibration, is_own = calibration_of(model)
    heard, encoded = recognizer.transcribe(speech("Perilous!"), at("play").listener.turns.hints())
    rows = list(recognizer.rival_rows(heard, encoded, is_command=True).values())
    assert is_own == (model != "no-such-model")
    assert 0 < sum(calibration.rivals.chances(rows)) <= 1
    assert calibration.speech.chances([heard.of_speech])[0] > 0.5
    assert 0 < calibration.written.chances([heard.of_written])[0] <= 1


@pytest.mark.parametrize(
    ("written", "once"),
    [
        ("Stop. Stop. Stop.", "Stop."),
        ("Smart mirror, smart mirror, smart", "Smart mirror"),
        ("5 5", "5 5"),
    ],
)
def test_what_a_short_window_repeats_is_said_once(written, once):
    assert said_once(written) == once


@pytest.mark.parametrize("said", ["Oh no.", "Both of them.", "That's perfect.", "Different."])
def test_near_misses_are_not_calls(recognizer, speech, said):
    room, updates = hear(recognizer, "play", quiet_room(speech(said)))
    assert updates
    assert room.table.state.phase is Phase.PLAY


@pytest.mark.parametrize("name", NOISES)
def test_noise_fills_nothing(recognizer, name):
    room, _ = hear(recognizer, "place", NOISES[name](15, np.random.default_rng(1)))
    assert room.table.state.phase is Phase.PLACE


def test_an_answer_with_a_pause_in_a_noisy_room(recognizer, speech):
    parts = [speech("An empty school by the river."), silence(2), speech("The windows are broken.")]
    room, _ = hear(recognizer, "place", in_room(np.concatenate(parts), np.random.default_rng(0)))
    (place,) = (say.text for say in room.view.transcript() if say.passage)
    assert "school" in place
    assert "broken" in place


def test_a_loop_falls_back_to_the_full_window(recognizer, speech, monkeypatch):
    real = recognizer.whisper.decode

    def stuck_when_short(heard, *more, **options):
        best = real(heard, *more, **options)
        return best if heard.states.shape[1] == 1500 else replace(best, text="I open " * 9)

    monkeypatch.setattr(recognizer.whisper, "decode", stuck_when_short)
    told = speech(
        "I open the door, and walk down the stairs to the flooded cellar under the school."
    )
    assert recognizer.recognise(told, Hints()).as_story().count("the flooded cellar") == 1
    assert not loops("No, no, no!")


def test_a_gpu_without_its_libraries_does_not_stop_the_game(whisper, monkeypatch):
    real = engine.Whisper

    class LacksCublas(real):
        def __init__(self, folder, device):
            super().__init__(folder, "cpu")
            self.device = device

        def encode(self, *arguments):
            if self.device == "cuda":
                raise RuntimeError("Library libcublas.so.12 is not found")
            return super().encode(*arguments)

    monkeypatch.setattr(engine, "Whisper", LacksCublas)
    monkeypatch.setattr(engine.ctranslate2, "get_cuda_device_count", lambda: 1)
    loaded, trouble = engine.load_whisper(Path(whisper))
    assert loaded.device == "cpu"
    assert "libcublas" in trouble


def test_a_missing_or_damaged_model_says_how_to_mend_it(tmp_path):
    with pytest.raises(UserError, match=r"one of: tiny\.en"):
        whisper_folder("bass")
    with pytest.raises(UserError, match="CTranslate2's format"):
        whisper_folder(str(tmp_path))
    for name in ("model.bin", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(UserError, match="fetch it again"):
        load_recognizer(VoiceSettings(whisper=str(tmp_path)))
    with pytest.raises(UserError, match="no Piper voice called 'john'"):
        piper_file("john")


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            served.requests.append((self.path, self.headers["Authorization"], body))
            self.send_response(served.status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(served.body.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.requests, served.status, served.body = [], 200, json.dumps({"text": " Paralus!"})
        served.settings = VoiceSettings(server=f"http://127.0.0.1:{served.server_port}/v1")
        threading.Thread(target=served.serve_forever, daemon=True).start()
        yield served
        served.shutdown()


def test_a_server_gets_speech_and_names_but_not_another_key(server, speech, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-the-narrator")
    remote, _ = load_recognizer(server.settings)
    room, _ = hear(remote, "play", np.concatenate([silence(5), speech("Perilous!"), silence(5)]))
    ((path, key, body),) = server.requests
    assert room.table.check.question == "Was that a call of Perilous?"
    assert path == "/v1/audio/transcriptions"
    assert "for-the-narrator" not in key
    assert b"RIFF" in body
    assert b"Cy." in body
    assert len(body) < 100_000  # Not the silence.
    server.body = json.dumps({"text": "Boat."})
    hints = Hints((), (Sayings("both", Chance.LIKELY, ("both",)),))
    assert remote.recognise(silence(1), hints).weigh(False) == []


@pytest.mark.parametrize(
    ("model", "field"), [("whisper-1", b"language"), ("gpt-transcribe", b"languages[]")]
)
def test_the_language_is_named_as_the_model_wants_it(server, model, field):
    remote, _ = load_recognizer(server.settings.model_copy(update={"whisper": model}))
    remote.transcribe(silence(1), [])
    assert re.findall(rb'name="(language.*?)"', server.requests[-1][2]) == [field]


@pytest.mark.parametrize(
    ("text", "is_heard"),
    [
        ("Ritual, X-card, undo.", False),
        (f"Ana. Ben. {VOCABULARY}", False),
        ("difficult, perilous or both.", False),
        ("X-card.", True),
        ("Ana, that's perilous.", True),
    ],
)
def test_a_prompt_that_is_said_back_is_not_heard(server, text, is_heard):
    server.body = json.dumps({"text": text})
    heard = load_recognizer(server.settings)[0].transcribe(silence(1), ["Ana", "Ben"])
    assert heard == text * is_heard and b"X-card" not in server.requests[-1][2]


@pytest.mark.parametrize(("status", "body"), [(401, "{}"), (200, "{}"), (200, "<html>")])
def test_a_failing_server_is_named(server, status, body):
    server.status, server.body = status, body
    with pytest.raises(UserError, match=r"transcription server http://127\.0\.0\.1.*Check"):
        load_recognizer(server.settings)[0].transcribe(silence(1), [])


def test_a_key_variable_that_is_not_set(server):
    with pytest.raises(UserError, match="NO_SUCH_KEY is not set"):
        load_recognizer(server.settings.model_copy(update={"server_key_variable": "NO_SUCH_KEY"}))
