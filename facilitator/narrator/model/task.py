"""One thing to ask of a model, and how its reply becomes proposals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Mode
from facilitator.narrator.model.facts import Facts
from facilitator.narrator.model.replies import Fields, unlabelled
from facilitator.narrator.protocol import Proposal
from facilitator.safety.guard import Fault, Guard, Voice
from facilitator.text.phrases import Intent
from facilitator.text.story import Story, prose
from facilitator.text.words import words
from facilitator.world.notes import Notes

EARLIER_LINES, LONGEST_NOTE = 1000, 160
NONE = "none"  # As a call: the action stands as told.
PLAIN = "small"  # The template of a small model's one job.


@dataclass(frozen=True)
class Task:
    template: str
    fields: Fields
    facts: Facts
    read: Callable[["Draft"], Iterable[Proposal]]
    switches: dict[str, object] = field(default_factory=dict)  # For the template.
    enough: int = 1  # With fewer proposals than this, the model has one more try.
    prose: bool = False  # Whether a reply in plain words can stand for the first field.
    lead: str = ""  # How a small model's reply starts.

    @property
    def is_plain(self) -> bool:
        return self.template == PLAIN


def fingerprint(line: str) -> str:
    """Kept as a line's source, so that one that was erased or redrawn is not told again."""
    return blake2b(" ".join(words(line)).encode(), digest_size=5).hexdigest()


class Draft:
    """One reply, whose fields can be had only through the guard."""

    def __init__(self, reply: dict[str, str], task: Task, state: State, story: Story) -> None:
        self._reply, self._fields, self._state, self._story = reply, task.fields, state, story
        self.faults: list[Fault] = []
        self.earlier: list[str] = []
        self.decided: str | None = None  # It stands even if its words do not.

    @cached_property
    def _guard(self) -> Guard:
        state, story = self._state, self._story
        own, others = [seat.name for seat in state.people], []
        if state.mode is Mode.SEARCH and state.scene.seeker:
            own = [state.seeker.name, state.card.name]
            # Small models read the card back.
            self.earlier += [state.card.about, *(act.text for act in state.card.acts)]
            others = [seat.name for seat in state.people if seat.name not in own]
        action = state.scene.call.action if state.scene.call else state.scene.latest
        self.earlier += [each.words for each in story.recent(EARLIER_LINES)]
        return Guard(own, others, state.limits, self.earlier, prose(story, action))

    def has(self, name: str) -> bool:
        return bool(self._reply.get(name))

    def line(self, name: str, voice: Voice = Voice.EYE) -> str:
        """Empty if it is missing or at fault."""
        return self.passed(self.raw(name), voice)

    def raw(self, name: str) -> str:
        """Not yet fit to be shown."""
        eyes = (seat.name for seat in self._state.seats if seat.ai)
        return unlabelled(self._reply.get(name, ""), eyes)

    def passed(self, text: str, voice: Voice = Voice.EYE) -> str:
        text = text if voice is Voice.NOTE else text[:1].upper() + text[1:]
        fault = self._guard.fault(text, voice) if words(text) else Fault.UNREADABLE
        if fault := fault or (Fault.REPEAT if fingerprint(text) in self._story.drawn else None):
            self.faults.append(fault)
            return ""
        self.earlier += [text] * (voice is not Voice.NOTE)
        return text

    def note(self, name: str) -> str:
        """A few words that the reply can do without."""
        short = 0 < len(self._reply.get(name, "")) <= LONGEST_NOTE
        return self.line(name, Voice.NOTE) if short else ""

    def choice(self, name: str, default: str = "") -> str:
        chosen = self._reply.get(name) or default
        if chosen in self._fields.get(name, (default,)):
            return chosen
        self.faults.append(Fault.ILLEGAL)
        return ""


def saying(seat: Name, verb: str, line: str, notes: Notes | None = None) -> list[Proposal]:
    """Whoever and whatever it names enters the world."""
    notes = (notes or Notes()).but(invents=True)
    return [Proposal(seat, (Intent(verb, line),), fingerprint(line), notes)] if line else []
