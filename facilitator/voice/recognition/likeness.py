"""How alike two pieces of English sound, judged from their spelling."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

from facilitator.text.numbers import CARDINALS
from facilitator.text.words import words

# In order. Sounds that a noisy room confuses become one letter.
SOUNDS = [
    (r"[^a-z]", ""),
    (r"x", "eks"),
    (r"ph|th|v", "f"),
    (r"c(?=[eiy])|z|sh|ch", "s"),
    (r"ck|c|q|g", "k"),
    (r"d", "t"),
    (r"b", "p"),
    (r"m", "n"),
    (r"(?<=..)e$|h", ""),
    (r"ous", "as"),
    (r"o[uwa]?|u|w", "o"),
    (r"[aeiy]+", "a"),
    (r"(.)\1+", r"\1"),
]


SPELLED = {str(number): word for number, word in enumerate(CARDINALS)}


def plain_words(text: str) -> list[str]:
    """With small numbers spelled out."""
    return [SPELLED.get(said, said) for word in words(text) for said in [word.lstrip("+-")]]


@lru_cache(maxsize=4096)
def _sound(text: str) -> str:
    sound = "".join(plain_words(text))
    for spelling, letter in SOUNDS:
        sound = re.sub(spelling, letter, sound)
    return sound


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    return fuzz.ratio(_sound(one), _sound(other)) / 100 if _sound(one) else 0.0


def with_word(text: str, word: str) -> tuple[float, str]:
    """The text with `word` for the one or two words that sound most like it, and how alike."""
    said = text.rstrip(".!").split()
    spans = [(at, at + size) for size in (1, 2) for at in range(len(said) - size + 1)]
    if word in plain_words(text) or len(said) < 2:
        return 0.0, text
    alike, start, end = max(
        (likeness(" ".join(said[start:end]), word), start, end)
        for start, end in spans
        if end - start < len(said)
    )
    mark = said[end - 1][len(said[end - 1].rstrip(",.!?:")) :]
    return alike, " ".join([*said[:start], word + mark, *said[end:]])
