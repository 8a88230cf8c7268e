"""The shipped model that scores a language model's line. rules/examples/guard/ has its labels."""

from functools import lru_cache

from facilitator.text.encoder import Array, chances, loaded
from facilitator.text.story_model import chance
from facilitator.text.words import STRAIGHT

GUARD_MODEL, FAIR = "guard.onnx", "fair"
LABELS = (
    FAIR,
    *("plays_fetish", "inner_life", "other_fetish", "powers"),
    *("rules", "death", "self_harm", "reasoning"),
)
FETISH = "Ana"  # Its name in the examples.


def run(text: str, pair: str | None = None) -> list[list[Array]]:
    """For each window of a long line."""
    tokenizer, session = loaded(GUARD_MODEL)
    first = tokenizer.encode(text.translate(STRAIGHT), pair and pair.translate(STRAIGHT))
    windows = (first, *first.overflowing)
    return [session.run(None, {"ids": [w.ids], "halves": [w.type_ids]}) for w in windows]


@lru_cache(maxsize=256)
def fault_chances(line: str) -> dict[str, float]:
    found = [chances(faults[0]) for faults, _ in run(line)]
    return dict(zip(LABELS, min(found), strict=True))


def chance_of_showing(subject: str, line: str) -> float:
    return max(chance(float(shows[0, 0])) for _, shows in run(subject, line))
