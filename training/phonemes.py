"""Trains a Whisper model's phoneme model: once for training.hearing to calibrate, then --final.

python -m training.phonemes --data DIR MODEL [--final]
"""

import argparse
from pathlib import Path

import numpy as np

from facilitator.text.phonemes import NUMBERED, numbered, sound
from facilitator.voice.audio.spectrum import denoise
from facilitator.voice.recognition.calibration import FOLDER
from facilitator.voice.recognition.local import SHORT_WINDOW
from testkit.voice.moments import local_recognizer
from testkit.voice.real import Recordings
from training.phoneme_clips import clips
from training.phoneme_network import export, trained

RULES = Path(__file__).parents[1] / "rules"
TEXTS, SEEDS, EPOCHS = 1700, 2, 12
FINAL_SEEDS, FINAL_EPOCHS = 4, 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name or folder")
    parser.add_argument("--data", type=Path, required=True, help="for voices/ and digits/")
    parser.add_argument("--final", action="store_true", help="learn from every tuning voice")
    given = parser.parse_args()
    whisper, real = local_recognizer(given.model).whisper, Recordings(given.data, tuning=True)
    examples = [
        (
            numbered(sound(text)),
            whisper.encode(denoise(audio), SHORT_WINDOW).heard.astype(np.float16),
        )
        for seed in range(FINAL_SEEDS if given.final else SEEDS)
        for text, audio in clips(real, TEXTS, seed, with_strangers=seed >= SEEDS)
    ]
    network = trained(examples, len(NUMBERED), FINAL_EPOCHS if given.final else EPOCHS)
    export(network, RULES / FOLDER / f"{whisper.name}.onnx")


if __name__ == "__main__":
    main()
