"""The latest of what has been said: lines for everyone, and asides for one seat."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from secrets import token_hex

from facilitator.table.messages import Kind, Update
from facilitator.table.views.game import GameView

LINES_KEPT = 80


@dataclass(frozen=True)
class Shown:
    """A line as pages get it. Typed words and a suggestion that was taken look alike."""

    text: str
    kind: Kind
    speaker: str | None = None
    aloud: bool = False  # Its player asked for the facilitator to say it.


def for_seat(update: Update, seat: str) -> list[str]:
    """What was said to this seat alone, less whatever its page shows already."""
    texts = (say.text if say.brief is None else say.brief for say in update.say if say.to == seat)
    return list(filter(None, texts))


class Feed:
    def __init__(self, view: GameView) -> None:
        self.view = view
        self.edition = object()  # A page that drew another edition must start again.
        self.notice: tuple[str, str] | None = None  # An id, and words for every page to flash up.
        self._numbers = count(1)
        self._lines: deque[tuple[int, int | None, Shown]] = deque(maxlen=LINES_KEPT)
        self._asides: dict[str, tuple[str, list[str]]] = {}
        self._prompt = ("", "")  # The short question, and the words in which it was last put.

    def since(self, number: int) -> list[tuple[int, Shown]]:
        return [(at, line) for at, _, line in self._lines if at > number]

    @property
    def prompt(self) -> str:
        return self._prompt[1] if self._prompt[0] == (short := self.view.question) else short

    def aside(self, seat: str) -> list[str]:
        asked_at, texts = self._asides.get(seat, ("", []))
        return texts if asked_at == self.view.seat(seat).question else []

    def hear(self, update: Update) -> None:
        says = [say for say in update.say if say.to is None]
        if update.afresh:
            says = [*self.view.transcript(), *update.after_transcript]
            self._asides.clear()
        if update.afresh or update.struck:
            kept = (line for line in self._lines if line[1] not in update.struck)
            self.edition, self._lines = object(), deque(() if update.afresh else kept, LINES_KEPT)
        if notices := [say.text for say in says if say.kind is Kind.NOTICE]:
            self.notice = token_hex(4), " ".join(notices)
        if prompts := [say.text for say in says if say.kind is Kind.PROMPT]:
            self._prompt = self.view.question, " ".join(prompts)
        elif update.afresh or any(say.passage for say in says):
            self._prompt = "", ""
        voiced = update.speaker if update.line and update.line.aloud and not update.afresh else None
        for say in says:
            if say.kind not in (Kind.PROMPT, Kind.CARD):
                told = Shown(say.text, Kind.STORY, say.speaker, say.speaker == voiced)
                shown = told if say.passage else Shown(say.text, say.kind)
                self._lines.append((next(self._numbers), say.passage, shown))
        self._keep_asides(update)

    def _keep_asides(self, update: Update) -> None:
        """Nudges, doubts and reminders. Refusals and answers go back with the line's reply."""
        if update.speaker and update.accepted:
            self._asides.pop(update.speaker, None)
        if update.accepted and not update.is_enquiry:
            for seat in {say.to for say in update.say if say.to}:
                self._asides[seat] = self.view.seat(seat).question, for_seat(update, seat)
