"""Sounds of a table that are not speech, and real voices saying digits."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from faster_whisper import decode_audio

from benchmarks.voice.stage import hear, local_recognizer, options
from benchmarks.voice.synthetic import noise, reverberate, silence
from facilitator.language.numbers import dice_in
from facilitator.table.messages import Tone, Update
from facilitator.voice.audio import RATE, Samples

Random = np.random.Generator


def scattered(seconds: int, random: Random, each: float, make: Callable[[], Samples]) -> Samples:
    sound = 0.002 * noise(seconds * RATE, random)
    for start in random.integers(0, len(sound), round(seconds / each)):
        event = make()[: len(sound) - start]
        sound[start : start + len(event)] += event
    return reverberate(sound, random)


def dice(seconds: int, random: Random) -> Samples:
    def throw() -> Samples:
        sound, times = silence(1), np.arange(400) / RATE
        for at in np.cumsum(0.12 * 0.8 ** np.arange(10) * random.uniform(0.6, 1.4, 10)):
            click = np.sin(2 * np.pi * random.uniform(1500, 4000) * times) * np.exp(-300 * times)
            sound[round(at * RATE) :][:400] += 0.4 * click * (1 - at)
        return sound

    return scattered(seconds, random, 2, throw)


def music(seconds: int, random: Random) -> Samples:
    def note() -> Samples:
        times, pitch = np.arange(RATE) / RATE, 110 * 2 ** (random.integers(0, 30) / 12)
        tone = sum(np.sin(2 * np.pi * pitch * n * times) / n for n in range(1, 7))
        sound: Samples = (0.1 * tone * np.minimum(50 * times, 1) * np.exp(-4 * times)).astype("f")
        return sound

    return scattered(seconds, random, 0.25, note)


NOISES: dict[str, Callable[[int, Random], Samples]] = {
    "silence": lambda seconds, _: silence(seconds),
    "hiss": lambda seconds, random: 0.05 * noise(seconds * RATE, random, random.uniform(0, 1)),
    "hum": lambda seconds, _: (0.1 * np.sin(np.arange(seconds * RATE) / 50) ** 3).astype("f"),
    "dice": dice,
    "music": music,
}


def reactions(updates: list[Update]) -> list[str]:
    """The lines that the facilitator answered. In free play it is silent on mere talk."""
    answered = (u for u in updates if any(say.tone is not Tone.ECHO for say in u.say))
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
