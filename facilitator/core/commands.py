"""What a seat asks to do. A plain `Command` serves every verb that carries nothing more."""

from dataclasses import dataclass, field

from facilitator.core.base import Name, Prose, TextId
from facilitator.core.rules import Effects
from facilitator.core.state import Limit
from facilitator.core.terms import Stat, Verb


@dataclass(frozen=True)
class Command:
    verb: Verb
    by: Name

    @property
    def prose(self) -> tuple[TextId, ...]:
        """The new texts that this command tells."""
        return ()


@dataclass(frozen=True)
class Tell(Command):
    """Give one text: a place, an element, stakes, an addition, a divine name, last words."""

    text: TextId

    @property
    def prose(self) -> tuple[TextId, ...]:
        return (self.text,)


@dataclass(frozen=True)
class TellDanger(Command):
    """A danger in parts: who, then how, then why."""

    parts: tuple[TextId, ...]

    @property
    def prose(self) -> tuple[TextId, ...]:
        return self.parts


@dataclass(frozen=True)
class Narrate(Tell):
    is_action: bool = True


@dataclass(frozen=True)
class Point(Command):
    """Name texts already told: the action to aim at, or the lines to redraw or erase."""

    texts: tuple[TextId, ...]


@dataclass(frozen=True)
class Replace(Tell):
    old: TextId


@dataclass(frozen=True)
class DeclareRitual(Command):
    act: int = 0


@dataclass(frozen=True)
class Swap(Command):
    card: str | None = None  # None draws the next from the deck.


@dataclass(frozen=True)
class Introduce(Command):
    """A player who joins, or the text that names a non-player character in a circle."""

    name: Prose

    @property
    def prose(self) -> tuple[TextId, ...]:
        return (self.name,) if isinstance(self.name, int) else ()


@dataclass(frozen=True)
class SetLimit(Command):
    limit: Limit


@dataclass(frozen=True)
class SetStats(Command):
    power: int
    vision: int


@dataclass(frozen=True)
class Enter(Command):
    """Goals, components or risks for the sheet."""

    entries: tuple[Prose, ...]
    why: Prose | None = None

    @property
    def prose(self) -> tuple[TextId, ...]:
        return tuple(each for each in (*self.entries, self.why) if isinstance(each, int))


@dataclass(frozen=True)
class Strike(Command):
    """Take an entry off the sheet, or a debt or condition off a Vessel."""

    what: Prose
    kind: Verb | None = None  # Which of the sheet's lists: "destroy" may be a goal and a risk.


@dataclass(frozen=True)
class Adopt(Introduce):
    """A function to take or to list as needed, or a playbook move to roll."""

    stat: Stat | None = None
    meets: Prose | None = None  # The same function, if the sheet has it already.


@dataclass(frozen=True)
class Prepare(Command):
    picks: tuple[tuple[str, Stat | None], ...]


@dataclass(frozen=True)
class Report(Command):
    """Numbers: real dice or their total (none asks the program to roll), or options chosen."""

    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Recover(Command):
    mind: bool | None = None  # None heals whichever track is worse.


@dataclass(frozen=True)
class Suffer(Command):
    """What a playbook move or the story does to a Vessel."""

    effects: Effects = field(default_factory=Effects)


@dataclass(frozen=True)
class Burden(Tell):
    is_debt: bool
