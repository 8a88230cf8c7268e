"""Numbers as they are said: dice, stats and picks from a list."""

import re

from facilitator.text.words import words

CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = "first second third fourth fifth sixth".split()  # noqa: SIM905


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
    said, found = words(text), signed_numbers(text)
    if len(found) == 3 and {"so", "total", "makes", "thats"} & set(said):
        return found[:2]  # "3 and 4, so 10 in total": the program does the adding.
    if "boxcars" in said:
        return [6, 6]
    if "snake" in said:
        return [1, 1]
    if len(found) == 2 and said[-2] in ("two", "2") and said[-1].endswith("s"):
        return [found[1]] * 2  # "two fours"
    return found * 2 if len(found) == 1 and {"double", "pair"} & set(said) else found


def positions_in(text: str, count: int) -> list[int]:
    """Places in a list of `count`, from 1. The "one" of "the third one" is not a place."""
    found: list[int] = []
    said = words(text)
    if said[:2] in (["all", "but"], ["all", "except"]):
        left_out = positions_in(" ".join(said[2:]), count)
        return [place for place in range(1, count + 1) if place not in left_out]
    for before, word in zip(["", *said], said, strict=False):
        if word in ORDINALS:
            found.append(ORDINALS.index(word) + 1)
        elif word == "last":
            found.append(count)
        elif word in ("one", "ones") and before in (*ORDINALS, "last", "that", "this", "the"):
            continue
        elif (value := number(word)) is not None:
            if before == "first" and word != "one":
                found += range(2, min(value, count) + 1)  # "the first three"
            else:
                found.append(value)
    return found
