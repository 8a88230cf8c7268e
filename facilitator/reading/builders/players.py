"""The intents that concern the players themselves, as commands: seats and care."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from facilitator.core.commands import Command, Introduce, SetLimit, Swap
from facilitator.core.rules import Card
from facilitator.core.terms import Verb
from facilitator.reading.builders.basics import Builder
from facilitator.reading.meaning import Context, Doubt, Meaning, Request, doing
from facilitator.safety.limits import limits_from
from facilitator.text.catalogue import Note
from facilitator.text.names import checked_name, find_name
from facilitator.text.phrases import Intent
from facilitator.text.story import held_as
from facilitator.text.words import capitalised, keywords, mentions


def introduce(verb: Verb, context: Context, text: str) -> Meaning | None:
    if not text:
        return None
    state, name = context.state, checked_name(capitalised(text))
    if verb is Verb.JOIN and (known := find_name(name, (s.name for s in state.seats if s.away))):
        return doing(Command(Verb.RETURN, known))
    taken = find_name(name, (seat.name for seat in state.seats))
    taken_by = taken or held_as(context.story, name, state.ritual.npcs if state.ritual else ())
    new = context.write(name) if verb is Verb.NPC else name
    return doing(Introduce(verb, context.seat, taken_by or new))


def for_player(verb: Verb, context: Context, text: str) -> Meaning | None:
    """Whoever has left the room cannot say so themselves."""
    name = find_name(text.strip(" .!") or context.seat, (s.name for s in context.state.people))
    return doing(Command(verb, name)) if name else None


def limit(kind: Literal["line", "veil"], context: Context, text: str) -> Meaning:
    if limits := limits_from(kind, text):
        return doing(*(SetLimit(Verb.LIMIT, context.seat, each) for each in limits))
    return Meaning(doubt=Doubt(context.seat, Note(f"doubt.{kind}_on_what"), begun=Intent(kind)))


def card_named(text: str, cards: Iterable[Card]) -> Card | None:
    named = [card for card in cards if mentions(text, [card.name.split()[-1]])]
    return max(named, key=lambda card: len(keywords(card.name) & keywords(text)), default=None)


def swap(context: Context, text: str) -> Meaning:
    """For the card that is named, or else for the next in the deck."""
    own = context.state.seat(context.seat).card
    wanted = card_named(text, (card for card in context.state.rules.cards if card.name != own))
    return doing(Swap(Verb.SWAP, context.seat, wanted.name if wanted else None))


def take_card(context: Context, text: str) -> Meaning | None:
    named = any(keywords(text) == keywords(card.name) for card in context.state.rules.cards)
    return swap(context, text) if named else None


def uneasy(context: Context, _: str) -> Meaning:
    return Meaning(doubt=Doubt(context.seat, Note("doubt.erase"), (Intent(Request.X),)))


BUILDERS: dict[str, Builder] = {
    **{verb: partial(introduce, verb) for verb in (Verb.JOIN, Verb.NPC)},
    **{verb: partial(for_player, verb) for verb in (Verb.LEAVE, Verb.RETURN, Verb.VOLUNTEER)},
    "line": partial(limit, "line"),
    "veil": partial(limit, "veil"),
    "line_on": partial(limit, "line"),
    "veil_on": partial(limit, "veil"),
    "no_lethal": lambda context, _: limit("line", context, "lethal stakes"),
    "uneasy": uneasy,
    Verb.SWAP: swap,
    "take_card": take_card,
}
