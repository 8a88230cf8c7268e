"""Everything short that a seat could say now and be understood, for a microphone to listen for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.reading.builders.choices import options_before
from facilitator.reading.meaning import Context, Request
from facilitator.reading.offers import is_allowed
from facilitator.reading.parts import ASIDE, STORY
from facilitator.reading.policy import moment_of
from facilitator.rulebook.documents import SHIPPED
from facilitator.text.numbers import CARDINALS, ORDINALS
from facilitator.text.phrases import Phrasebook
from facilitator.text.templates import parsed, wordings
from facilitator.text.words import words

MOST_WORDINGS, MOST_WORDS, LONGEST_KEY = 200, 7, 2
FACES = CARDINALS[1:7]
DICE = (
    *(f"{a}{d} and {a}{e}" for d, e in product(FACES, FACES) for a in ("", "a ")),
    *(f"{a}{total}" for total in CARDINALS[1:13] for a in ("", "a ")),
)
# Templates are written without these marks, and a speech model expects them.
MARKED = {
    **{each.replace("'", "").lower(): each for each in ("I", "I'm", "I'll", "I'd", "I've")},
    **{f"{each}s": f"{each}'s" for each in ("that", "it", "let", "what", "who")},
    **{"were": "we're", "dont": "don't", "wont": "won't", "thatll": "that'll", "itll": "it'll"},
    **dict.fromkeys(("x card", "ex card", "xcard"), "X-card"),
}
UNMARKED = re.compile(rf"\b(?:{'|'.join(MARKED)})\b(?!')")
# The labels of rules/examples/talk that are not an intent's own name.
LABELS = {
    "status": ("turn", "now"),
    "suggest": ("stuck",),
    "take": ("function",),
    "rolled": ("dice",),
    "preparing": ("picks",),
    **{f"call_{kind}": (kind,) for kind in CALLS},
}
ANSWERS: dict[Verb | None, tuple[str, ...]] = {
    Verb.ACCEPT: (Verb.ACCEPT, Verb.REFUSE, Verb.RITUAL),
    Verb.NEXT: (Verb.NEXT,),
    Verb.ROLL: (Verb.ROLL, "rolled"),
    Verb.FUNCTION: ("take",),
}
CARE = (Request.X, Verb.PAUSE)


class Chance(IntEnum):
    EXPECTED = auto()
    LIKELY = auto()
    UNLIKELY = auto()


class Sayings(NamedTuple):
    """Ways to say one kind of thing. A key is one that may stand inside a longer sentence."""

    intent: str
    chance: Chance
    phrases: tuple[str, ...]
    keys: tuple[str, ...] = ()


def marked(phrase: str) -> str:
    return UNMARKED.sub(lambda found: MARKED[found[0]], phrase)


@cache
def examples() -> dict[tuple[str, str], list[str]]:
    """The short ones that do one thing, by their label and moment."""
    found = defaultdict(list)
    for file in sorted(SHIPPED.joinpath("examples/talk").iterdir(), key=str):
        rows = re.findall(r"^(\w+)\t<(\w+)> ([^<\n]+)$", file.read_text("utf-8"), re.MULTILINE)
        for moment, label, line in rows:
            if line.count(" ") < MOST_WORDS:
                found[label, moment].append(re.sub(r"\{\w+: |\}", "", line))
    return found


@cache
def everyday_words() -> frozenset[str]:
    told = (found for (label, _), found in examples().items() if label in (STORY, ASIDE))
    return frozenset(words(" ".join(line for found in told for line in found)))


@lru_cache(maxsize=512)
def _wordings(
    book: Phrasebook, intent: str, moment: str, text: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    # An example's numbers and functions are not the player's: `text` gives every one.
    plain = not text and book.phrasing(intent).text != "always"
    own = [each for each in book.sayings(intent) if plain and "..." not in each]
    own += [line for name, line in book.examples if name == intent]
    trees = (parsed(each.rstrip("?"), book.rules) for each in book.templates(intent))
    own += [each for tree in trees for each in wordings(tree, MOST_WORDINGS, text)]
    learnt = [e for label in LABELS.get(intent, (intent,)) for e in examples()[label, moment]]
    # Typing mistakes are among the examples, and nobody says those.
    sayable = everyday_words().union(words(" ".join(own)))
    learnt = [each for each in learnt if sayable.issuperset(words(each))]
    is_closed = intent in LABELS or book.phrasing(intent).text != "always"
    # The first spelling of each is kept. A lone letter is what a "six" or a "why" comes out as.
    every = reversed([marked(each) for each in (*own, *text, *learnt * is_closed)])
    phrases = {tuple(words(each)): each for each in every if len(each) > 1}
    keys = [each for each in own if len(each) > 2 and each.count(" ") < LONGEST_KEY]
    # "Aye" put for the "I" of "I refuse" would turn the answer round.
    keys = [each for each in keys if not book.is_only(each, "leads", "fillers")]
    keys += [*text, *(each for each in book.sayings(intent) if each in own)]
    return (
        tuple(each for said, each in phrases.items() if 0 < len(said) <= MOST_WORDS),
        tuple(dict.fromkeys(map(marked, keys))),
    )


def sayings_for(context: Context) -> Iterator[Sayings]:
    book, state, moment = context.book, context.state, moment_of(context)
    due = () if state.paused else ANSWERS.get(context.asked, ())
    for intent in book.intents:
        is_call = book.phrasing(intent).stands_for in CALLS
        # Legal or not: the action that a call aims at may still be waiting for its pause.
        if is_call and state.phase is Phase.PLAY:
            yield Sayings(intent, Chance.LIKELY, *_wordings(book, intent, "play", ()))
        elif intent != Request.QUIT and is_allowed(context, intent):
            is_often = book.phrasing(intent).often or intent == Verb.RESUME
            often = Chance.LIKELY if is_often else Chance.UNLIKELY
            text = _slot_values(context, intent)
            found = _wordings(book, intent, moment, text)
            yield Sayings(intent, Chance.EXPECTED if intent in due else often, *found)
    yield from _own_lists(context)


def _slot_values(context: Context, intent: str) -> tuple[str, ...]:
    functions = context.state.rules.functions
    if intent == "rolled":
        return DICE
    if intent == "take":
        return tuple(
            each for function in functions for each in (function.name, *function.words[:1])
        )
    if intent == "picking":
        return tuple(f"the {place} one" for place in ORDINALS[: len(context.offered)])
    return ()


def _own_lists(context: Context) -> Iterator[Sayings]:
    """What no template spells out: a speaker's name, picks and prices."""
    state, seat = context.state, context.seat
    if state.phase is Phase.PLAY:
        named = tuple(f"{seat} here, {kind}" for kind in CALLS)
        yield Sayings("named", Chance.LIKELY, named, (f"{seat} here,",))
    if context.asked is Verb.PREPARE:
        picks = tuple(pick.name for pick in state.rules.picks)
        pairs = tuple(f"{one} and {other}" for one, other in product(picks, picks) if one != other)
        yield Sayings("preparing", Chance.EXPECTED, picks + pairs, picks)
    if context.asked is Verb.CHOOSE and (roll := state.sheet.roll_of(seat)):
        places = tuple(f"the {each}" for each in ORDINALS[: len(options_before(state, seat))])
        chosen = tuple(map(" and ".join, combinations(places, roll.owed)))
        yield Sayings("choosing", Chance.EXPECTED, chosen, places)
