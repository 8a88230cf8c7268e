"""Moving from stage to stage: the outcome, the catastrophe, and a circle's next ritual."""

from facilitator.core.base import Name, Prose
from facilitator.core.commands import Command
from facilitator.core.events import Event, RitualDone, RitualOpened, Rolled, StageBegan
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual import dice
from facilitator.core.ritual.gates import during
from facilitator.core.ritual.moves import risk_comes_true
from facilitator.core.ritual.planning import plan_is_complete
from facilitator.core.ritual.sheet import Ritual, Roll
from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.search.rite import close_rite
from facilitator.core.state import State
from facilitator.core.terms import Outcome, Result, Stage, Stat, Verb

under_way = during(Stage.PLANNING, Stage.PREPARATION, Stage.EXECUTION, Stage.CLOSING)


def outcome_of(hits: int, rolls: int) -> Outcome:
    if 2 * hits >= rolls:
        return Outcome.SUCCESS
    return Outcome.COST if hits else Outcome.FAILURE


def npc_closing(state: State, name: Prose) -> Rolled:
    # By place, since undoing an NPC and adding them again gives their name a new id.
    thrown = dice.program_dice(state, Stage.CLOSING, f"npc/{state.sheet.npcs.index(name)}")
    bonus = state.rules.numbers.npc_bonus
    made = Roll(
        name=name,
        stage=Stage.CLOSING,
        move=OWN_FUNCTION,
        stat=Stat.POWER,
        dice=thrown,
        bonuses=(("npc", bonus),),
        result=dice.result_of(state, sum(thrown) + bonus),
    )
    return Rolled(roll=made, npc=True)


def begin_closing(state: State) -> list[Event]:
    rolls = state.sheet.rolls_in(Stage.EXECUTION)
    outcome = outcome_of(sum(roll.result is not Result.MISS for roll in rolls), len(rolls))
    npcs = (npc_closing(state, name) for name in state.sheet.npcs)
    return [StageBegan(stage=Stage.CLOSING, outcome=outcome), *npcs]


def faults(sheet: Ritual) -> int:
    """What counts towards a catastrophe."""
    closings = (*sheet.rolls_in(Stage.CLOSING), *sheet.npc_rolls)
    return sum(roll.result is Result.MISS for roll in closings) + len(sheet.untaken)


def finish(state: State) -> list[Event]:
    catastrophe = faults(state.sheet) >= state.rules.numbers.catastrophe
    done = StageBegan(stage=Stage.DONE, outcome=state.sheet.outcome, catastrophe=catastrophe)
    return [done, *[risk_comes_true(state, "catastrophe")] * catastrophe, RitualDone()]


def what_follows(state: State) -> list[Event]:
    """The steps that a ritual takes by itself, once nobody owes anything to the stage."""
    if not (sheet := state.ritual):
        return []
    if sheet.stage is Stage.PREPARATION and all(part.picks for part in sheet.parts):
        return [StageBegan(stage=Stage.EXECUTION)]
    if sheet.stage is Stage.EXECUTION and sheet.all_moved and sheet.rite:
        return begin_closing(state)
    if sheet.stage is Stage.CLOSING and sheet.all_moved:
        return close_rite(state, sheet.rite) if sheet.rite else finish(state)
    return []


def may_go_on(state: State, by: Name) -> Refusal | None:
    if refusal := under_way(state, by):
        return refusal
    if state.sheet.stage is Stage.PLANNING:
        return None if plan_is_complete(state) else Refusal.PLAN_INCOMPLETE
    ready = state.sheet.stage is Stage.EXECUTION and state.sheet.all_moved
    return None if ready else Refusal.STAGE_UNFINISHED


def go_on(state: State, _: Command) -> Decision:
    if state.sheet.stage is Stage.PLANNING:
        return [StageBegan(stage=Stage.PREPARATION)]
    return begin_closing(state)


def begin_again(state: State, _: Command) -> Decision:
    return [RitualOpened(ritual=Ritual(number=state.sheet.number + 1, npcs=state.sheet.npcs))]


LAWS: Laws = {
    Verb.NEXT: Law(may_go_on, go_on),
    Verb.AGAIN: Law(during(Stage.DONE, circle_only=True), begin_again),
}
