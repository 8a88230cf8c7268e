"""The latest of what has been said: lines for everyone, and asides for one seat."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from secrets import token_hex

from facilitator.table.messages import Kind, Say, Update
from facilitator.table.views.game import GameView

LINES_KEPT, JOURNAL_LINES = 80, 2000
# Pages show these in a place of their own, or have no use for them.
NOT_AMONG_LINES = (Kind.PROMPT, Kind.CARD, Kind.REFUSAL, Kind.TIP)


@dataclass(frozen=True)
class Shown:
    """A line as pages get it. Typed words and a suggestion that was taken look alike."""

    text: str
    kind: Kind
    speaker: str | None = None
    aloud: bool = False  # Its player asked for the facilitator to say it.
    by_person: bool = False


def for_seat(update: Update, seat: str) -> list[str]:
    """What was said to this seat alone, less whatever its page shows already."""
    own = (say for say in update.say if say.to == seat and say.kind is not Kind.TIP)
    return list(filter(None, (say.text if say.brief is None else say.brief for say in own)))


class Feed:
    def __init__(self, view: GameView) -> None:
        self.view = view
        self.edition = object()  # A page that drew another edition must start again.
        self.notice: tuple[str, str] | None = None  # An id, and words for every page to flash up.
        self.refusal = ""  # Of the latest line, if the whole room heard it.
        self._numbers, self._was_paused, self._invitation = count(1), False, ""
        self._kept = JOURNAL_LINES if len(view.names) == 1 else LINES_KEPT
        self._lines: deque[tuple[int, int | None, Shown]] = deque(maxlen=self._kept)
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
            says = [*self.view.transcript(self._kept), *update.after_transcript]
            self._asides.clear()
        if update.afresh or update.struck:
            kept = (line for line in self._lines if line[1] not in update.struck)
            self.edition, self._lines = object(), deque(() if update.afresh else kept, self._kept)
        # What is said of a pause is over when the pause is, so it never joins the story.
        passing = (Kind.NOTE, Kind.LIST) * self.view.is_paused
        # An optional question is no part of the story, but its answer makes no sense without it.
        answered = [Say(self._invitation)] * (
            bool(update.told) and self._invitation not in ("", self.view.invitation)
        )
        says, self._invitation = answered + says, self.view.invitation
        self._keep_passing_words(update, says, (Kind.NOTICE, *passing))
        self._keep_lines(update, [e for e in says if e.kind not in (*NOT_AMONG_LINES, *passing)])
        self._keep_asides(update)

    def _keep_passing_words(
        self, update: Update, says: list[Say], flashed: tuple[Kind, ...]
    ) -> None:
        def said(*kinds: Kind) -> str:
            return " ".join(say.on_screen or say.text for say in says if say.kind in kinds)

        if self._was_paused and not self.view.is_paused:
            self.notice = None
        self._was_paused = self.view.is_paused
        if notice := said(*flashed):
            self.notice = token_hex(4), notice
        if said(Kind.REFUSAL) or (update.line and update.accepted):
            self.refusal = said(Kind.REFUSAL)
        if prompt := said(Kind.PROMPT):
            self._prompt = self.view.question, prompt
        elif update.afresh or any(say.passage for say in says):
            self._prompt = "", ""

    def _keep_lines(self, update: Update, says: list[Say]) -> None:
        voiced = update.speaker if update.line and update.line.aloud and not update.afresh else None
        people = self.view.names
        for say in says:
            who = say.speaker
            told = Shown(say.text, Kind.STORY, who, who == voiced, who in people)
            shown = told if say.passage else Shown(say.text, say.kind)
            self._lines.append((next(self._numbers), say.passage, shown))

    def _keep_asides(self, update: Update) -> None:
        """Nudges, doubts and reminders. Refusals and answers go back with the line's reply."""
        if update.speaker and update.accepted:
            self._asides.pop(update.speaker, None)
        if update.accepted and not update.is_enquiry:
            for seat in {say.to for say in update.say if say.to}:
                self._asides[seat] = self.view.seat(seat).question, for_seat(update, seat)
