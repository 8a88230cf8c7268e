"""The third and fourth stages: a Vessel's roll, its choices and their effects."""

from facilitator.core.base import Name, chance
from facilitator.core.commands import Adopt, Report
from facilitator.core.events import Affected, Chose, Event, Marked, MoveChosen, RiskCameTrue, Rolled
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual import dice
from facilitator.core.ritual.gates import during
from facilitator.core.ritual.sheet import Entry, Part, Roll
from facilitator.core.rules import Consequence, Effects, Move
from facilitator.core.state import Mark, State
from facilitator.core.terms import Result, Stage, Verb

NO_EFFECTS = Effects()
UNFORESEEN = 1 / 6
moving = during(Stage.EXECUTION, Stage.CLOSING)


def may_roll(state: State, by: Name) -> Refusal | None:
    if refusal := moving(state, by):
        return refusal
    if not state.sheet.part(by):
        return Refusal.NO_FUNCTION
    if made := state.sheet.roll_of(by):
        return Refusal.CHOOSE_FIRST if made.owed else Refusal.ALREADY_ROLLED
    return None


def part_of(state: State, name: Name) -> Part:
    part = state.sheet.part(name)
    assert part, "the gate has checked for a function"
    return part


def use_playbook(state: State, command: Adopt) -> Decision:
    part = part_of(state, command.by).but(move=command.name)
    if command.stat and state.sheet.stage is Stage.EXECUTION:
        part = part.but(stat=command.stat)
    return [MoveChosen(part=part)]


def is_one_miss_too_many(state: State, result: Result) -> bool:
    """A circle's second miss brings a risk home, unless one has come already."""
    sheet = state.sheet
    has_missed = any(each.result is Result.MISS for each in sheet.rolls)
    return result is Result.MISS and has_missed and not (sheet.rite or sheet.struck)


def roll(state: State, command: Report) -> Decision:
    stage, part = state.sheet.stage, part_of(state, command.by)
    if command.numbers and not dice.are_possible(command.numbers):
        return Refusal.IMPOSSIBLE_DICE
    thrown = command.numbers or dice.program_dice(state, stage, part.name)
    bonuses = dice.bonuses(state, part, stage)
    result = dice.result_of(state, sum(thrown) + sum(amount for _, amount in bonuses))
    move = state.rules.move(part.move or part.function, stage)
    ruling = move.ruling(result)
    made = Roll(
        name=part.name,
        stage=stage,
        move=part.move or part.function,
        stat=part.stat_for(stage),
        dice=thrown,
        bonuses=bonuses,
        result=result,
        owed=0 if state.sheet.is_finale else ruling.choose,
    )
    if state.sheet.is_finale:
        return [Rolled(roll=made)]  # Its price falls on the story, which the Eyes tell.
    events = [Rolled(roll=made), *befall(state, part.name, ruling)]
    if ruling.choose and ruling.choose == len(move.options):
        events += take_options(state, part.name, move, tuple(range(1, ruling.choose + 1)))
    if is_one_miss_too_many(state, result) and not ruling.effects.risk:
        events.append(risk_comes_true(state, part.name))
    return events


def may_choose(state: State, by: Name) -> Refusal | None:
    if refusal := moving(state, by):
        return refusal
    made = state.sheet.roll_of(by)
    return None if made and made.owed else Refusal.NOTHING_TO_CHOOSE


def choose(state: State, command: Report) -> Decision:
    made = state.sheet.roll_of(command.by)
    assert made
    move, options = state.rules.move(made.move, made.stage), set(command.numbers)
    offered = set(range(1, len(move.options) + 1))
    if not (options <= offered and len(options) == len(command.numbers) == made.owed):
        return Refusal.WRONG_CHOICES
    return take_options(state, command.by, move, tuple(sorted(options)))


def take_options(state: State, name: Name, move: Move, chosen: tuple[int, ...]) -> list[Event]:
    events: list[Event] = [Chose(name=name, options=chosen)]
    for number, option in enumerate(move.options, 1):
        if (number in chosen) == (move.kind == "price"):
            events += befall(state, name, option)
    return events


def befall(state: State, name: Name, consequence: Consequence) -> list[Event]:
    """A Fetish has no tracks: in a rite, all that lasts is a mark on a mortal life."""
    if state.sheet.rite:
        mark = Mark(text=consequence.mark, echo=consequence.echo)
        carried = Effects(closing=consequence.effects.closing)
        marked: list[Event] = [Marked(name=name, mark=mark)] if mark.text else []
        return [*marked, Affected(name=name, effects=carried)] if carried.closing else marked
    effects = consequence.effects
    own = effects.but(others_harm=0, others_mind_harm=0, others_closing=0, risk=False)
    shared = Effects(
        harm=effects.others_harm, mind_harm=effects.others_mind_harm, closing=effects.others_closing
    )
    borne = {seat.name: own if seat.name == name else shared for seat in state.present}
    events: list[Event] = [
        Affected(name=bearer, effects=each) for bearer, each in borne.items() if each != NO_EFFECTS
    ]
    return [*events, risk_comes_true(state, name)] if effects.risk else events


def risk_comes_true(state: State, cause: str) -> RiskCameTrue:
    draw = chance(state.seed, "risk", state.sheet.number, state.sheet.stage, cause)
    listed = state.sheet.listed(Verb.RISK)
    known = {*state.banned_topics, *(each.what for each in listed), *state.sheet.struck}
    unknown = [each for each in state.rules.risks if known.isdisjoint((each.name, *each.topics))]
    if unknown and draw.random() < UNFORESEEN:
        risk = Entry(kind=Verb.RISK, what=draw.choice(unknown).name)
        return RiskCameTrue(risk=risk, unforeseen=True)
    fresh = [each for each in listed if each.what not in state.sheet.struck]
    return RiskCameTrue(risk=draw.choice(fresh or listed))


LAWS: Laws = {
    Verb.MOVE: Law(may_roll, use_playbook),
    Verb.ROLL: Law(may_roll, roll),
    Verb.CHOOSE: Law(may_choose, choose),
}
