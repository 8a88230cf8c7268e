"""A second opinion on a text, from its words and runs of letters alone.

It is a linear model, which never overlooks a telling word or a misspelling of one.
"""

from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING
from zlib import crc32

from facilitator.text.encoder import FOLDER, Array
from facilitator.text.words import QUOTE, tokens

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS = "spelling.npy"
BUCKETS, STEP = 2**16, 1 / 16  # A weight is stored as a count of steps.
FOR_CARE = 3
RUNS, MOST_WORDS = (3, 4, 5), 200


def features(text: str) -> list[int]:
    said = ["#" if each.word.isdigit() else each.word for each in tokens(text)[-MOST_WORDS:]]
    marked = ["<", *said, "?" if "?" in text else ">"]
    padded = (f" {word} " for word in said if word != QUOTE)
    runs = (word[at : at + n] for word in padded for n in RUNS for at in range(len(word) - n + 1))
    found = {*marked, *map("_".join, pairwise(marked)), *(f"~{run}" for run in runs)}
    return sorted({crc32(each.encode()) % BUCKETS for each in found})


@cache
def weights() -> "NDArray[np.int8]":
    import numpy as np

    found: NDArray[np.int8] = np.load(str(FOLDER / WEIGHTS), mmap_mode="r")
    return found


@lru_cache(maxsize=256)
def by_spelling(text: str) -> Array:
    """Logits: three for care, then one for each label, then one for each kind of slot."""
    found = features(text)
    logits: Array = weights()[found].sum(0, dtype="float32") * (STEP / len(found) ** 0.5)
    return logits
