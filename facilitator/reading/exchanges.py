"""One entry of the sheet for another: "the key instead of the shoes"."""

import re

from facilitator.core.commands import Strike
from facilitator.core.terms import SHEET_LISTS, Verb
from facilitator.reading.builders.plans import enter, entry_meant, things_in
from facilitator.reading.intents import together
from facilitator.reading.meaning import Context, Meaning, doing
from facilitator.safety.limits import limits_from
from facilitator.text.phrases import Intent
from facilitator.text.story import prose
from facilitator.text.words import sentences

WAYS = (
    r"\b(?:swap|replace|change|switch|trade) (?P<old>.+?) (?:for|with|to) (?P<new>.+)",
    r"\b(?:use|using|bring) (?P<new>.+?),? (?:instead of|rather than|in place of|not) (?P<old>.+)",
    r"\binstead of (?P<old>.+?),? (?:\w+ ){0,3}(?:use|bring) (?P<new>.+)",
)


def read_exchange(context: Context, text: str) -> Meaning | None:
    """What the oracle listed beside the old entries is kept, as if the player had said it too."""
    if Verb.DROP not in context.legal:
        return None
    last = "".join(sentences(text)[-1:]).rstrip("?")
    if not (found := next(filter(None, (re.search(way, last, re.I) for way in WAYS)), None)):
        return None
    named = (entry_meant(context, each) for each in things_in(found["old"]))
    old = [each for each in dict.fromkeys(named) if each and each[0] in SHEET_LISTS]
    if not old:
        return None
    kind, listed = old[0][0], context.state.sheet.listed(old[0][0])
    kept = [
        prose(context.story, e.what) for e in listed if e.from_card and (kind, e.what) not in old
    ]
    new = things_in(found["new"]) if kind is Verb.COMPONENT else [found["new"]]
    entered = enter(context, kind, [*kept, *new], "")
    strikes = (Strike(Verb.DROP, context.seat, what, kind) for kind, what in old)
    return entered and together(doing(*strikes), entered)


def read_addition(context: Context, text: str) -> Meaning | None:
    """A player's own component ousts the oracle's, unless it is wanted "too"."""
    listed = context.state.sheet.listed(Verb.COMPONENT) if Verb.COMPONENT in context.legal else []
    kept = [prose(context.story, each.what) for each in listed if each.from_card]
    new = next(context.book.slots(text.rstrip("?"), "uses_too"), "") if kept else ""
    return enter(context, Verb.COMPONENT, [*kept, *things_in(new)], "") if new else None


def read_unwanted(context: Context, text: str) -> Meaning | None:
    """ "No bucket" may be about the sheet or a line for the table, so it is asked about."""
    if Verb.DROP not in context.legal or not (found := re.fullmatch(r"(?i)no (\w+)\W*", text)):
        return None
    is_listed = entry_meant(context, found[1]) and not any(
        each.topics for each in limits_from("line", found[1])
    )
    return (
        context.asking(Verb.DROP, Intent(Verb.DROP, found[1]), what=found[1]) if is_listed else None
    )
