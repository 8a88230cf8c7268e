"""From a part's label and slots to intents. With none, its words do not bear the label out."""

import re
from collections.abc import Callable

from facilitator.core.ritual.preparation import open_picks, picks_due
from facilitator.core.rules import NOTHING
from facilitator.core.terms import Stat, Trait, Verb
from facilitator.reading.builders.choices import options_before, options_meant, owed_by
from facilitator.reading.builders.moves import BRIEF, RULED_OUT, picks_in
from facilitator.reading.builders.plans import (
    ENTRY_BREAK,
    entry_meant,
    function_in,
    listed_term,
    stat_in,
    terms_for,
)
from facilitator.reading.calls import call_meant
from facilitator.reading.meaning import Context, Request
from facilitator.reading.parts import Part, Slot
from facilitator.text.encoder import vocabulary
from facilitator.text.phrases import Intent
from facilitator.text.words import keywords, mentions, words

Sense = Callable[[Context, Part], list[Intent]]
CAPITALISED = r"[A-ZÀ-Ý][\w-]+"
SURE_OF_KIND, CERTAIN = 0.5, 0.9
REQUESTS: dict[str, Request] = {
    "turn": Request.STATUS,
    "stuck": Request.SUGGEST,
    **{each: Request(each) for each in ("recap", "repeat", "card", "sheet", "odds")},
}
BOOK_NAMES = {"spirit": "entity", "burnout": "burn out", "self": "losing oneself"}


def plain(_: Context, part: Part) -> list[Intent]:
    return [Intent(part.label)]


def worded(_: Context, part: Part) -> list[Intent]:
    return [Intent(part.label, part.text)]


def is_from_a_pack(name: str) -> bool:
    return name not in (*vocabulary()["slots"], *BOOK_NAMES.values())


def enquiry(context: Context, part: Part) -> list[Intent]:
    request, topic = REQUESTS.get(part.label), part.label.removeprefix("rule.")
    if request is Request.CARD and not context.state.seat(context.seat).card:
        request = Request.SHEET
    if request is Request.SHEET and not context.state.ritual:
        request = Request.RECAP
    if request is Request.ODDS and not context.state.ritual:
        request, topic = None, "dice"
    if request is Request.SUGGEST and Trait.DECISION.fits(context.asked):
        request, topic = None, "options"
    return [Intent(request) if request else Intent(Request.RULES, f"{topic} | {part.text}")]


def call(_: Context, part: Part) -> list[Intent]:
    return [Intent("call", call_meant(part.text, part.odds) or part.label)]


def hint_of_call(_: Context, part: Part) -> list[Intent]:
    return [Intent("call", Verb.DIFFICULT if part.label == "hard" else Verb.PERILOUS)]


def answer(_: Context, part: Part) -> list[Intent]:
    return [Intent(part.kind, part.text * (part.label != part.kind))]


def limit(_: Context, part: Part) -> list[Intent]:
    """A topic with no word of asking round it is story. No line is ever taken back."""
    topics = ", ".join(slot.text for slot in part.slots)
    is_bare = part.text != part.line and words(topics) == words(part.text)
    return [Intent(part.label, topics)] * (not is_bare)


def each_slot(_: Context, part: Part) -> list[Intent]:
    return [Intent(part.label, slot.text) for slot in part.slots]


def name(context: Context, part: Part) -> list[Intent]:
    """The last that is offered, with the capitalised words that run on to either side of it."""
    for slot in part.slots[-1:]:
        runs = re.findall(
            rf"(?:{CAPITALISED},? )*{re.escape(slot.text)}(?: {CAPITALISED})*", part.text
        )
        first, _, rest = runs[-1].partition(" ")
        is_a_lead = rest and context.book.is_only(first, "leads", "fillers", "empty")
        return [Intent(Verb.NAME, rest if is_a_lead and slot.text in rest else runs[-1])]
    return []


def filed(context: Context, kind: Verb, slots: list[Slot]) -> list[str]:
    """The table's words, with the book's entry beside them where they do not show it."""
    terms, found = terms_for(context.state.rules, kind), []
    for slot in slots:
        wanted = keywords(BOOK_NAMES.get(slot.kind, slot.kind)) or {slot.kind}
        alike = [
            term.name
            for term in terms
            if slot.kind in term.name.split() or wanted == keywords(term.name)
        ]
        shown = not alike or slot.chance < SURE_OF_KIND or slot.kind in slot.text.lower()
        found.append(
            slot.text if shown or listed_term(terms, slot.text) else f"{slot.text} ({alike[0]})"
        )
    return found


def joined(part: Part) -> list[Slot]:
    """An aim or a fear is one stretch of words, even where the model leaves a gap in it."""
    found: list[Slot] = []
    for slot in part.slots:
        gap = found[-1].after[: -len(slot.after) or None] if found else ""
        if (
            found
            and (found[-1].kind == "why") == (slot.kind == "why")
            and not set(gap) & set(".,;!?")
            and (found[-1].kind == slot.kind or not {"and", "or"} & set(words(gap)))
        ):
            slot = slot._replace(text=f"{found.pop().text}{gap}")
        found.append(slot)
    return found


def components(context: Context, part: Part) -> list[Intent]:
    named = ENTRY_BREAK.join(slot.text for slot in part.slots)
    return [Intent("entries", f"{Verb.COMPONENT}{ENTRY_BREAK}{named}")] if named else []


def goals(context: Context, part: Part) -> list[Intent]:
    named = filed(context, Verb.GOAL, joined(part))
    return [Intent("entries", ENTRY_BREAK.join([Verb.GOAL, *named]))] if named else []


def risks(context: Context, part: Part) -> list[Intent]:
    slots = joined(part)
    if [slot.kind for slot in slots] == ["why"] and len(
        words(part.text.partition(slots[0].text)[0])
    ) > 1:
        slots = [slots[0]._replace(kind="entry")]  # A reason by itself opens its line.
    named = filed(context, Verb.RISK, [slot for slot in slots if slot.kind != "why"])
    why = next((slot.text for slot in slots if slot.kind == "why"), "")
    if not named:
        return [Intent("because", why)] if why else []
    return [Intent("entries", f"{ENTRY_BREAK.join([Verb.RISK, *named])}|{why}")]


def drop(context: Context, part: Part) -> list[Intent]:
    named = [slot.text for slot in part.slots] or [part.text]
    return [Intent(Verb.DROP, each) for each in named if entry_meant(context, each)]


def function(context: Context, part: Part) -> list[Intent]:
    """A function that is named outranks one that is described."""
    slots = sorted(part.slots, key=lambda slot: round(slot.chance, 1))[::-1]
    anywhere = function_in(context, part.text)
    found = [
        anywhere and is_from_a_pack(anywhere) and anywhere,
        *(function_in(context, slot.text) for slot in slots if len(words(slot.text)) <= BRIEF),
        *(slot.kind for slot in slots),
        anywhere,
    ]
    return [Intent(part.label, name) for name in found if name][:1]


def picks(context: Context, part: Part) -> list[Intent]:
    """The surest, in the order said. The rule files' own words fill in, and know a pack's."""
    state, named = context.state, dict(picks_in(context.state, part.text))
    found: dict[str, tuple[float, int, Stat | None]] = {}
    for slot in sorted(part.slots, key=lambda slot: slot.chance):
        own = [name for name, _ in picks_in(state, slot.text) if is_from_a_pack(name)]
        clause = re.split(r"[,.;]| but ", part.text.partition(slot.text)[0])[-1]
        if RULED_OUT.search(clause) and slot.kind != NOTHING:
            continue
        if slot.kind == NOTHING and mentions(slot.text, (e.name for e in state.rules.functions)):
            continue  # A late word about a function must not cost a Vessel their preparation.
        for pick in own or [BOOK_NAMES.get(slot.kind, slot.kind)]:
            stat = named.get(pick) or stat_in(slot.after.partition(" and ")[0])
            found[pick] = max(slot.chance, bool(own)), part.text.find(slot.text), stat
    on_offer = {*named, *(each.name for each in open_picks(state))}
    found = {pick: guess for pick, guess in found.items() if pick in on_offer}
    for at, (pick, stat) in enumerate(named.items()):
        found.setdefault(pick, (SURE_OF_KIND, at and len(part.text), stat))
    surest = sorted(found, key=lambda pick: -found[pick][0])
    kept = [
        p
        for n, p in enumerate(surest)
        if n < picks_due(state) or (p in named and found[p][0] > CERTAIN)
    ]
    listing = (f"{pick} {found[pick][2] or ''}" for pick in sorted(kept, key=lambda p: found[p][1]))
    return [Intent("preparing", ", ".join(listing))] if kept else []


def options(context: Context, part: Part) -> list[Intent]:
    places = [n for slot in part.slots for n in options_meant(context, slot.text, slot.kind)]
    spare = len(options_before(context.state, context.seat)) - owed_by(context)
    found = dict.fromkeys(list(dict.fromkeys(places))[: spare if part.label == "reject" else None])
    # A slot that the model overlooked may still be a number, or a word that one option alone has.
    most = spare if part.label == "reject" else owed_by(context)
    if len(found) < most:
        by_number = all(slot.kind == "number" for slot in part.slots)
        more = dict.fromkeys(options_meant(context, part.text, "number" if by_number else "entry"))
        found = found | more if len(found | more) <= most or not found else found
    return [Intent(part.label, " ".join(map(str, found)))] if found else []


SENSES: dict[str, Sense] = {
    **dict.fromkeys(("ritual", "dice", "stats", "swap", "stakes"), worded),
    **dict.fromkeys(("accept", "refuse"), answer),
    **dict.fromkeys(("function", "need"), function),
    "rule": enquiry,
    "call": call,
    "risky": hint_of_call,
    "line": limit,
    "name": name,
    "npc": each_slot,
    "goal": goals,
    "component": components,
    "risk": risks,
    "drop": drop,
    "picks": picks,
    "choose": options,
}


def sense_of(context: Context, part: Part) -> list[Intent]:
    return SENSES.get(part.kind, plain)(context, part)
