"""The table's side of a microphone: hints go out, and scored hypotheses come in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from facilitator.core.asks import asks
from facilitator.core.base import Name
from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.reading.builders.choices import options_before
from facilitator.reading.meaning import Request
from facilitator.reading.offers import phrases_for
from facilitator.reading.talk import is_noise
from facilitator.table.attribution import Guess, attribute
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.table.setup import agrees, declines
from facilitator.table.table import Table
from facilitator.text.catalogue import word
from facilitator.text.numbers import CARDINALS, ORDINALS
from facilitator.text.words import sentences, words


class Chance(IntEnum):
    EXPECTED = auto()
    LIKELY = auto()
    UNLIKELY = auto()


@dataclass(frozen=True)
class Hints:
    names: Sequence[Name]
    phrases: Mapping[str, Chance]
    dice_are_due: bool = False
    patient: bool = True  # Whether a slow second opinion is worth its wait.


EXPECTED, LIKELY, UNLIKELY = Chance
ANSWERS = {
    Verb.ACCEPT: (Verb.ACCEPT, Verb.REFUSE, Verb.RITUAL),
    Verb.NEXT: (Verb.NEXT,),
    Verb.ROLL: (Verb.ROLL,),
}
CARE = {"X-card": UNLIKELY, "pause the game": LIKELY, "pause": UNLIKELY}
SET_UP = {"yes": LIKELY, "no": LIKELY, "none": LIKELY, "nothing": LIKELY, "keep them": LIKELY}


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


class Hypothesis(NamedTuple):
    text: str
    score: float  # Higher is likelier, among those that come together.
    speaker: Name | None = None  # Only when a name or a player's own microphone tells.


class Hearing:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._last_speaker: Name | None = None
        self._guesses: dict[tuple[str, Name | None], list[Guess]] = {}
        room.subscribe(self._notice)

    def _notice(self, update: Update) -> None:
        self._guesses.clear()
        if update.line and (update.say or update.told):
            self._last_speaker = update.speaker or self._last_speaker

    @property
    def in_play(self) -> bool:
        return bool(self._room.table and self._room.table.state.phase is Phase.PLAY)

    def hints(self, *, interrupting: bool = False) -> Hints:
        table, names = self._room.table, self._room.view.names if self._room.view else []
        phrases = CARE if interrupting else expected_phrases(table)
        dice_are_due = bool(table and any(ask.verb is Verb.ROLL for ask in asks(table.state)))
        return Hints(names, phrases, dice_are_due, not interrupting)

    def guesses(self, text: str, speaker: Name | None = None) -> list[Guess]:
        """One; or several, when it matters who spoke and nothing tells them apart."""
        table = self._room.table
        assert table
        if (text, speaker) not in self._guesses:
            self._guesses[text, speaker] = (
                [Guess(table, Line(text, speaker))]
                if speaker
                else attribute(table, text, self._last_speaker)
            )
        return self._guesses[text, speaker]

    def is_command(self, text: str, speaker: Name | None = None) -> bool:
        if not self._room.table:
            return agrees(text) or declines(text)
        return self.guesses(text, speaker)[0].is_command

    def command_among(self, heard: Iterable[Hypothesis]) -> Hypothesis | None:
        ranked = sorted(heard, key=lambda each: -each.score)
        return next((each for each in ranked if self.is_command(each.text, each.speaker)), None)

    def is_filler(self, text: str) -> bool:
        table = self._room.table
        assert table
        return all(is_noise(table.world.book, each) for each in sentences(text))
