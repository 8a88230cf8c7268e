"""Real voices: a pack's pause word in a kitchen, answers when they are due, and mere talk."""

import numpy as np

from benchmarks.voice.options import options
from benchmarks.voice.trials import Trials
from benchmarks.voice.unspoken import reactions
from testkit.voice.moments import hear, local_recognizer
from testkit.voice.real import Recordings, padded

ANSWERS = {"yes": "Ana: /accept", "no": "Ana: /refuse"}


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--stock-every", type=int, default=3, metavar="N", help="clips")
    parser.add_argument("--tuning", action="store_true", help="the speakers that were tuned on")
    given = parser.parse_args()
    trials = Trials(local_recognizer(given.whisper), given.stock_every)
    real, random = Recordings(given.data, tuning=given.tuning), np.random.default_rng(2)
    for said, sound in real.keywords():
        trials.run(["pause word"], "play", "/pause", real.in_kitchen(sound, random), said)
    for said, sound in real.words() + real.digits():
        if said in ANSWERS:
            trials.run(["answers", "yes and no"], "choice", ANSWERS[said], padded(sound, random))
        elif said not in ("stop", "0"):
            kind = "dice at a telephone's rate" if said.isdigit() else "dice"
            trials.run(["answers", kind], "dice", f"Ana: {said}", padded(sound, random))
    trials.report()
    talk = [sound for _, sound in real.words() + real.digits() + real.keywords()] + real.sentences()
    heard = [u for each in talk for u in hear(trials.recognizer, "play", padded(each, random))[1]]
    commands, questions = reactions(heard)
    print(f"of {len(talk)} in free play: commands {commands}; questions {questions}")


if __name__ == "__main__":
    main()
