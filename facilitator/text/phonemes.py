"""How English is pronounced, and how alike two pieces of it sound.

Each letter's sound is looked up by the widest run of letters around it that the table knows, so
names and misspellings are pronounced too. training/pronouncing.py makes the table.
"""

import gzip
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz import fuzz

from facilitator.rulebook.documents import SHIPPED
from facilitator.text.numbers import CARDINALS
from facilitator.text.words import words

TABLE = "hearing/letters.tsv.gz"
WIDEST = 9  # Letters of context, counting both sides.
# Those of a family are the ones that a noisy room confuses.
FAMILIES = (
    "P B T D K G",
    "F V TH DH HH",
    "S Z SH ZH CH JH",
    "M N NG",
    "L R ER W",
    "IY IH EY Y",
    "AA AE AH EH AY",
    "AO AW OW OY UH UW",
)
# Two characters each, so that plain edit distance gives half marks for the right family.
CODES = {
    phoneme: f"{family}{chr(0x100 + 8 * family + place)}"
    for family, members in enumerate(FAMILIES)
    for place, phoneme in enumerate(members.split())
}
NUMBERED = {code[1]: number for number, code in enumerate(CODES.values(), 1)}
SILENT_R = re.compile(f"{CODES['R']}(?![567])")  # The last three families are vowels.
SPELLED = {str(number): word for number, word in enumerate(CARDINALS)}


def plain_words(text: str) -> list[str]:
    """With small numbers spelled out."""
    return [SPELLED.get(said, said) for word in words(text) for said in [word.lstrip("+-")]]


def contexts(word: str, at: int) -> Iterator[str]:
    """The letter as a capital, with ever more of its neighbours."""
    before, after = f"{'#' * WIDEST}{word[:at]}", f"{word[at + 1 :]}{'#' * WIDEST}"
    for width in range(WIDEST + 1):
        yield f"{before[len(before) - width // 2 :]}{word[at].upper()}{after[: (width + 1) // 2]}"


@cache
def _table() -> dict[str, str]:
    rows = gzip.decompress(SHIPPED.joinpath(TABLE).read_bytes()).decode().splitlines()
    return {
        context: sound for row in rows for sound, *found in [row.split("\t")] for context in found
    }


@lru_cache(maxsize=16384)
def pronounced(word: str) -> tuple[str, ...]:
    """An opening "x" that no vowel follows is the letter's name."""
    letters, table = re.sub("[^a-z]", "", re.sub("^x(?![aeiouy])", "ex", word)), _table()
    known = ([table[c] for c in contexts(letters, at) if c in table] for at in range(len(letters)))
    return tuple(phoneme for found in known for phoneme in found[-1].split())


@lru_cache(maxsize=32768)
def sound(text: str) -> str:
    return "".join(CODES[phoneme] for word in plain_words(text) for phoneme in pronounced(word))


def without_r(sounded: str) -> str:
    return SILENT_R.sub("", sounded).replace(CODES["ER"], CODES["AH"])


def numbered(sounded: str) -> list[int]:
    """Each phoneme of a `sound`, counted from 1."""
    return [NUMBERED[each] for each in sounded[1::2]]


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    return fuzz.ratio(said, sound(other)) / 100 if (said := sound(one)) else 0.0
