"""The phrases to listen for now, and how much each is expected."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import combinations

from facilitator.core.asks import asked_of, waiting_for
from facilitator.core.base import Name
from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.reading.builders.moves import options_before
from facilitator.reading.meaning import Request
from facilitator.reading.offers import phrases_for
from facilitator.table.table import Table
from facilitator.text.catalogue import word
from facilitator.text.numbers import CARDINALS, ORDINALS
from facilitator.text.words import words


class Chance(IntEnum):
    EXPECTED = auto()
    LIKELY = auto()
    UNLIKELY = auto()


EXPECTED, LIKELY, UNLIKELY = Chance
ANSWERS = {
    Verb.ACCEPT: (Verb.ACCEPT, Verb.REFUSE, Verb.RITUAL),
    Verb.NEXT: (Verb.NEXT,),
    Verb.ROLL: (Verb.ROLL,),
}
CARE = {"X-card": UNLIKELY, "pause the game": LIKELY, "pause": UNLIKELY}
SET_UP = {"yes": LIKELY, "no": LIKELY, "none": LIKELY, "nothing": LIKELY, "keep them": LIKELY}


def dice_are_due(table: Table) -> bool:
    return any(asked_of(table.state, seat) is Verb.ROLL for seat in waiting_for(table.state))


def expected_phrases(table: Table | None) -> dict[str, Chance]:
    if table is None:
        return SET_UP
    state = table.state
    found = [*CARE.items(), (word("voice.say.mute"), UNLIKELY)]
    if state.phase is Phase.PLAY:
        # Legal or not: the action that they aim at may still be waiting for its pause.
        found += [(kind, LIKELY) for kind in CALLS]
        found += [(said, LIKELY) for kind in CALLS for said in (f"that's {kind}", f"I call {kind}")]
    for seat in state.people:
        found += _of_seat(table, seat.name)
    phrases: dict[str, Chance] = {}
    for said, needed in sorted(found, key=lambda each: each[1]):
        phrases.setdefault(said.lower() if " " not in said and said != "X-card" else said, needed)
    return phrases


def _of_seat(table: Table, seat: Name) -> Iterator[tuple[str, Chance]]:
    context, state = table.context(seat), table.state
    for phrase in phrases_for(context):
        # An example's numbers and functions are not the player's: they must be heard, not assumed.
        numbered = not set(CARDINALS).isdisjoint(words(phrase.words))
        example = phrase.intent in ("choosing", "take") or (numbered and phrase.intent != "picking")
        if "..." in phrase.words or example or phrase.intent == Request.QUIT:
            continue
        if phrase.intent == Verb.RESUME:
            yield from ((said, EXPECTED) for said in (phrase.words, "resume"))
        elif context.asked and phrase.intent in ANSWERS.get(context.asked, ()):
            yield phrase.words, EXPECTED
        else:
            yield phrase.words, LIKELY if context.book.phrasing(phrase.intent).often else UNLIKELY
    yield "undo", UNLIKELY
    if context.asked is Verb.ROLL:
        yield from ((number, EXPECTED) for number in CARDINALS[1:7])
        yield from ((number, UNLIKELY) for number in CARDINALS[7:])
        yield "I rolled", EXPECTED
    elif context.asked is Verb.FUNCTION:
        for function in state.rules.functions:
            yield function.name, UNLIKELY
            yield from ((f"I'll {verb}", LIKELY) for verb in function.words[:1])
    elif context.asked is Verb.PREPARE:
        yield from ((pick.name, LIKELY) for pick in state.rules.picks)
    elif context.asked is Verb.CHOOSE and (roll := state.sheet.roll_of(seat)):
        places = ORDINALS[: len(options_before(state, seat))]
        for chosen in combinations(places, roll.owed):
            yield " and ".join(f"the {place}" for place in chosen), LIKELY
