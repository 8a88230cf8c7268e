"""Lines and veils."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from facilitator.core.state import Limit
from facilitator.rulebook.documents import shipped
from facilitator.text.words import QUOTE, keywords, mentions, stem, tokens

MAX_LIMIT_LENGTH = 100
LIMIT_BREAK = re.compile(r"[,;.!]|\b(?:and|or|no)\b(?!-)", re.I)


@cache
def care_data() -> dict[str, Any]:
    return shipped("care.toml")


def topics_in(text: str) -> tuple[str, ...]:
    return tuple(topic for topic, names in care_data()["topics"].items() if mentions(text, names))


def limits_from(kind: Literal["line", "veil"], text: str) -> list[Limit]:
    """Each thing named, without the words around it: "hmm, sex I guess" is a limit on sex."""
    padding, limits = set(care_data()["limits"]["padding"]), []
    for part in LIMIT_BREAK.split(text):
        if kept := [token for token in tokens(part) if token.word not in (*padding, QUOTE)]:
            named = part[kept[0].start : kept[-1].end][:MAX_LIMIT_LENGTH]
            limits.append(Limit(kind=kind, words=named, topics=topics_in(named)))
    return limits


def crosses(text: str, limits: Iterable[Limit], topics: Iterable[str] = ()) -> bool:
    """Generated text keeps clear of veils as of lines: what is off stage needs no describing."""
    if not (limits := list(limits)):
        return False
    vague = {stem(word) for word in care_data()["limits"]["vague"]}
    touched, said = {*topics, *topics_in(text)}, keywords(text)
    return any(
        touched & set(limit.topics) or said & (keywords(limit.words) - vague) for limit in limits
    )
