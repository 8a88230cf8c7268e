"""Spoken commands: how many are understood, and how quickly beside stock faster-whisper."""

from itertools import cycle, product
from statistics import mean, median

import numpy as np

from benchmarks.voice.options import options
from benchmarks.voice.trials import Trials
from benchmarks.voice.wordings import ONE_WORD, wordings
from testkit.voice.moments import local_recognizer
from testkit.voice.real import Recordings, talked_over
from testkit.voice.synthetic import MEASURING_VOICES, TUNING_VOICES, in_room, say

CARE = ("/x", "/pause", "/undo")
SETS = ("held-out", "known", "tuning", "one-word", "talked-over")


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("sets", nargs="*", default=["held-out", "one-word"], metavar="|".join(SETS))
    parser.add_argument("--stock-every", type=int, default=4, metavar="N", help="clips")
    parser.add_argument("--tuning", action="store_true", help="the tuning voices")
    given = parser.parse_args()
    trials = Trials(local_recognizer(given.whisper), given.stock_every)
    voices, random = TUNING_VOICES if given.tuning else MEASURING_VOICES, np.random.default_rng(1)
    for name in given.sets:
        if name == "one-word":
            for (moment, said, line), voice, take in product(ONE_WORD, voices, range(6)):
                sound = in_room(say(said, voice, take), random)
                trials.run([name, f"{name}, {said[:-1]}"], moment, line, sound)
        elif name == "talked-over":
            others = cycle(Recordings(given.data, tuning=given.tuning).sentences())
            ways = wordings("tuning")[::3] if given.tuning else wordings("held-out")
            for (moment, said, line), voice in zip(ways, cycle(voices)):
                sound = talked_over(in_room(say(said, voice), random), next(others), random)
                trials.run([name], moment, line, sound)
        else:
            for (moment, said, line), voice in product(wordings(name), voices):
                kinds = [name, f"{name}, {voice}", *[f"{name}, care"] * (line in CARE)]
                trials.run(kinds, moment, line, in_room(say(said, voice), random))
    trials.report()
    for average in (median, mean) if trials.stock else ():
        stock = average(trials.stock)
        cutting, reading, left = (average(each) / stock for each in zip(*trials.times, strict=True))
        print(
            f"{average.__name__} time against stock's {stock:.2f} s: reading {reading:.2f}, of "
            f"which {left:.2f} after the utterance's end; cutting {cutting:.2f}"
        )


if __name__ == "__main__":
    main()
