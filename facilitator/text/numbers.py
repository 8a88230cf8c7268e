"""Numbers as they are said: dice, stats and picks from a list."""

import re
from itertools import pairwise

from facilitator.text.words import STRAIGHT, words

CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = "first second third fourth fifth sixth".split()  # noqa: SIM905
NICKNAMES = {"snake": 1, "boxcars": 6}
TWO_OF = ("two", "2", "both", "of")
# The dice themselves, and the words that count them.
NO_RESULT = re.compile(
    r"\b(?:(?:two|2) ?(?:d6|dice|d ?six)|d6|one (?:die|dice|of them|is|was|shows|says|has)|"
    r"(?:on|first|second|other|that|this) one)s?\b",
    re.I,
)
CORRECTED = re.compile(r"\b(?:no wait|wait no|i mean|sorry|make that)\b", re.I)
BONUS = re.compile(
    r"\s[+-]\d|\bminus\b|(?:\+|\bplus)\s*(?:my \w+|\w+ (?:for|from|power|vision|bonus))", re.I
)


def number(word: str) -> int | None:
    if match := re.fullmatch(r"([+-]?[0-9]{1,4})(st|nd|rd|th|s)?", word):
        return int(match[1])
    singular = re.sub(r"(?<=x)es$|s$", "", word)
    return CARDINALS.index(singular) if singular in CARDINALS else None


def signed_numbers(text: str) -> list[int]:
    said = words(text)
    found = ((before, number(word)) for before, word in zip(["", *said], said, strict=False))
    return [-n if before in ("minus", "negative") else n for before, n in found if n is not None]


def dice_in(text: str) -> list[int]:
    """Two dice or their total, without the sums and bonuses that are said with them."""
    text = NO_RESULT.sub(
        " ", CORRECTED.split(text)[-1] if signed_numbers(CORRECTED.split(text)[-1]) else text
    )
    said, found = words(text), signed_numbers(text)
    if named := next((NICKNAMES[word] for word in said if word in NICKNAMES), None):
        return [named] * 2
    twice = (
        number(word)
        for before, word in pairwise(said)
        if before in ("double", "doubles") or (before in TWO_OF and word.endswith("s"))
    )
    if face := next(filter(None, twice), None):
        return [face] * 2
    if len(found) == 1 and {"twice", "each", "pair", "both"} & set(said):
        return found * 2
    if bonus := BONUS.search(text.translate(STRAIGHT)):
        found = signed_numbers(text[: bonus.start()]) or found
    if len(found) > 2 and found[0] == sum(found[1:3]) and found[2] != sum(found[:2]):
        return found[1:3]  # "Nine: a four and a five."
    if (
        len(found) > 2
        and {"so", "total", "makes", "thats", "is", "for", "plus", "equals"} & set(said)
    ) or "=" in text:
        found = found[:2]
    return found[:1] if len(found) == 2 and found[0] > 6 and "plus" in said else found


def positions_in(text: str, count: int) -> list[int]:
    """Places in a list of `count`, from 1. The "one" of "the third one" is not a place."""
    found: list[int] = []
    said = words(text)
    if said[:1] in (["all"], ["everything"]) and said[1:2] in (["but"], ["except"]):
        left_out = positions_in(" ".join(said[2:]), count)
        return [place for place in range(1, count + 1) if place not in left_out]
    ends = {"first": 1, "top": 1, "last": count, "bottom": count, "final": count}
    for before, word in zip(["", *said], said, strict=False):
        value = number(word)
        if word in ends or word in ORDINALS:
            found.append(ends.get(word) or ORDINALS.index(word) + 1)
        elif word in ("one", "ones") and (
            before in (*ORDINALS, *ends, "that", "this", "numbered")
            or re.fullmatch(r"\d\w\w", before)
        ):
            continue
        elif value is not None and before in (*ends, "middle") and value < count:
            first = (
                (count - value) // 2 if before == "middle" else min(ends[before] - 1, count - value)
            )
            found[len(found) - (before in ends) :] = range(first + 1, first + value + 1)
        elif value is not None:
            found.append(value)
    return found
