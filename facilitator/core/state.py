"""The whole state of a game. The phase is derived, so it cannot disagree with the scene."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field

from facilitator.core.base import Frozen, Name, Prose, TextId
from facilitator.core.ritual.sheet import Ritual
from facilitator.core.rules import Card, Rules
from facilitator.core.search.scene import Scene
from facilitator.core.terms import Ending, Mode, Order, Phase, Rituals, Stat, Status, Verb


class Mark(Frozen):
    """The price of a rite, and the words by which the Eyes bring it back."""

    text: str
    echo: str


class Seat(Frozen):
    name: Name
    ai: bool = False
    away: bool = False
    card: str = ""
    first_round: int = 1
    power: int = 0
    vision: int = 0

    status: Status = Status.SEEKING
    fragments: int = 0
    rites: int = 0
    divine_name: TextId | None = None
    met: tuple[TextId, ...] = ()
    costs: tuple[TextId, ...] = ()  # Stakes that were accepted.
    failures: tuple[TextId, ...] = ()  # Dangers that stood when an action failed.
    marks: tuple[Mark, ...] = ()
    deeds: tuple[TextId, ...] = ()  # The Ritual Actions that won fragments.
    prices: tuple[TextId, ...] = ()  # What its rites cost, as an Eye told it.

    harm: int = 0
    mind_harm: int = 0
    hunger: int = 0
    debts: tuple[Prose, ...] = ()
    conditions: tuple[Prose, ...] = ()
    burned_out: bool = False
    recoveries: int = 0

    @property
    def can_seek(self) -> bool:
        return not self.ai and not self.away and self.status is Status.SEEKING

    def stat(self, stat: Stat) -> int:
        return self.power if stat is Stat.POWER else self.vision


class Limit(Frozen):
    """A line or a veil in the table's words, with the tagged topics that those words cover."""

    kind: Literal["line", "veil"]
    words: str
    topics: tuple[str, ...] = ()


class State(Frozen):
    rules: Rules = Field(exclude=True, repr=False)
    mode: Mode
    seed: int
    order: Order = Order.ALTERNATING
    rituals: Rituals = Rituals.STAGED
    ending: Ending = Ending.VEILED
    seats: tuple[Seat, ...]
    limits: tuple[Limit, ...] = ()
    paused: bool = False
    passed: tuple[Name, ...] = ()
    round: int = 1
    have_sought: tuple[Name, ...] = ()
    calls_since_both: int = 0
    price_due: Name | None = None  # Whose rite has just closed, with its price still untold.
    scene: Scene = Field(default_factory=Scene)
    ritual: Ritual | None = None

    def __copy__(self) -> Self:
        """Every change starts with a copy, which must work out its own phase."""
        copy = super().__copy__()
        copy.__dict__.pop("phase", None)
        return copy

    @cached_property
    def phase(self) -> Phase:
        scene = self.scene
        if self.ritual:
            return Phase.RITUAL
        if scene.seeker is None:
            return Phase.OVER
        if scene.transcending:
            return Phase.TRANSCENDENCE
        if not scene.given(Verb.PLACE):
            return Phase.PLACE
        if scene.missing or not all(scene.given_by(eye.name) for eye in self.eyes):
            return Phase.FRAMING
        if scene.call:
            return Phase.CHOICE if scene.call.stakes else Phase.STAKES
        return Phase.PLAY

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.ai]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.away]

    @property
    def eyes(self) -> list[Seat]:
        return [seat for seat in self.present if seat.name != self.scene.seeker]

    @property
    def has_human_eye(self) -> bool:
        return any(not eye.ai for eye in self.eyes)

    @property
    def seeker(self) -> Seat:
        assert self.scene.seeker is not None, "only asked while somebody is Seeker"
        return self.seat(self.scene.seeker)

    @property
    def is_last_fragment(self) -> bool:
        """Whether one more would bring back the Seeker's name."""
        return self.seeker.fragments + 1 >= self.rules.numbers.fragments

    @property
    def card(self) -> Card:
        return self.rules.card(self.seeker.card)

    @property
    def sheet(self) -> Ritual:
        assert self.ritual, "only asked during a ritual"
        return self.ritual

    @property
    def banned_topics(self) -> set[str]:
        return {topic for limit in self.limits for topic in limit.topics}

    def seat(self, name: Name) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def is_ai(self, name: Name) -> bool:
        return any(seat.ai and seat.name == name for seat in self.seats)

    def with_seat(self, name: Name, **changes: object) -> "State":
        seats = (seat.but(**changes) if seat.name == name else seat for seat in self.seats)
        return self.but(seats=tuple(seats))

    def with_scene(self, **changes: object) -> "State":
        return self.but(scene=self.scene.but(**changes))

    def with_ritual(self, **changes: object) -> "State":
        return self.but(ritual=self.sheet.but(**changes))
