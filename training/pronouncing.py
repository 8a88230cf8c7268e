"""Learns each letter's sound from the CMU Pronouncing Dictionary. It needs no PyTorch.

python -m training.pronouncing /usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict
"""

import gzip
import math
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from facilitator.text.phonemes import TABLE, WIDEST, contexts

Entry = tuple[str, list[str]]
Costs = dict[tuple[str, str], float]
ROUNDS, SAMPLE_EVERY, UNSEEN = 4, 12, 12.0


def entries(dictionary: Path) -> list[Entry]:
    rows = (line.split() for line in dictionary.read_text("utf-8").splitlines())
    return [(word, phonemes) for word, *phonemes in rows if re.fullmatch("[a-z]+", word)]


def aligned(word: str, phonemes: list[str], costs: Costs) -> list[str] | None:
    """The cheapest way to give each letter none, one or two of the phonemes."""
    paths: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for letter in word:
        longer: dict[int, tuple[float, list[str]]] = {}
        for start, (cost, sounds) in paths.items():
            for end in range(start, min(start + 2, len(phonemes)) + 1):
                sound = " ".join(phonemes[start:end])
                total = cost + costs.get((letter, sound), UNSEEN)
                if end not in longer or total < longer[end][0]:
                    longer[end] = total, [*sounds, sound]
        paths = longer
    return paths[len(phonemes)][1] if len(phonemes) in paths else None


def learn_costs(sample: list[Entry]) -> Costs:
    """It starts from the words that have a phoneme for each letter."""
    even = (zip(w, p, strict=True) for w, p in sample if len(w) == len(p))
    pairs = Counter(pair for each in even for pair in each)
    pairs.update({(letter, ""): 50 for letter, _ in pairs})
    for _ in range(ROUNDS):
        totals = Counter(letter for letter, _ in pairs.elements())
        costs = {pair: -math.log(count / totals[pair[0]]) for pair, count in pairs.items()}
        found = ((w, aligned(w, p, costs)) for w, p in sample)
        pairs = Counter(p for w, sounds in found if sounds for p in zip(w, sounds, strict=True))
    return costs


def learn_table(known: list[Entry]) -> dict[str, str]:
    """A wider context is kept only where it corrects the narrower ones."""
    costs = learn_costs(known[::SAMPLE_EVERY])
    letters = [
        (tuple(contexts(word, at)), sound)
        for word, phonemes in known
        for at, sound in enumerate(aligned(word, phonemes, costs) or ())
    ]
    table: dict[str, str] = {}
    so_far = ["?"] * len(letters)
    for width in range(WIDEST + 1):
        votes, before = defaultdict[str, Counter[str]](Counter), {}
        for (around, sound), guess in zip(letters, so_far, strict=True):
            votes[around[width]][sound] += 1
            before[around[width]] = guess
        for context, counts in votes.items():
            ((sound, count),) = counts.most_common(1)
            if count > counts[before[context]]:
                table[context] = sound
        so_far = [table.get(a[width], guess) for (a, _), guess in zip(letters, so_far, strict=True)]
    return table


def main() -> None:
    by_sound = defaultdict(list)
    for context, sound in sorted(learn_table(entries(Path(sys.argv[1]))).items()):
        by_sound[sound].append(context)
    rows = "".join("\t".join([sound, *found]) + "\n" for sound, found in by_sound.items())
    (Path(__file__).parents[1] / "rules" / TABLE).write_bytes(gzip.compress(rows.encode(), mtime=0))


if __name__ == "__main__":
    main()
