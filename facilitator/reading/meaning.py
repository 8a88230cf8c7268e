"""What goes into reading a line, and what comes out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from facilitator.core.asks import asked_of
from facilitator.core.base import Name, TextId
from facilitator.core.commands import Command
from facilitator.core.events import Event
from facilitator.core.game import decide, fold, legal
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import Trait, Verb
from facilitator.reading.interpret import Interpretation, interpret
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent, Phrasebook
from facilitator.text.story import Story

TO_THE_LAST_SCENE = "scene"  # An argument of undo.


class Request(StrEnum):
    """What the table answers by itself, with no rule to decide."""

    SUGGEST = auto()
    USE = auto()
    UNDO = auto()
    X = auto()
    STATUS = auto()
    RECAP = auto()
    MET = auto()
    THREADS = auto()
    CORRECT = auto()
    HELP = auto()
    RULES = auto()
    CARD = auto()
    SHEET = auto()
    ODDS = auto()
    LIMITS = auto()
    REPEAT = auto()
    TOKENS = auto()
    QUIT = auto()


@dataclass(frozen=True)
class Doubt:
    """A question that the facilitator put to one seat, whose next line may answer it."""

    seat: Name
    question: Note
    if_yes: tuple[Intent, ...] = ()
    begun: Intent | None = None  # Half of something, which the next line may complete.


@dataclass(frozen=True)
class Meaning:
    """With nothing set, the line was only table talk."""

    commands: tuple[Command, ...] = ()
    request: Request | None = None
    argument: str = ""
    doubt: Doubt | None = None
    note: Note | None = None
    problem: Note | None = None  # The line is refused, and its key is the reason.
    declines: bool = False  # It passes on a question that no rule waits for.

    @property
    def verbs(self) -> list[Verb]:
        return [command.verb for command in self.commands]

    @property
    def is_care(self) -> bool:
        return self.request is Request.X or any(map(Trait.CARE.fits, self.verbs))

    def in_turns(self) -> list["Meaning"]:
        """Play, care and a request each get a turn, since care is anonymous and never undone."""
        care = tuple(each for each in self.commands if Trait.CARE.fits(each.verb))
        play = tuple(each for each in self.commands if each not in care)
        turns = [doing(*commands) for commands in (play, care) if commands]
        turns += [Meaning(request=self.request, argument=self.argument)] * bool(self.request)
        return (
            [replace(turns[0], doubt=self.doubt, note=self.note), *turns[1:]]
            if turns[1:]
            else [self]
        )


@dataclass
class Context:
    """One seat's line in one state. New prose is given ids here, and stored only if accepted."""

    state: State
    seat: Name
    story: Story
    book: Phrasebook
    doubt: Doubt | None = None
    offered: tuple[str, ...] = ()  # The suggestions that this seat has before it.
    spoken: bool = False
    private: bool = False  # Typed on the seat's own page, where little is said just to the table.
    written: dict[TextId, str] = field(default_factory=dict)

    @cached_property
    def legal(self) -> set[str]:
        return set(legal(self.state, self.seat))

    @cached_property
    def asked(self) -> Verb | None:
        return asked_of(self.state, self.seat)

    @property
    def is_seeker(self) -> bool:
        return self.seat == self.state.scene.seeker

    def asking(self, key: str, *if_yes: Intent, **slots: object) -> Meaning:
        return Meaning(doubt=Doubt(self.seat, Note(f"doubt.{key}", slots), if_yes))

    def interpret(self, text: str) -> Interpretation:
        return interpret(self.book, text, self.spoken)

    def on_trial(self) -> "Context":
        """For a reading that may be thrown away, with whatever it writes."""
        trial = copy(self)
        trial.written = dict(self.written)
        return trial

    def write(self, words: str) -> TextId:
        text = self.story.next_id + len(self.written)
        self.written[text] = words
        return text

    def after(self, commands: tuple[Command, ...]) -> "Context":
        """The context for the rest of a line that starts with these commands."""
        events = decide_all(self.state, commands)
        return (
            self if isinstance(events, Refusal) else replace(self, state=fold(self.state, events))
        )


def decide_all(state: State, commands: Sequence[Command]) -> list[Event] | Refusal:
    """A line is accepted whole or not at all."""
    events: list[Event] = []
    for command in commands:
        decision = decide(state, command)
        if isinstance(decision, Refusal):
            return decision
        events += decision
        state = fold(state, decision)
    return events


def doing(*commands: Command) -> Meaning:
    return Meaning(commands=commands)


def problem(key: str, **slots: object) -> Meaning:
    return Meaning(problem=Note(key, slots))
