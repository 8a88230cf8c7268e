"""What a text may mean, whoever says it and whatever is legal. Each text is interpreted once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.reading.call_spotting import KINDS, Spotted, respelled, spot_call
from facilitator.text.phrases import Intent, Phrasebook
from facilitator.text.words import words

# A reading's score says how it was found: the surest way wins, if the seat could mean it.
PHRASE, CALL, CUE, MIXED, AMENDMENT = 1.0, 0.8, 0.7, 0.6, 0.5
AMENDMENTS = ("change", Verb.ADD)  # "Actually" also leads into "actually, that's perilous".
MORTAL_CALL, MIXED_LINE = "mortal_call", "mixed_line"
ON_A_MORTAL = re.compile(
    r"(?i:(?:that.?s|that is|call|calling) (?:difficult|perilous|both) (?:for|on)) [A-Z][a-z]"
)


def without_names(line: str, names: tuple[Name, ...]) -> str:
    """Takes out a name that opens or closes a clause: "Ana, that's perilous", "difficult, Ana"."""
    name = rf"(?:{'|'.join(map(re.escape, names))})"
    return re.sub(rf"^{name}\b(?!['’])|\b{name}(?=\s*(?:[,.!?]|$))", "", line, flags=re.I).strip()


class Reading(NamedTuple):
    score: float
    intent: Intent
    if_legal: str | None = None  # Everyday words count only while this intent could be meant.
    call: Spotted | None = None
    if_about: set[str] | None = None  # It counts only if the action has one of these keywords.


@dataclass(frozen=True)
class Interpretation:
    """Each way of reading is tried when it is first needed, and then kept."""

    book: Phrasebook
    names: tuple[Name, ...]
    text: str

    @cached_property
    def unnamed(self) -> str:
        return without_names(self.text, self.names)

    @cached_property
    def phrases(self) -> list[Reading]:
        return [
            Reading(AMENDMENT if i.name in AMENDMENTS else PHRASE, i, None if always else i.name)
            for i, always in self.book.matches(self.text)
        ]

    @cached_property
    def cues(self) -> list[Reading]:
        return [Reading(CUE, *found) for found in self.book.gists(self.text)]

    @cached_property
    def calls(self) -> list[Reading]:
        found = [Reading(CALL, Intent(MORTAL_CALL))] if ON_A_MORTAL.search(self.unnamed) else []
        named = not KINDS.keys().isdisjoint(map(respelled, words(self.unnamed)))
        for pointed in (True, False) if named else (False,):
            if call := spot_call(self.book, self.unnamed, pointed=pointed):
                about = call.about if pointed else None
                found.append(Reading(CALL, Intent("call", call.kind), call=call, if_about=about))
        return found

    def __iter__(self) -> Iterator[Reading]:
        """The best first."""
        yield from (each for each in self.phrases if each.score == PHRASE)
        yield from self.calls
        yield from self.cues
        yield Reading(MIXED, Intent(MIXED_LINE))
        yield from (each for each in self.phrases if each.score == AMENDMENT)


interpret = lru_cache(maxsize=256)(Interpretation)
