"""The flags of the voice benchmarks, and the baseline that they compare with."""

import argparse
from pathlib import Path

from facilitator.voice.audio.samples import Samples
from facilitator.voice.recognition.local import LocalRecognizer
from facilitator.voice.settings import VoiceSettings


def options(description: str | None, *, data: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--whisper", default=VoiceSettings().whisper, help="a model's name or folder"
    )
    if data:
        parser.add_argument(
            "--data", type=Path, required=True, help="table-talk.txt, voices/ and digits/"
        )
    return parser


def stock_text(recognizer: LocalRecognizer, sound: Samples) -> str:
    segments, _ = recognizer.whisper.stock.transcribe(sound, language="en")
    return "".join(segment.text for segment in segments).strip()
