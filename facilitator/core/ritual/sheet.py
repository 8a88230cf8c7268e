"""The ritual sheet: the plan, and each Vessel's part in it."""

from facilitator.core.base import Frozen, Name, Prose
from facilitator.core.terms import Outcome, Result, Stage, Stat, Verb


class Entry(Frozen):
    kind: Verb  # goal, component or risk
    what: Prose
    why: Prose | None = None
    from_card: bool = False  # Or from the oracle: a player's own entry replaces it.


class Picked(Frozen):
    name: str
    stat: Stat | None = None
    bonus: int = 0


class Part(Frozen):
    name: Name
    function: Prose
    stat: Stat  # For execution; closing takes the other.
    picks: tuple[Picked, ...] = ()
    move: Prose = ""  # A playbook move that stands in for the function's in this stage.
    closing: int = 0
    meets: Prose | None = None  # The same function, as the sheet already had it.

    def stat_for(self, stage: Stage) -> Stat:
        return self.stat.other if stage is Stage.CLOSING else self.stat

    def prepared(self, stat: Stat) -> int:
        return sum(pick.bonus for pick in self.picks if pick.stat is stat)


class Roll(Frozen):
    name: Prose  # A player, or the text that names an NPC.
    stage: Stage
    move: Prose
    stat: Stat
    dice: tuple[int, ...]  # Two dice, or one number when only their total was reported.
    bonuses: tuple[tuple[str, int], ...]
    result: Result
    owed: int = 0  # How many options are still to be chosen.
    chosen: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(amount for _, amount in self.bonuses)


class Rite(Frozen):
    """What makes a ritual the Seeker's rite inside the Search."""

    act: int
    lethal: bool = False
    is_finale: bool = False  # The name is won already, and the dice decide only the price.


class Ritual(Frozen):
    number: int = 1
    stage: Stage = Stage.PLANNING
    entries: tuple[Entry, ...] = ()
    needed: tuple[Prose, ...] = ()
    rushed: bool = False
    npcs: tuple[Prose, ...] = ()
    parts: tuple[Part, ...] = ()
    rolls: tuple[Roll, ...] = ()
    npc_rolls: tuple[Roll, ...] = ()
    outcome: Outcome | None = None
    catastrophe: bool | None = None
    rite: Rite | None = None
    struck: tuple[Prose, ...] = ()  # The risks that have come true.

    @property
    def is_finale(self) -> bool:
        return bool(self.rite and self.rite.is_finale)

    def listed(self, kind: Verb) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind is kind]

    def part(self, name: Name) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)

    def rolls_in(self, stage: Stage) -> list[Roll]:
        return [roll for roll in self.rolls if roll.stage is stage]

    def roll_of(self, name: Name) -> Roll | None:
        """This Vessel's roll in the current stage."""
        return next((roll for roll in self.rolls_in(self.stage) if roll.name == name), None)

    @property
    def untaken(self) -> list[Prose]:
        taken = {each for part in self.parts for each in (part.function, part.meets)}
        return [function for function in self.needed if function not in taken]

    @property
    def all_moved(self) -> bool:
        rolls = self.rolls_in(self.stage)
        return len(rolls) == len(self.parts) and not any(roll.owed for roll in rolls)
