"""What any front end may know of the open game."""

from collections.abc import Mapping

from facilitator.chronicle import Format
from facilitator.core.asks import waiting_for
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Phase, Status
from facilitator.table.attribution import Guess
from facilitator.table.floor import question_text
from facilitator.table.messages import Line, Say
from facilitator.table.speakers import expected_speaker
from facilitator.table.table import Table
from facilitator.table.transcript import transcript
from facilitator.table.views.board import Json, board
from facilitator.table.views.seat import SeatView
from facilitator.table.views.summary import missing, summary
from facilitator.text.names import find_name
from facilitator.wording.prompts import question
from facilitator.wording.sheets import sheet_lines

TRANSCRIPT_LINES = 80


def fragments(state: State) -> str:
    needed = state.rules.numbers.fragments
    won = {s.name: ("◆" * s.fragments).ljust(needed, "◇") for s in state.people}
    won |= {s.name: s.status for s in state.people if s.status is not Status.SEEKING}
    return "  ".join(f"{name} {shown}" for name, shown in won.items())


def search_lines(state: State) -> list[str]:
    if state.phase is Phase.OVER:
        return ["The end", fragments(state)]
    cells = [f"Scene {state.scene.number}", f"Seeker {state.seeker.name}"]
    if call := state.scene.call:
        cells.append(call.kind.title() + ", a ritual" * (call.act is not None))
    if state.phase is Phase.FRAMING and missing(state):
        cells.append(f"missing {', '.join(missing(state))}")
    acts = (f"Act {number}: {act.text}" for number, act in enumerate(state.card.acts, 1))
    return [" · ".join(cells), fragments(state), *acts]


class GameView:
    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def names(self) -> list[Name]:
        return [seat.name for seat in self._table.state.people]

    @property
    def expected_speaker(self) -> Name:
        return self._table.awaited or expected_speaker(self._table.state)

    @property
    def invitation(self) -> str:
        """The optional question that has the floor, if one has."""
        held = self._table.floor.held
        return question_text(held) if held and not self.is_paused else ""

    @property
    def question(self) -> str:
        return self.invitation or question(self._table.state, self._table.game.texts)

    @property
    def is_paused(self) -> bool:
        return self._table.state.paused

    @property
    def identity(self) -> str:
        """With the seed, a new game under a deleted one's name is not taken for it."""
        return f"{self._table.game.path.resolve().as_uri()} {self._table.state.seed}"

    @property
    def summary(self) -> Json:
        return summary(self._table.state, self._table.game.texts)

    @property
    def status(self) -> list[str]:
        state = self._table.state
        first, *rest = (
            sheet_lines(state, self._table.game.texts) if state.ritual else search_lines(state)
        )
        if state.paused:
            return [f"PAUSED · {first}", *rest]
        awaited = self._table.floor.holder or ", ".join(waiting_for(state))
        return [f"{first} · waiting for {awaited}" if awaited else first, *rest]

    def named_in(self, typed: str) -> Name | None:
        """A name typed before a colon outranks whichever a front end had chosen."""
        name, colon, _ = typed.partition(":")
        return find_name(name, self.names) if colon else None

    def seat(self, name: Name) -> SeatView:
        return SeatView(self._table, name)

    def board(self, prompt: str, taken: Mapping[Name, bool]) -> Json:
        return board(self._table, prompt, taken)

    def guess(self, line: Line) -> Guess:
        return Guess(self._table, line)

    def transcript(self, lines: int = TRANSCRIPT_LINES) -> list[Say]:
        return transcript(self._table.game, lines)

    def export(self, format: Format) -> str:
        from facilitator.chronicle.export import export

        return export(self._table.game, format)
