"""Devices that come back under a new id, with a stand-in that lists them only as it starts."""

import sys
from types import SimpleNamespace

import pytest

from facilitator.errors import UserError
from facilitator.voice.audio import devices, microphone
from facilitator.voice.audio.microphone import Microphones
from facilitator.voice.settings import VoiceSettings


class PortAudio:
    PortAudioError = OSError
    default = SimpleNamespace(device={"input": 0, "output": 0})

    def __init__(self, *names):
        self.plugged = {name: object() for name in names}
        self.streams = []
        self._initialize()

    def _initialize(self):
        self._listed = list(self.plugged.items())

    def _terminate(self):
        assert not self.streams, "PortAudio would free these under our feet"

    def query_devices(self):
        sizes = {"max_input_channels": 1, "max_output_channels": 1, "default_samplerate": 16000}
        return [{"name": name, "index": at, **sizes} for at, (name, _) in enumerate(self._listed)]

    def InputStream(self, rate, size, index, count, callback):
        name, identity = self._listed[index]
        if self.plugged.get(name) is not identity:
            raise OSError("Invalid device")
        stream = SimpleNamespace(name=name, active=True, start=lambda: None)
        stream.close = lambda: self.streams.remove(stream)
        self.streams.append(stream)
        return stream

    def unplug(self, name):
        del self.plugged[name]
        for stream in self.streams:
            stream.active = stream.active and stream.name != name


@pytest.fixture
def sound(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", sound := PortAudio("Desk", "Headset"))
    monkeypatch.setattr(microphone, "RETRY_EVERY", 0)
    yield sound
    devices.OUTPUT_LOST.clear()


def notices(microphones):
    return [each.text for each in microphones._mend()]


def test_one_of_two_microphones_comes_back_once_nobody_is_speaking(sound):
    players = {"Ana": {"device": "Desk"}, "Ben": {"device": "Headset"}}
    microphones = Microphones(VoiceSettings(players=players))
    sound.unplug("Headset")
    (gone,) = notices(microphones)
    assert "'Headset' is gone" in gone
    sound.plugged["Headset"] = object()
    microphones.is_quiet = lambda: False
    assert notices(microphones) == []
    microphones.is_quiet = lambda: True
    with devices.OUTPUT_OPEN:
        assert notices(microphones) == []
    assert notices(microphones) == ["The microphone 'Headset' is back."]
    assert [stream.name for stream in sound.streams] == ["Desk", "Headset"]


def test_a_lost_loudspeaker_is_looked_for_while_the_microphone_works(sound):
    microphones = Microphones(VoiceSettings(microphone="Desk"))
    sound.plugged["Soundbar"] = object()
    with pytest.raises(UserError):
        devices.find_device("Soundbar", "output")
    devices.OUTPUT_LOST.set()
    assert notices(microphones) == []
    assert devices.find_device("Soundbar", "output")["index"] == 2
    assert microphones.connected
