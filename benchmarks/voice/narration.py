"""Word error on narration, beside stock faster-whisper on the same clips."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.voice.options import options, stock_text
from benchmarks.voice.talk import turns
from facilitator.table.hearing import Hints
from facilitator.text.phonemes import plain_words
from facilitator.voice.audio.cutter import Utterance
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.samples import Samples
from testkit.voice.moments import Clips, local_recognizer
from testkit.voice.synthetic import MEASURING_VOICES, in_room, say


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--clips", type=int, default=60)
    given = parser.parse_args()
    recognizer, random = local_recognizer(given.whisper), np.random.default_rng(3)

    def ours(sound: Samples) -> str:
        cuts = (each for each in Ear(Clips([sound]), 2.5).sounds() if isinstance(each, Utterance))
        heard = (
            recognizer.recognise(c.audio, Hints(("Ana", "Ben", "Cy")))
            for c in cuts
            if not c.tentative
        )
        return " ".join(each.as_story() for each in heard)

    ways: dict[str, Callable[[Samples], str]] = {
        "ours": ours,
        "stock": partial(stock_text, recognizer),
    }
    errors, seconds, words = dict.fromkeys(ways, 0), dict.fromkeys(ways, 0.0), 0
    told = [turn for turn in turns(given.data) if 8 <= len(turn.split()) <= 40][::15]
    for index, turn in enumerate(told[: given.clips]):
        sound = in_room(say(turn, MEASURING_VOICES[index % len(MEASURING_VOICES)]), random)
        words += len(plain_words(turn))
        for name, transcribe in ways.items():
            started = time.perf_counter()
            errors[name] += Levenshtein.distance(plain_words(turn), plain_words(transcribe(sound)))
            seconds[name] += time.perf_counter() - started
    for name in ways:
        print(
            f"{name}: {errors[name] / words:.1%} of {words} words wrong, in {seconds[name]:.0f} s"
        )
    print(f"difference: {100 * (errors['ours'] - errors['stock']) / words:+.1f} points (target: 2)")


if __name__ == "__main__":
    main()
