"""The table's side of a microphone: hints go out, and scored hypotheses come in."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from facilitator.core.asks import asks
from facilitator.core.base import Name
from facilitator.core.terms import Phase, Verb
from facilitator.reading.policy import HEARD_MOVE
from facilitator.reading.policy import Verdict as Verdict
from facilitator.reading.sayings import CARE as CARE
from facilitator.reading.sayings import Chance as Chance
from facilitator.reading.sayings import Sayings as Sayings
from facilitator.reading.sayings import sayings_for
from facilitator.reading.talk import is_noise
from facilitator.table.attribution import Guess, attribute
from facilitator.table.attribution import Intention as Intention
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.table.setup import agrees, declines
from facilitator.table.table import Table
from facilitator.text.words import sentences

NEGLIGIBLE = 0.02
SET_UP = Sayings("set_up", Chance.LIKELY, ("none", "nothing", "keep them"))
YES_OR_NO = tuple(Sayings(each, Chance.EXPECTED, (each,)) for each in ("yes", "no"))


@dataclass(frozen=True)
class Hints:
    names: tuple[Name, ...] = ()
    sayings: tuple[Sayings, ...] = ()
    dice_are_due: bool = False


class Hypothesis(NamedTuple):
    text: str
    chance: float  # That this is what was said, or means the same.


class Judgement(NamedTuple):
    verdict: Verdict
    text: str = ""


def judge(
    heard: Iterable[Hypothesis], intention_of: Callable[[str], Intention | None]
) -> Judgement:
    """Wordings that would do the same thing pool their chances."""
    pools = defaultdict[Intention, list[Hypothesis]](list)
    for each in sorted(heard, key=lambda each: -each.chance):
        if each.chance >= NEGLIGIBLE and (intention := intention_of(each.text)):
            pools[intention].append(each)
    totals = {intention: sum(each.chance for each in pool) for intention, pool in pools.items()}
    for intention in sorted(totals, key=lambda each: -totals[each]):
        if (verdict := intention.bar.verdict(totals[intention])) is not Verdict.NARRATE:
            return Judgement(verdict, pools[intention][0].text)
    return Judgement(Verdict.NARRATE)


def own_intention(name: str) -> Intention:
    """For what a front end does by itself. Nobody is asked about that."""
    return Intention(name, HEARD_MOVE._replace(ask=2))


def listened_for(table: Table | None) -> tuple[Sayings, ...]:
    if table is None:
        return (*YES_OR_NO, SET_UP)
    contexts = [table.context(seat.name) for seat in table.state.people]
    found = {each[:3]: each for c in contexts for each in sayings_for(c) if each.phrases}
    is_asked = table.check or table.carer.held or any(each.doubt for each in contexts)
    return (*YES_OR_NO * bool(is_asked), *found.values())


class Hearing:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._last_speaker: Name | None = None
        self._guesses: dict[tuple[str, Name | None], list[Guess]] = {}
        self._hints: Hints | None = None
        room.subscribe(self._notice)

    def _notice(self, update: Update) -> None:
        self._guesses.clear()
        self._hints = None
        if update.line and (update.say or update.told):
            self._last_speaker = update.speaker or self._last_speaker

    @property
    def in_play(self) -> bool:
        return bool(self._room.table and self._room.table.state.phase is Phase.PLAY)

    @property
    def answer_is_due(self) -> bool:
        return not (table := self._room.table) or bool(asks(table.state) or table.check)

    def hints(self) -> Hints:
        table, names = self._room.table, self._room.view.names if self._room.view else []
        if not self._hints:
            dice_are_due = bool(table and any(ask.verb is Verb.ROLL for ask in asks(table.state)))
            self._hints = Hints(tuple(names), listened_for(table), dice_are_due)
        return self._hints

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

    def intention(self, text: str, speaker: Name | None = None) -> Intention | None:
        if not self._room.table:
            return own_intention(f"{agrees(text)}") if self.is_command(text) else None
        made = self.guesses(text, speaker)[0]
        return made.intention if made.accepted or (made.is_call and self.in_play) else None

    def answers_a_check(self, text: str) -> bool:
        check = self._room.table and self._room.table.check
        return bool(check and check.answer_in(text) is not None)

    def is_filler(self, text: str) -> bool:
        table = self._room.table
        assert table
        return all(is_noise(table.world.book, each) for each in sentences(text))
