"""The phrases to listen for now, and how much evidence each needs."""

from collections.abc import Iterator
from itertools import combinations

from facilitator.core.asks import asked_of, waiting_for
from facilitator.core.base import Name
from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.language.move_intents import options_before
from facilitator.language.numbers import CARDINALS, ORDINALS
from facilitator.language.reading import Request
from facilitator.table.table import Table
from facilitator.table.view import seat_view
from facilitator.voice.likeness import plain_words
from facilitator.voice.recognizer import EXPECTED, LIKELY, UNLIKELY
from facilitator.voice.wording import voice_file

ANSWERS = {
    Verb.ACCEPT: (Verb.ACCEPT, Verb.REFUSE, Verb.RITUAL),
    Verb.NEXT: (Verb.NEXT,),
    Verb.ROLL: (Verb.ROLL,),
}
OFTEN_SAID = (Verb.WITHDRAW, Verb.PASS, Verb.RITUAL, Verb.NEXT, Verb.AGAIN, "picking")
# Just above what any table talk scored for the bare word, in the tuning voices.
LONE_CALLS = {"perilous": 2.5, "difficult": 4.3, "both": 4.3}
CARE = {"X-card": UNLIKELY, "pause the game": LIKELY, "pause": UNLIKELY}
SET_UP = {"yes": LIKELY, "no": LIKELY, "none": LIKELY, "nothing": LIKELY, "keep them": LIKELY}


def interruptions() -> dict[str, float]:
    return CARE | {voice_file().say["hush"]: LIKELY}


def dice_are_due(table: Table) -> bool:
    return any(asked_of(table.state, seat) is Verb.ROLL for seat in waiting_for(table.state))


def expected_phrases(table: Table | None) -> dict[str, float]:
    if table is None:
        return SET_UP
    state = table.state
    found = [*CARE.items(), (voice_file().say["mute"], UNLIKELY)]
    if state.phase is Phase.PLAY:
        # Legal or not: the action that they aim at may still be waiting for its pause.
        found += LONE_CALLS.items()
        found += [(said, LIKELY) for kind in CALLS for said in (f"that's {kind}", f"I call {kind}")]
    for seat in state.people:
        found += _of_seat(table, seat.name)
    phrases: dict[str, float] = {}
    for said, needed in sorted(found, key=lambda each: each[1]):
        phrases.setdefault(said.lower() if " " not in said and said != "X-card" else said, needed)
    return phrases


def _of_seat(table: Table, seat: Name) -> Iterator[tuple[str, float]]:
    view, state = seat_view(table, seat), table.state
    for phrase in view.phrases:
        # An example's numbers and functions are not the player's: they must be heard, not assumed.
        numbered = not set(CARDINALS).isdisjoint(plain_words(phrase.words))
        example = phrase.intent in ("choosing", "take") or (numbered and phrase.intent != "picking")
        if "..." in phrase.words or example or phrase.intent == Request.QUIT:
            continue
        if phrase.intent == Verb.RESUME:
            yield from ((said, EXPECTED) for said in (phrase.words, "resume"))
        elif view.asked and phrase.intent in ANSWERS.get(view.asked, ()):
            yield phrase.words, EXPECTED
        else:
            yield phrase.words, LIKELY if phrase.intent in OFTEN_SAID else UNLIKELY
    yield "undo", UNLIKELY
    if view.asked is Verb.ROLL:
        yield from ((number, EXPECTED) for number in CARDINALS[1:7])
        yield from ((number, UNLIKELY) for number in CARDINALS[7:])
        yield "I rolled", EXPECTED
    elif view.asked is Verb.FUNCTION:
        for function in state.rules.functions:
            yield function.name, UNLIKELY
            yield from ((f"I'll {verb}", LIKELY) for verb in function.words[:1])
    elif view.asked is Verb.PREPARE:
        yield from ((pick.name, LIKELY) for pick in state.rules.picks)
    elif view.asked is Verb.CHOOSE and (roll := state.sheet.roll_of(seat)):
        places = ORDINALS[: len(options_before(state, seat))]
        for chosen in combinations(places, roll.owed):
            yield " and ".join(f"the {place}" for place in chosen), LIKELY
