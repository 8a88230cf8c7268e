"""Text as people type it, brought to one form. All matching goes through here."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from Stemmer import Stemmer

QUOTE = '"'
STRAIGHT = str.maketrans("‘’ʼ`´“”„«»−–—", "'''''" + QUOTE * 5 + "---")
WORD = re.compile(r"(?<![\w-])[+-]\d+|[^\W_](?:[^\W_]|[\u0300-\u036f]|'(?=\w))*|\"")
# A full stop inside quoted speech does not end the speaker's own sentence.
SENTENCE = re.compile(
    r'(?:"[^"]*"|[^.!?…]|(?:(?<=\bMr)|(?<=\bMrs))\.|(?<![.!?…])[.!?…]++(?=[^\s.!?…]))+[.!?…]*'
)
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Letters that draw nothing. Joiners and selectors shape their neighbours, so they stay in prose.
BLANK = re.compile(r"[\xad\u034f\u115f\u1160\u17b4\u17b5\u180e\u200b\u2060-\u2065\u3164\uffa0]")
UNSEEN = re.compile(
    r"[\u061c\u180b-\u180f\u200c-\u200f\u206a-\u206f\u2800\ufe00-\ufe0f\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
SNOWBALL = Stemmer("english")
SMALL_WORDS = frozenset(
    """a an the and or but of to in on at by for from with into onto over under up down out off
    as is are was were be been am do does did has have had it its this that these those there
    here i im me my we us our you your he him his she her they them their who what where when
    why how not no so if then than too very just can could will would one any some all about
    """.split()  # noqa: SIM905
)


class Token(NamedTuple):
    word: str
    start: int
    end: int


def clean(line: str) -> str:
    """Safe to show anywhere: with no control characters, an escape code is only its letters."""
    return " ".join(unicodedata.normalize("NFC", CONTROL.sub("", BLANK.sub("", line))).split())


def unaccented(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.translate(STRAIGHT))
    return "".join(char for char in plain if not unicodedata.combining(char))


def fold(text: str) -> str:
    return unaccented(text).casefold().replace("'", "")


@lru_cache(maxsize=256)
def tokens(text: str) -> tuple[Token, ...]:
    found = WORD.finditer(text.translate(STRAIGHT))
    return tuple(Token(fold(match[0]), match.start(), match.end()) for match in found)


def words(text: str) -> list[str]:
    return [token.word for token in tokens(text) if token.word != QUOTE]


def sentences(text: str, *, within_speech: bool = False) -> list[str]:
    plain = text.translate(STRAIGHT)
    if within_speech:
        plain = re.sub(r'(?<=[.!?])"', ".", plain).replace(QUOTE, "'")
    spans = (match.span() for match in SENTENCE.finditer(plain))
    return [found for start, end in spans if (found := text[start:end].strip())]


def unquoted(text: str) -> str:
    """The narration without what is said aloud in it."""
    return re.sub(r'"[^"]*"', " ", text.translate(STRAIGHT))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    return str(SNOWBALL.stemWord(word))


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def keywords(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in SMALL_WORDS}


@lru_cache(maxsize=8192)
def stemmed(phrase: str) -> str:
    return f" {' '.join(stems(phrase))} "


def position(text: str, phrases: Iterable[str]) -> int | None:
    """Where the first of these words or phrases stands in the text, in any inflection."""
    haystack = stemmed(text)
    found = (haystack.find(stemmed(phrase)) for phrase in phrases)
    return min((index for index in found if index >= 0), default=None)


def mentions(text: str, phrases: Iterable[str]) -> bool:
    return position(text, phrases) is not None


def spells(text: str, phrases: Iterable[str]) -> bool:
    return any(f" {' '.join(words(each))} " in f" {' '.join(words(text))} " for each in phrases)


def named_in(text: str, known: Mapping[str, Sequence[str]]) -> list[str]:
    """In order. Where two share a stem, the one that is spelt as in the text is meant."""
    found = {name: position(text, known[name]) for name in known}
    ranked = sorted(
        (n for n in known if found[n] is not None), key=lambda n: spells(text, known[n])
    )
    return [name for _, name in sorted({found[name]: name for name in ranked}.items())]


def same(one: str, other: str) -> bool:
    return words(one) == words(other)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    return capitalised(text) + ("." if text[-1:].isalnum() else "")


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def signed(amount: int) -> str:
    return f"{amount:+d}" if amount else "0"


def quoted(text: str, longest: int = 14) -> str:
    """Enough of a line to know it by."""
    said = text.split()
    return " ".join(said[:longest]).rstrip(",;:.") + "…" if len(said) > longest else text


def swapped(text: str, pairs: Mapping[str, str]) -> str:
    return re.sub(r"[\w']+", lambda found: pairs.get(found[0].lower(), found[0]), text)
