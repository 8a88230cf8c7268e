"""The words of a call, however they are spelt. Without one, nothing is called."""

import re

from rapidfuzz.distance import DamerauLevenshtein

from facilitator.core.terms import CALLS, Verb
from facilitator.text.phrases import phrasebook
from facilitator.text.words import words

SLACK = 2
LOOKALIKES = ("difficulty", "difficulties", "perils", "period", "periods", "serious", "previous")
BOTH_OF_TWO = re.compile(
    r"\bboth (?=(?:you|of|the|these|those|your|their|his|her|my|at|because|in|\w+[^u]s)\b)",
    re.I,
)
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
    """Not the "both" of "both hands"."""
    return set(filter(None, map(call_named, words(BOTH_OF_TWO.sub(" ", text)))))


def call_meant(text: str, odds: dict[str, float]) -> Verb | None:
    """The likeliest of those that the words allow."""
    named = calls_in(text)
    if named >= set(CALLS[:2]) and phrasebook().has_shape(text, "two_calls"):
        return Verb.BOTH
    possible = named | {Verb.BOTH} if named == set(CALLS[:2]) else named
    return max(sorted(possible), key=lambda call: odds.get(call, 0), default=None)
