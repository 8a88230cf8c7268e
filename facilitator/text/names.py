"""Players' names, whatever their case or accents."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from facilitator.core.base import ORACLE, Name
from facilitator.errors import UserError
from facilitator.text.phrases import Phrasebook
from facilitator.text.words import UNSEEN, clean, fold, listed, words

MAX_NAME_LENGTH = 30
LONGEST_SPOKEN_NAME = 3  # In words.
NAME_BREAK = re.compile(r"[,;]|\band\b|&(?=\s)")
FACILITATOR = "facilitator"
SHOWN_AS = {ORACLE: "The oracle"}


def as_seen(name: str) -> str:
    return fold(clean(UNSEEN.sub("", name)))


def find_name(typed: str, names: Iterable[Name]) -> Name | None:
    alike = [name for name in names if as_seen(name) == as_seen(typed)]
    return typed if typed in alike else next(iter(alike), None)


def nearest(typed: str, known: Iterable[str], slack: int = 2) -> str | None:
    scorer = DamerauLevenshtein.distance
    best = process.extractOne(typed, list(known), scorer=scorer, processor=fold, score_cutoff=slack)
    return best[0] if best else None


def checked_name(typed: str) -> Name:
    name = clean(typed).strip(" .!")
    if not words(name):
        raise UserError("A name needs a letter or a digit in it.")
    if len(name) > MAX_NAME_LENGTH:
        raise UserError(f"A name can be {MAX_NAME_LENGTH} characters long, and no more.")
    if ":" in name or name.startswith("/"):
        raise UserError(f"A name cannot hold a colon or start with a slash: {name}")
    if find_name(name, (FACILITATOR, ORACLE)):
        raise UserError(f"The name {name} is taken by the program. Please pick another.")
    return name


def new_name(typed: str, taken: Iterable[Name]) -> Name:
    if find_name(name := checked_name(typed), taken):
        raise UserError(f"Two players are called {name}. Add an initial to tell them apart.")
    return name


def names_from(typed: str) -> tuple[Name, ...]:
    names: list[Name] = []
    for part in filter(str.strip, NAME_BREAK.split(typed)):
        names.append(new_name(part, names))
    if not names:
        raise UserError("Nobody is named. Give the players' names with commas between them.")
    return tuple(names)


def spoken_names(book: Phrasebook, answer: str) -> tuple[Name, ...]:
    """Names as people give them: "hi, just me, I'm Robin"."""
    answer = re.sub(r"\b(?:me|myself) \((.+?)\)", r"\1", answer, flags=re.I)
    parts = (
        part for part in NAME_BREAK.split(answer) if not book.has_shape(part, "setup_greeting")
    )
    named = [next(book.slots(part, "setup_names"), part) for part in parts]
    if wordy := next((part for part in named if len(words(part)) > LONGEST_SPOKEN_NAME), None):
        raise UserError(f'"{wordy.strip()}" does not sound like a name, so just the names, please.')
    return names_from(",".join(named))


def known_name(typed: str, names: tuple[Name, ...]) -> Name:
    if name := find_name(typed, names):
        return name
    raise UserError(f"Nobody called {clean(typed)} is playing. The players are {listed(names)}.")
