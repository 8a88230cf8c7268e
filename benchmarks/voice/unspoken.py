"""Sounds of a table that are not speech."""

import numpy as np

from benchmarks.voice.options import options
from facilitator.table.messages import Kind, Update
from testkit.voice.moments import hear, local_recognizer
from testkit.voice.noises import NOISES


def reactions(updates: list[Update]) -> tuple[list[str], list[str]]:
    """The lines that were answered, and those asked about. Free play is silent on mere talk."""
    answered = [u.line for u in updates if u.line and any(s.kind is not Kind.ECHO for s in u.say)]
    return [e.text for e in answered if not e.unsure], [e.text for e in answered if e.unsure]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--minutes", type=int, default=3, help="of each kind of noise")
    given = parser.parse_args()
    recognizer, random = local_recognizer(given.whisper), np.random.default_rng(2)
    for name, make in NOISES.items():
        sounds = (make(60, random) for _ in range(given.minutes))
        updates = [update for each in sounds for update in hear(recognizer, "play", each)[1]]
        print(f"{name}: {len(updates)} lines; commands and questions: {reactions(updates)}")


if __name__ == "__main__":
    main()
