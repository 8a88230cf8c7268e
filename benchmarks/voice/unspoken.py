"""Sounds of a table that are not speech, and real voices saying digits."""

from pathlib import Path

import numpy as np
from faster_whisper import decode_audio

from benchmarks.voice.options import options
from facilitator.table.messages import Kind, Update
from facilitator.text.numbers import dice_in
from facilitator.voice.audio.samples import Samples
from testkit.voice.moments import hear, local_recognizer
from testkit.voice.noises import NOISES
from testkit.voice.synthetic import noise, silence


def reactions(updates: list[Update]) -> list[str]:
    """The lines that the facilitator answered. In free play it is silent on mere talk."""
    answered = (u for u in updates if any(say.kind is not Kind.ECHO for say in u.say))
    return [update.line.text for update in answered if update.line]


def padded(file: Path) -> Samples:
    """The recordings are cut tight, so each is set in faint hiss."""
    sound = decode_audio(str(file))
    whole = np.concatenate([silence(1), sound, silence(1)])
    hiss = noise(len(whole), np.random.default_rng(0)) * sound.std() * 10 ** (-40 / 20)
    result: Samples = (whole + hiss).astype(np.float32)
    return result


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--minutes", type=int, default=12, help="of each kind of noise")
    given = parser.parse_args()
    recognizer, random = local_recognizer(given.whisper), np.random.default_rng(2)
    files = sorted((given.data / "digits").glob("*.wav"))
    faces, right = [file for file in files if file.name[0] in "123456"], 0
    for file in faces:
        lines = [u.line.text for u in hear(recognizer, "dice", padded(file))[1] if u.line and u.say]
        if [dice_in(line) for line in lines] == [[int(file.name[0])]]:
            right += 1
        else:
            print(f"missed {file.name}: {lines}", flush=True)
    print(f"dice: {right} of {len(faces)}, {right / len(faces):.1%} (target: 95%)", flush=True)
    false = [
        line for file in files for line in reactions(hear(recognizer, "play", padded(file))[1])
    ]
    print(f"digits in free play: {len(false)} commands in {len(files)} (target: 0) {false}")
    for name, make in NOISES.items():
        updates = [
            update
            for _ in range(given.minutes)
            for update in hear(recognizer, "play", make(60, random))[1]
        ]
        print(f"{name}, {given.minutes} min: {len(updates)} lines, commands: {reactions(updates)}")


if __name__ == "__main__":
    main()
