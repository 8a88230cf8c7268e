"""The odds of a ritual, from the sheet as it stands.

They are exact but for what moves not yet made will add to the closing rolls, or take from them.
"""

from itertools import product
from typing import NamedTuple

from facilitator.core.ritual import dice
from facilitator.core.ritual.sheet import Part
from facilitator.core.ritual.stages import faults, outcome_of
from facilitator.core.state import State
from facilitator.core.terms import Outcome, Result, Stage

THROWS = [sum(thrown) for thrown in product(dice.FACES, repeat=2)]


class Odds(NamedTuple):
    outcomes: dict[Outcome, float]
    catastrophe: float


def hit_chance(state: State, bonus: int) -> float:
    least = state.rules.numbers.weak - bonus
    return sum(throw >= least for throw in THROWS) / len(THROWS)


def chance_in(state: State, part: Part, stage: Stage) -> float:
    return hit_chance(state, sum(amount for _, amount in dice.bonuses(state, part, stage)))


def count_chances(chances: list[float]) -> list[float]:
    """The chance that exactly 0, 1, 2... of these independent things happen."""
    counts = [1.0]
    for chance in chances:
        pairs = zip([*counts, 0.0], [0.0, *counts], strict=True)
        counts = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
    return counts


def odds(state: State) -> Odds:
    sheet = state.sheet

    def to_roll(stage: Stage) -> list[float]:
        rolled = {roll.name for roll in sheet.rolls_in(stage)}
        return [chance_in(state, part, stage) for part in sheet.parts if part.name not in rolled]

    hits = sum(roll.result is not Result.MISS for roll in sheet.rolls_in(Stage.EXECUTION))
    outcomes = dict.fromkeys(Outcome, 0.0)
    for more, chance in enumerate(count_chances(to_roll(Stage.EXECUTION))):
        outcomes[outcome_of(hits + more, len(sheet.parts))] += chance
    npcs_left = len(sheet.npcs) - len(sheet.npc_rolls)
    closings = to_roll(Stage.CLOSING) + npcs_left * [
        hit_chance(state, state.rules.numbers.npc_bonus)
    ]
    misses = count_chances([1 - chance for chance in closings])
    return Odds(outcomes, sum(misses[max(state.rules.numbers.catastrophe - faults(sheet), 0) :]))
