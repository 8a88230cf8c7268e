"""The latest of what has been said: lines for everyone, and asides for one seat."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from facilitator.core.base import Name
from facilitator.language.prompts import question
from facilitator.language.reading import Request
from facilitator.language.sheets import card_lines
from facilitator.table.messages import Say, Tone, Update
from facilitator.table.table import Table

LINES_KEPT = 80
TOLD = (Tone.STORY, Tone.ECHO)


@dataclass(frozen=True)
class Shown:
    """A line as pages get it. Typed words and a suggestion that was taken look alike."""

    text: str
    kind: str
    speaker: Name | None = None
    aloud: bool = False  # Its player asked for the facilitator to say it.


def shown(say: Say, *, aloud: bool = False) -> Shown:
    if say.tone in TOLD:
        return Shown(say.text, "story", say.speaker, aloud)
    return Shown(say.text, say.tone)


def for_seat(table: Table, update: Update, seat: Name) -> list[str]:
    """What was said to this seat alone, less the suggestions, which its page shows as buttons."""
    says = [say for say in update.say if say.to == seat]
    offered = table.suggestions.before(seat) if says else []
    if offered and says[-1].tone is Tone.LIST and offered[0].words in says[-1].text:
        says = says[:-2]
    return [say.text for say in says]


class Feed:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.edition = object()  # A page that drew another edition must start again.
        self._numbers = count(1)
        self._scene = table.state.scene.number
        self._lines: deque[tuple[int, Shown]] = deque(maxlen=LINES_KEPT)
        self._asides: dict[Name, tuple[str, list[str]]] = {}
        self._prompt = ("", "")  # The short question, and the words in which it was last put.

    def since(self, number: int) -> list[tuple[int, Shown]]:
        return [each for each in self._lines if each[0] > number]

    @property
    def prompt(self) -> str:
        short = question(self.table.state, self.table.game.texts)
        return self._prompt[1] if self._prompt[0] == short else short

    def aside(self, seat: Name) -> list[str]:
        asked_at, texts = self._asides.get(seat, ("", []))
        return texts if asked_at == self.table.questions.of(seat).id else []

    def hear(self, update: Update, *, afresh: bool) -> None:
        says = [say for say in update.say if say.to is None and not self._is_on_show(say)]
        undone = update.request is Request.UNDO and update.accepted
        if afresh or update.erased or undone:
            self._redraw()
            says = [say for say in says if say.tone not in TOLD]
        elif says:
            self._drop_struck_lines()
        if prompts := [say.text for say in says if say.tone is Tone.PROMPT]:
            self._prompt = question(self.table.state, self.table.game.texts), " ".join(prompts)
        elif any(say.tone in TOLD for say in says):
            self._prompt = "", ""
        wants_voice = bool(update.line and update.line.aloud)
        self._add(
            shown(say, aloud=wants_voice and say.speaker == update.speaker)
            for say in says
            if say.tone is not Tone.PROMPT
        )
        if self._scene < (scene := self.table.state.scene.number):
            self._add([Shown(f"Scene {scene}", "heading")])
        self._scene = scene
        self._keep_asides(update)

    def _add(self, lines: Iterable[Shown]) -> None:
        self._lines.extend((next(self._numbers), line) for line in lines)

    def _is_on_show(self, say: Say) -> bool:
        """A terminal prints the Seeker's card as a reminder. Screens show it all along."""
        state = self.table.state
        if say.tone is not Tone.LIST or state.scene.seeker is None:
            return False
        return say.text == "\n".join(card_lines(state.seeker.name, state.card))

    def _redraw(self) -> None:
        self.edition, self._prompt = object(), ("", "")
        self._asides.clear()
        self._lines.clear()
        self._add(map(shown, self.table.transcript(LINES_KEPT)))

    def _drop_struck_lines(self) -> None:
        """Those that were redrawn, replaced or changed."""
        standing = {say.text for say in self.table.transcript(2 * LINES_KEPT)}
        kept = [(n, line) for n, line in self._lines if not line.speaker or line.text in standing]
        if len(kept) < len(self._lines):
            self.edition, self._lines = object(), deque(kept, LINES_KEPT)

    def _keep_asides(self, update: Update) -> None:
        """Nudges, doubts and reminders. Refusals and answers go back with the line's reply."""
        if update.speaker and update.accepted:
            self._asides.pop(update.speaker, None)
        if update.accepted and update.request in (None, Request.USE):
            for seat in {say.to for say in update.say if say.to}:
                asked_at = self.table.questions.of(seat).id
                self._asides[seat] = asked_at, for_seat(self.table, update, seat)
