import asyncio
import os
import shutil
from ctypes.util import find_library

import pytest

from facilitator.errors import UserError
from facilitator.voice.loading import require_extra

try:
    require_extra()
except UserError:
    pytest.skip("the voice extra is not installed", allow_module_level=True)


@pytest.fixture(scope="session")
def whisper():
    if not (folder := os.environ.get("FACILITATOR_TEST_WHISPER")):
        pytest.skip(
            "FACILITATOR_TEST_WHISPER names no folder with whisper-base.en: see .ci/voice.sh"
        )
    return folder


@pytest.fixture(scope="session")
def recognizer(whisper):
    from testkit.voice.moments import local_recognizer

    return local_recognizer(whisper)


@pytest.fixture(scope="session")
def speech():
    """Flite gives the same sound every time, which Piper does not."""
    if not shutil.which("flite"):
        pytest.skip("flite is not installed")
    from testkit.voice.synthetic import say

    return lambda text, voice="rms": say(text, voice)


@pytest.fixture(scope="session")
def piper_voices():
    pytest.importorskip("piper")
    from huggingface_hub import try_to_load_from_cache

    files = [
        try_to_load_from_cache("rhasspy/piper-voices", f"en/en_US/{n}/medium/en_US-{n}-medium.onnx")
        for n in ("ljspeech", "john")
    ]
    if not all(isinstance(file, str) for file in files):
        pytest.skip("the Piper voices are not downloaded: see .ci/voice.sh")
    return files


@pytest.fixture
def virtual_room(speech):
    if not (shutil.which("pulseaudio") and find_library("portaudio")):
        pytest.skip("PulseAudio or PortAudio is not installed")
    from testkit.voice.virtual_room import VirtualRoom

    with VirtualRoom() as room:
        yield room


@pytest.fixture
def at():
    """A game at one of the benchmarks' moments, that hears text in place of sound."""
    from tests.voice.scripted import Scripted

    with asyncio.Runner() as runner:
        yield lambda moment, **options: Scripted(runner, moment, **options)
