"""The words of a call, however they are spelt. Without one, nothing is called."""

import re

from rapidfuzz.distance import DamerauLevenshtein

from facilitator.core.terms import CALLS, Verb
from facilitator.text.words import words

SLACK = 2
LOOKALIKES = ("difficulty", "difficulties", "perils", "period", "periods", "serious", "previous")
ON_A_MORTAL = re.compile(
    r"(?i:(?:that.?s|that is|call|calling) (?:difficult|perilous|both) (?:for|on)) [A-Z][a-z]"
)


def call_named(word: str) -> Verb | None:
    if re.fullmatch(r"bo+t+h+|boht", word):
        return Verb.BOTH
    plain = re.sub(r"(.)\1{2,}", r"\1", word)
    alike = (
        call
        for call in CALLS[:2]
        if word[0] == call[0] and DamerauLevenshtein.distance(plain, call) <= SLACK
    )
    return None if word in LOOKALIKES else next(alike, None)


def calls_in(text: str) -> set[Verb]:
    return set(filter(None, map(call_named, words(text))))


def call_meant(text: str, odds: dict[str, float]) -> Verb | None:
    """The likeliest of those that the words allow."""
    named = calls_in(text)
    possible = named | {Verb.BOTH} if named == set(CALLS[:2]) else named
    return max(sorted(possible), key=lambda call: odds.get(call, 0), default=None)
