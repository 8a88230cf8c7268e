"""The table's side of a microphone: hints go out, and scored hypotheses come in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from facilitator.core.base import Name
from facilitator.core.terms import Phase
from facilitator.reading.talk import Talk, kind_of
from facilitator.table.attribution import attribute
from facilitator.table.guesses import Guess
from facilitator.table.hints import CARE, Chance, dice_are_due, expected_phrases
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.table.setup import agrees, declines


@dataclass(frozen=True)
class Hints:
    names: Sequence[Name]
    phrases: Mapping[str, Chance]
    dice_are_due: bool = False
    patient: bool = True  # Whether a slow second opinion is worth its wait.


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
        return Hints(names, phrases, bool(table and dice_are_due(table)), not interrupting)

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
        return kind_of(table.world.book, text) is Talk.NOISE
