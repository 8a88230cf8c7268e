"""The shapes of the rule data in rules/."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from facilitator.core.base import Frozen, Prose
from facilitator.core.terms import Result, Stage, Stat

Wording = Annotated[str, Field(min_length=1, max_length=600)]
Amount = Annotated[int, Field(ge=-6, le=6)]

NOTHING = "nothing"
OWN_FUNCTION = "own"


class Numbers(Frozen):
    max_people: int
    max_ai_eyes: int
    fragments: int
    recent_actions: int
    remembered: int
    uncalled_nudge: int
    breathing_actions: int
    calls_per_both: int
    max_limits: int
    max_entries: int
    min_stat: int
    max_stat: int
    track: int
    picks: int
    rushed_picks: int
    strong: int
    weak: int
    circle_from: int
    circle_bonus: int
    circle_warning: int
    circle_limit: int
    npc_bonus: int
    catastrophe: int
    burnout_recoveries: int


class Act(Frozen):
    """One of a card's ritual acts, with the rite that it suggests."""

    text: Wording
    words: tuple[str, ...] = ()
    goal: Wording
    component: Wording
    risk: Wording
    why: Wording
    function: Wording


class Card(Frozen):
    name: Wording
    about: Wording
    questions: tuple[Wording, ...]
    power: int = Field(ge=-1, le=3)
    vision: int = Field(ge=-1, le=3)
    acts: tuple[Act, Act]


class Effects(Frozen):
    harm: Amount = 0
    mind_harm: Amount = 0
    hunger: Amount = 0
    others_harm: Amount = 0
    others_mind_harm: Amount = 0
    closing: Amount = 0
    others_closing: Amount = 0
    debt: str = ""
    condition: str = ""
    burnout: bool = False
    risk: bool = False
    vision: bool = False


class Consequence(Frozen):
    """Worded twice: `text` and `effects` for a Vessel, `mortal` and `mark` for a Fetish."""

    text: Wording
    mortal: Wording
    effects: Effects = Field(default_factory=Effects)
    mark: str = ""
    echo: str = ""
    topics: tuple[str, ...] = ()


class Ruling(Consequence):
    choose: int = Field(default=0, ge=0)


class Move(Frozen):
    # A price befalls whoever chooses it; a mercy befalls whoever leaves it.
    kind: Literal["price", "mercy"] = "price"
    strong: Ruling
    weak: Ruling
    miss: Ruling
    options: tuple[Consequence, ...] = ()

    def ruling(self, result: Result) -> Ruling:
        return {Result.STRONG: self.strong, Result.WEAK: self.weak, Result.MISS: self.miss}[result]

    @model_validator(mode="after")
    def _has_enough_options(self) -> Self:
        if any(self.ruling(result).choose > len(self.options) for result in Result):
            raise ValueError("a result chooses more options than the move has")
        return self


class Function(Frozen):
    name: Wording
    does: Wording
    stat: Stat
    words: tuple[str, ...] = ()
    execution: Move
    closing: Move

    def move(self, stage: Stage) -> Move:
        return self.execution if stage is Stage.EXECUTION else self.closing


class Term(Frozen):
    """An entry that the book lists for the sheet, and the words that people say for it."""

    name: Wording
    words: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()


class Pick(Term):
    bonus: int = 0
    stat: Stat | None = None  # None leaves the choice to the player.
    heals: bool = False
    debt: str = ""


class Question(Frozen):
    text: Wording
    topics: tuple[str, ...] = ()


class Reach(Frozen):
    participants: int
    text: Wording


class Rules(Frozen):
    numbers: Numbers
    cards: tuple[Card, ...]
    functions: tuple[Function, ...]
    goals: tuple[Term, ...]
    components: tuple[Term, ...]
    risks: tuple[Term, ...]
    picks: tuple[Pick, ...]
    questions: tuple[Question, ...]
    reaches: tuple[Reach, ...]

    def card(self, name: str) -> Card:
        return next(card for card in self.cards if card.name == name)

    def function(self, name: Prose) -> Function | None:
        return next((function for function in self.functions if function.name == name), None)

    def move(self, function: Prose, stage: Stage) -> Move:
        """The table's own functions and playbook moves share one plain set of results."""
        found = self.function(function) or self.function(OWN_FUNCTION)
        assert found, "the rulebook check requires the function named 'own'"
        return found.move(stage)

    def pick(self, name: str) -> Pick | None:
        return next((pick for pick in self.picks if pick.name == name), None)

    def reach(self, participants: int) -> str:
        return [reach.text for reach in self.reaches if reach.participants <= participants][-1]
