"""One entry of the sheet for another: "the key instead of the shoes"."""

import re

from facilitator.core.commands import Strike
from facilitator.core.terms import SHEET_LISTS, Verb
from facilitator.reading.builders.plans import enter, entry_meant, things_in
from facilitator.reading.intents import together
from facilitator.reading.meaning import Context, Meaning, doing
from facilitator.text.story import prose
from facilitator.text.words import sentences

WAYS = (
    r"\b(?:swap|replace|change|switch|trade) (?P<old>.+?) (?:for|with|to) (?P<new>.+)",
    r"\b(?:use|using|bring) (?P<new>.+?),? (?:instead of|rather than|in place of|not) (?P<old>.+)",
    r"\binstead of (?P<old>.+?),? (?:\w+ ){0,3}(?:use|bring) (?P<new>.+)",
)


def read_exchange(context: Context, text: str) -> Meaning | None:
    """What the oracle listed beside the old entry is kept, as if the player had said it too."""
    if Verb.DROP not in context.legal:
        return None
    last = "".join(sentences(text)[-1:]).rstrip("?")
    found = next(filter(None, (re.search(way, last, re.I) for way in WAYS)), None)
    if not found or not (old := entry_meant(context, found["old"])) or old[0] not in SHEET_LISTS:
        return None
    kind, what = old
    offered = (e.what for e in context.state.sheet.listed(kind) if e.from_card and e.what != what)
    new = things_in(found["new"]) if kind is Verb.COMPONENT else [found["new"]]
    entered = enter(context, kind, [*(prose(context.story, each) for each in offered), *new], "")
    return entered and together(doing(Strike(Verb.DROP, context.seat, what, kind)), entered)
