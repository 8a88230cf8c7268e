"""The voice half of `facilitator doctor`: devices, the level, and the model's speed here."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing

from facilitator.errors import UserError
from facilitator.voice.loading import load_recognizer, require_extra
from facilitator.voice.settings import VoiceSettings

Finding = tuple[bool, str]
LISTENS_FOR = 3  # Seconds.
SILENT, CLIPPED = 1e-4, 0.01  # A peak, and a share of the samples.
SLOWEST = 2.0  # Seconds for a short command.


def examine(settings: VoiceSettings) -> Iterator[Finding]:
    try:
        require_extra()
    except UserError as error:
        yield False, str(error)
        return
    checks: list[Callable[[VoiceSettings], Iterator[Finding]]] = [hearing, speaking, model]
    for check in checks:
        try:
            yield from check(settings)
        except UserError as error:
            yield False, str(error)


def hearing(settings: VoiceSettings) -> Iterator[Finding]:
    import numpy as np

    from facilitator.voice.audio.devices import devices
    from facilitator.voice.audio.microphone import Microphones
    from facilitator.voice.audio.samples import RATE, Notice

    if present := devices("input"):
        described = (
            f"{d['name']!r} ({d['max_input_channels']} channels, {d['default_samplerate']:.0f} Hz)"
            for d in present
        )
        yield True, f"Microphones: {', '.join(described)}."
    microphones, blocks = Microphones(settings), []
    yield True, f"Listening for {LISTENS_FOR} seconds. Say something from your seat."
    with closing(microphones.blocks()) as captured:
        for block in captured:
            if isinstance(block, Notice):
                raise UserError(block.text)
            blocks.append(block)
            if sum(map(len, blocks)) >= LISTENS_FOR * RATE:
                break
    for owner, sound in zip(microphones.owners, np.abs(np.concatenate(blocks)).T, strict=True):
        whose = f"{owner}'s microphone" if owner else "The microphone"
        if sound.max() < SILENT:
            yield False, f"{whose} gives only silence. Unmute it, and allow this program to record."
        elif np.mean(sound > 0.99) > CLIPPED:
            yield False, f"{whose} is clipping. Turn its input volume down."
        else:
            peak = 20 * np.log10(sound.max())
            advice = " If you spoke, move it closer or turn it up." * bool(peak < -35)
            yield True, f"{whose} peaked at {peak:.0f} dB.{advice}"


def speaking(settings: VoiceSettings) -> Iterator[Finding]:
    from facilitator.voice.audio.devices import devices, find_device
    from facilitator.voice.speech.voices import Voices, load_voice

    chosen = find_device(settings.loudspeaker, "output")["name"]
    names = ", ".join(repr(device["name"]) for device in devices("output"))
    yield True, f"Loudspeakers: {names}. Prompts go to {chosen!r}."
    if files := Voices(settings).files:
        for file in files[1:]:
            load_voice(file)
        yield True, f"Piper voices: {', '.join(settings.voices)}."
    else:
        yield True, "Prompts get a chime. To hear them, install the speak extra and name a voice."


def model(settings: VoiceSettings) -> Iterator[Finding]:
    import numpy as np

    from facilitator.table.hearing import Hints
    from facilitator.voice.audio.samples import RATE
    from facilitator.voice.recognition.local import LocalRecognizer

    recognizer, trouble = load_recognizer(settings)
    if trouble:
        yield False, f"{trouble}. CTranslate2 needs CUDA 12's cuBLAS."
    hum = (0.1 * np.sin(np.arange(2 * RATE) / 20)).astype(np.float32)
    started = time.perf_counter()
    if isinstance(recognizer, LocalRecognizer):
        place = f"on the {'CPU' if recognizer.whisper.device == 'cpu' else 'GPU'}"
        recognizer.whisper.decode(recognizer.whisper.encode(hum, 5))
    else:
        place = f"at {settings.server}"
        recognizer.recognise(hum, Hints())
    took = time.perf_counter() - started
    advice = " That is too slow for play: choose a smaller model, or a server." * (took > SLOWEST)
    yield not advice, f"Whisper {settings.whisper} {place} reads a command in {took:.2f} s.{advice}"
    if isinstance(recognizer, LocalRecognizer) and not recognizer.is_calibrated:
        yield True, "This model has no calibration of its own, so it may ask more or miss more."
