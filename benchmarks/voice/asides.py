"""False commands in the short turns of table talk, which are the ones scored against phrases."""

from benchmarks.voice.options import options
from benchmarks.voice.talk import MOST_WORDS_FOR_IT, read_aloud
from benchmarks.voice.unspoken import reactions
from testkit.voice.moments import hear, local_recognizer


def main() -> None:
    parser = options(__doc__, data=True)
    parser.add_argument("--minutes", type=float, default=60)
    given = parser.parse_args()
    recognizer, turns, false = local_recognizer(given.whisper), 0, 0
    for turn, sound in read_aloud(given.data, given.minutes):
        if len(turn.split()) <= MOST_WORDS_FOR_IT:
            turns += 1
            for line in reactions(hear(recognizer, "play", sound)[1]):
                false += 1
                print(f"{turn!r} was answered as {line!r}", flush=True)
    print(f"{false} of the {turns} short turns in {given.minutes:g} minutes were answered")


if __name__ == "__main__":
    main()
