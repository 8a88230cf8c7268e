"""2d6, what is added to them, and what the total means."""

from facilitator.core.base import Name, chance
from facilitator.core.ritual.gates import participants
from facilitator.core.ritual.sheet import Part
from facilitator.core.state import State
from facilitator.core.terms import Result, Stage

FACES = range(1, 7)


def program_dice(state: State, stage: Stage, name: Name) -> tuple[int, ...]:
    dice = chance(state.seed, "dice", state.sheet.number, stage, name)
    return dice.choice(FACES), dice.choice(FACES)


def are_possible(numbers: tuple[int, ...]) -> bool:
    if len(numbers) == 1:
        return 2 * FACES[0] <= numbers[0] <= 2 * FACES[-1]
    return len(numbers) == 2 and all(number in FACES for number in numbers)


def bonuses(state: State, part: Part, stage: Stage) -> tuple[tuple[str, int], ...]:
    """The stat, then whatever else is not zero, each with its label."""
    numbers, stat = state.rules.numbers, part.stat_for(stage)
    extras = {"preparation": part.prepared(stat)}
    if stage is Stage.CLOSING:
        extras["execution"] = part.closing
    elif participants(state) >= numbers.circle_from:
        extras["circle"] = numbers.circle_bonus
    own = (stat.value, state.seat(part.name).stat(stat))
    return (own, *((label, amount) for label, amount in extras.items() if amount))


def result_of(state: State, total: int) -> Result:
    if total >= state.rules.numbers.strong:
        return Result.STRONG
    return Result.WEAK if total >= state.rules.numbers.weak else Result.MISS
