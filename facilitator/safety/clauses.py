"""A line as the guard reads it, and the templates of rules/guard.toml."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from facilitator.rulebook.documents import shipped
from facilitator.text.templates import compile_any
from facilitator.text.words import STRAIGHT, sentences, unaccented, words

SPEECH = re.compile(r'"[^"]*"')
CLAUSE_BREAK = re.compile(r"[,;:()–—]|\s-+\s")
BREAK, END, QUESTION = ",", ".", "?"
CONTRACTIONS = {"youre": "you are", "youve": "you have", "youll": "you will", "youd": "you would"}


@cache
def guard_data() -> dict[str, Any]:
    return shipped("guard.toml")


@cache
def listed_words(name: str) -> frozenset[str]:
    return frozenset(guard_data()["lists"][name])


@cache
def compiled(*templates: str) -> re.Pattern[str]:
    return compile_any(templates, guard_data()["rules"], r"(?<!\S)")


def pattern(section: str, name: str) -> re.Pattern[str]:
    return compiled(*guard_data()[section].get(name, ()))


def as_you(text: str, names: Iterable[str], you: str = "you", your: str = "your") -> str:
    """A name counts only with its capital, since a player may be called Will or Dawn."""
    text = unaccented(text)
    for name in filter(words, names):
        first, *rest = map(re.escape, unaccented(name))
        spelled = f"{first.upper()}(?i:{''.join(rest)})"
        text = re.sub(rf"(?<!\w){spelled}('s)?(?!\w)", lambda m: your if m[1] else you, text)
    return text


def marked(text: str) -> list[str]:
    """Each sentence as folded words, with a mark at its start, at each break and at its end."""
    found = []
    for sentence in sentences(text, within_speech=True):
        parts = (words(clause) for clause in CLAUSE_BREAK.split(sentence))
        clauses = [" ".join(CONTRACTIONS.get(w, w) for w in part) for part in parts if part]
        end = QUESTION if sentence.endswith("?") else END
        said = f"{BREAK} {f' {BREAK} '.join(clauses)} {end} "
        found += [pattern("faults", "harmless").sub("it ", said)] * bool(clauses)
    return found


def narration(text: str, names: Iterable[str] = ()) -> list[str]:
    """What the narrator says in their own voice. Mortals may say what they like of anyone."""

    def gap(speech: re.Match[str]) -> str:
        return ". " if speech[0][-2] in ".!?" else ", "

    return marked(as_you(SPEECH.sub(gap, text.translate(STRAIGHT)), names))


def everything(text: str) -> str:
    """Speech and narration as one run, since harm is often spread over two sentences."""
    return "".join(marked(text.translate(STRAIGHT).replace('"', " ")))


def compile_all() -> None:
    for section in ("faults", "spoken"):
        for name in guard_data()[section]:
            pattern(section, name)
