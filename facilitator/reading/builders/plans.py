"""The intents of planning, as commands."""

import re
from collections.abc import Iterable
from functools import partial

from facilitator.core.base import Prose
from facilitator.core.commands import Adopt, Enter, SetStats, Strike
from facilitator.core.ritual.planning import droppable
from facilitator.core.rules import OWN_FUNCTION, Function, Rules, Term
from facilitator.core.terms import Stat, Verb
from facilitator.reading.builders.basics import Builder, fields
from facilitator.reading.handles import handled, is_handle
from facilitator.reading.meaning import Context, Meaning, doing, problem
from facilitator.reading.parts import parts_of
from facilitator.text.names import MAX_NAME_LENGTH
from facilitator.text.numbers import signed_numbers
from facilitator.text.story import held_as, prose
from facilitator.text.words import keywords, mentions, named_in, position, words

LIST_BREAK = re.compile(r"(?:(?<!\d),|,(?!\d{3}))\s*(?:and\s+)?|;|\s+and\s+", re.I)
STAT_LINE = 7  # The most telling words in "my Power is plus two and my Vision minus one".
REASON_BREAK = re.compile(r"\||,?\s*\bbecause\b|,\s*since\b", re.I)
ENTRY_BREAK = "\n"  # No player's line holds one.


def terms_for(rules: Rules, kind: Verb) -> tuple[Term, ...]:
    return {Verb.GOAL: rules.goals, Verb.COMPONENT: rules.components, Verb.RISK: rules.risks}[kind]


def listed_term(terms: Iterable[Term | Function], text: str) -> str | None:
    """The book's own entry, when the words say that and no more: "bind it", "being seen"."""
    said = keywords(text) - keywords("being get something") or set(words(text))
    return next((t.name for t in terms if said in map(keywords, (t.name, *t.words))), None)


def things_in(text: str) -> list[str]:
    """A list, cut at each "and" but those within one thing: "a photo of Mum and Dad"."""
    line = f"We use {text}"
    parts = parts_of(line, "planning") if " and " in text else []
    whole = [
        slot.text
        for part in parts
        for slot in part.slots
        if " of " in slot.text.partition(" and ")[0]
    ]
    # What follows "and" with an article of its own is another thing.
    whole = [re.split(r" and (?:an?|the|some|my|our) ", each)[0] for each in whole]
    things, start = list[str](), 0
    for cut in LIST_BREAK.finditer(text):
        if "," in cut[0] or not any(
            0 <= cut.start() - text.find(thing) < len(thing) - 1 for thing in whole
        ):
            things, start = [*things, text[start : cut.start()]], cut.end()
    return [*things, text[start:]]


def enter(context: Context, kind: Verb, things: list[str], reason: str) -> Meaning | None:
    terms = terms_for(context.state.rules, kind)
    things = [thing.strip(" .!") for thing in things if words(thing)]
    had = [each.what for each in context.state.ritual.listed(kind)] if context.state.ritual else []
    held = tuple(
        listed_term(terms, thing) or held_as(context.story, thing, had) or context.write(thing)
        for thing in things
    )
    why = context.write(reason.strip(" .")) if words(reason) else None
    return doing(Enter(kind, context.seat, held, why)) if held else None


def entries(kind: Verb, context: Context, text: str) -> Meaning | None:
    what, *reason = REASON_BREAK.split(text, maxsplit=1) if kind is Verb.RISK else [text]
    terms = terms_for(context.state.rules, kind)
    things = things_in(what) if kind is Verb.COMPONENT else LIST_BREAK.split(what)
    if kind is not Verb.COMPONENT and not all(listed_term(terms, thing) for thing in things):
        things = [what]  # In the table's own words, "and" seldom starts a new entry.
    things = [thing for thing in things if not context.book.has_shape(thing, "afterthought")]
    return enter(context, kind, things, "".join(reason))


def cut_entries(context: Context, text: str) -> Meaning | None:
    """A list's name and its entries, cut already, with any reason after a bar."""
    listing, _, reason = text.partition("|")
    kind, *things = listing.split(ENTRY_BREAK)
    return enter(context, Verb(kind), things, reason)


def opens_with_term(context: Context, kind: Verb, text: str) -> bool:
    known = (word for t in terms_for(context.state.rules, kind) for word in (t.name, *t.words))
    return position(" ".join(words(text)[:3]), known) is not None


def likely_entries(kind: Verb, context: Context, text: str) -> Meaning | None:
    """ "We need to hurry" is only talk, unless the list is empty or the book has such an entry."""
    if kind is Verb.COMPONENT and words(text)[0] == "to":
        return None
    wanted = not context.state.sheet.listed(kind) or (
        kind is Verb.RISK and "because" in words(text)
    )
    return entries(kind, context, text) if wanted or opens_with_term(context, kind, text) else None


def reason(context: Context, text: str) -> Meaning | None:
    risks = context.state.ritual.listed(Verb.RISK) if context.state.ritual else []
    if not risks or risks[-1].why is not None or not text:
        return None
    return doing(Enter(Verb.RISK, context.seat, (risks[-1].what,), context.write(text.strip(" ."))))


def fit(context: Context, text: str, held: Prose) -> tuple[int, bool]:
    """ "A candle" fits "a black candle", and fits "a candle" better."""
    said, has = keywords(text), keywords(prose(context.story, held))
    return len(said & has), has <= said


def best_match(context: Context, text: str, among: Iterable[Prose]) -> Prose | None:
    fits = {held: fit(context, text, held) for held in among}
    return max((held for held in fits if fits[held][0]), key=fits.__getitem__, default=None)


def entry_meant(context: Context, text: str) -> tuple[Verb, Prose] | None:
    """Of two with the same words, the one whose list is named, or else the later."""
    listed = droppable(context.state.ritual)[::-1] if context.state.ritual else ()
    if is_handle(text):
        return handled(text, listed)
    what = best_match(context, text, (what for _, what in listed))
    alike = (each for each in listed if each[1] == what)
    return max(alike, key=lambda each: mentions(text, [each[0]]), default=None)


def drop(context: Context, text: str) -> Meaning | None:
    if not (found := entry_meant(context, text)):
        return problem("stale") if is_handle(text) else None
    kind, what = found
    return doing(Strike(Verb.DROP, context.seat, what, kind))


def stat_in(text: str) -> Stat | None:
    return next((Stat(word) for word in reversed(words(text)) if word in set(Stat)), None)


def own_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """What the table calls its own function or move: the words before the stat."""
    name = re.split(
        r"\||,|\b(?:with|using|rolling|on)?\s*\b(?:power|vision)\W*$", text, flags=re.I
    )[0]
    return name.strip(" .!")[:longest].lower()


def function_in(context: Context, text: str) -> str | None:
    functions = context.state.rules.functions
    known = {each.name: (each.name, *each.words) for each in functions if each.name != OWN_FUNCTION}
    return handled(text, known) or next(iter(named_in(text, known)), None)


def function(verb: Verb, context: Context, text: str) -> Meaning | None:
    """Anything goes to the core, which refuses an unknown function that names no stat."""
    if not text:
        return None
    name = (function_in(context, text) if len(fields(text)) == 1 else None) or own_name(text)
    if context.state.rules.function(name) or not (sheet := context.state.ritual):
        return doing(Adopt(verb, context.seat, name, stat_in(text)))
    had = held_as(context.story, name, (*sheet.needed, *(part.function for part in sheet.parts)))
    held = had if had and verb is Verb.NEED else context.write(name)
    return doing(Adopt(verb, context.seat, held, stat_in(text), had)) if words(name) else None


def known_function(verb: Verb, context: Context, text: str) -> Meaning | None:
    """In plain words, "I'll anchor" takes a function and "I'll fetch the anchor" does not."""
    said = [word for word in words(text) if word not in ("the", "a", "an", "be", "do", "our", "as")]
    known = function_in(context, " ".join(said[:2]))
    fits = known and (
        function_in(context, said[0]) or not function_in(context, " ".join(said[1:2]))
    )
    return doing(Adopt(verb, context.seat, known)) if known and fits else None


def stats(context: Context, text: str) -> Meaning | None:
    """Two bare numbers are Power and Vision; named ones may come in any order, or alone."""
    values, seat = signed_numbers(text), context.state.seat(context.seat)
    named = [each for word in words(text) if (each := word.removesuffix("s")) in set(Stat)] or list(
        Stat
    )
    if len(values) == 1 and mentions(text, ("both", "each")):
        values, named = values * 2, list(Stat)
    if len(values) != len(named):
        named = list(dict.fromkeys(named[::-1]))[::-1]  # One may be named twice, in passing.
    if len(values) != len(named):
        return None
    given = dict(zip(named, values, strict=True))
    power, vision = given.get(Stat.POWER, seat.power), given.get(Stat.VISION, seat.vision)
    return doing(SetStats(Verb.STATS, context.seat, power, vision))


def named_stats(context: Context, text: str) -> Meaning | None:
    return stats(context, text) if stat_in(text) and len(keywords(text)) <= STAT_LINE else None


BUILDERS: dict[str, Builder] = {
    **{kind: partial(entries, kind) for kind in (Verb.GOAL, Verb.COMPONENT, Verb.RISK)},
    **{verb: partial(function, verb) for verb in (Verb.FUNCTION, Verb.NEED)},
    "take": partial(known_function, Verb.FUNCTION),
    "lack": partial(known_function, Verb.NEED),
    "wish": partial(likely_entries, Verb.GOAL),
    "want": partial(likely_entries, Verb.COMPONENT),
    "fear": partial(likely_entries, Verb.RISK),
    "rating": named_stats,
    "because": reason,
    "entries": cut_entries,
    Verb.DROP: drop,
    Verb.STATS: stats,
}
