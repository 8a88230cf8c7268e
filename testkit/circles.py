"""Rituals played through the core at random."""

from collections import Counter
from random import Random

from facilitator.core.commands import Adopt, Command, Enter, Prepare, Report, SetStats
from facilitator.core.game import decide, fold
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.odds import odds
from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.start import Setup, first_state
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Mode, Outcome, Stat, Verb
from facilitator.rulebook.book import standard_rulebook
from testkit.tables import NAMES

CATASTROPHE = "catastrophe"


def after(state: State, *commands: Command) -> State:
    for command in commands:
        decision = decide(state, command)
        assert not isinstance(decision, Refusal), f"{command} was refused: {decision}"
        state = fold(state, decision)
    return state


def prepared(size: int, dice: Random) -> State:
    rules, names = standard_rulebook().rules, NAMES[:size]
    functions = [each.name for each in rules.functions if each.name != OWN_FUNCTION]
    helpful = [pick.name for pick in rules.picks if pick.bonus > 0]
    state = first_state(Setup(mode=Mode.CIRCLE, seed=dice.getrandbits(60), players=names), rules)

    def picks() -> tuple[tuple[str, Stat], ...]:
        return tuple((pick, dice.choice(list(Stat))) for pick in dice.sample(helpful, 2))

    return after(
        state,
        *(Enter(kind, names[0], (f"a {kind}",)) for kind in SHEET_LISTS),
        *(SetStats(Verb.STATS, name, *dice.sample((1, 0), 2)) for name in names),
        *(Adopt(Verb.FUNCTION, name, dice.choice(functions)) for name in names),
        Command(Verb.NEXT, names[0]),
        *(Prepare(Verb.PREPARE, name, picks()) for name in names),
    )


def all_moved(state: State, dice: Random) -> State:
    for part in state.sheet.parts:
        state = after(state, Report(Verb.ROLL, part.name))
        if (made := state.sheet.rolls[-1]).owed:
            options = range(1, len(state.rules.move(made.move, made.stage).options) + 1)
            chosen = tuple(dice.sample(options, made.owed))
            state = after(state, Report(Verb.CHOOSE, part.name, chosen))
    return state


def simulate(size: int, rituals: int) -> tuple[dict[str, float], dict[str, float]]:
    """The share of each ending, and the mean of the odds that the sheet gave before its rolls."""
    dice, seen = Random(size), Counter[str]()
    foretold: dict[str, float] = dict.fromkeys((*Outcome, CATASTROPHE), 0.0)
    for _ in range(rituals):
        state = prepared(size, dice)
        closing = after(all_moved(state, dice), Command(Verb.NEXT, NAMES[0]))
        chances = {**odds(state).outcomes, CATASTROPHE: odds(closing).catastrophe}
        state = all_moved(closing, dice)
        seen.update([str(state.sheet.outcome), *[CATASTROPHE] * bool(state.sheet.catastrophe)])
        for ending, chance in chances.items():
            foretold[ending] += chance / rituals
    return {ending: seen[ending] / rituals for ending in foretold}, foretold
