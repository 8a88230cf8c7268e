"""What is spoken and shown, and the queue before the model."""

import asyncio
import sys

import numpy as np
import pytest

from facilitator.errors import UserError
from facilitator.voice import display
from facilitator.voice.audio import devices
from facilitator.voice.audio.cutter import Utterance
from facilitator.voice.audio.samples import RATE, Notice
from facilitator.voice.live import MOST_BACKLOG, Backlog
from facilitator.voice.settings import VoiceSettings
from facilitator.voice.speech import speaker
from facilitator.voice.speech.voices import Voices


def test_lines_are_spoken_a_sentence_at_a_time_and_markup_stays_text():
    said = speaker.pieces('Ben calls it "Both." Why?\n  1. [[ohh]] *no*')
    assert said == ['Ben calls it "Both."', "Why?", "1.", "ohh no"]


def test_each_eye_keeps_a_voice_and_none_has_the_facilitators(piper_voices):
    own, second = piper_voices
    voices = Voices(VoiceSettings(voices=[own, second, __file__]))
    cast = [str(voices.file_of(name)) for name in ("Moth", "facilitator", "Rust", "Moth", "Ash")]
    assert cast == [second, own, __file__, second, second]
    assert voices.of("Moth") is not voices.of("facilitator")


def test_a_voice_without_its_settings_file(tmp_path):
    pytest.importorskip("piper")
    (tmp_path / "v.onnx").touch()
    with pytest.raises(UserError, match=r"\.onnx\.json file beside it"):
        Voices(VoiceSettings(voices=[str(tmp_path / "v.onnx")]))


def test_without_portaudio_it_says_what_to_install(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(UserError, match="apt install libportaudio2"):
        devices.find_device(None, "input")


def test_large_letters_show_the_end_of_what_was_heard():
    assert display.large("Hï!", 80, 24) == ["█ █ ▀█▀  █ ", "█▀█  █   ▀ ", "▀ ▀ ▀▀▀  ▀ "]
    rows = display.large("A very long line that ends in perilous", 80, 24)
    assert rows == display.large("ends in perilous", 80, 24)
    assert display.large("Both", 80, 10) == []


def test_the_meter_follows_the_level():
    assert [display.meter(level).count("█") for level in (-100, -30, 3)] == [0, 6, 12]


def test_a_backlog_is_bounded_and_the_loss_is_told():
    async def drained():
        backlog, minute = Backlog(), Utterance(np.zeros(60 * RATE, np.float32), 0, 0)
        for _ in range(20):
            backlog.put(minute)
        assert backlog.samples <= MOST_BACKLOG + len(minute.audio)
        return [type(await backlog.get()) for _ in range(7)]

    assert asyncio.run(drained()) == [Utterance] * 6 + [Notice]
