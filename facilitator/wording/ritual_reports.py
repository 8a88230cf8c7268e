"""What happened in a ritual, as notes for the facilitator to say."""

from collections.abc import Iterator

from facilitator.core import events as ev
from facilitator.core.ritual.gates import is_able, participants
from facilitator.core.ritual.sheet import Roll
from facilitator.core.rules import OWN_FUNCTION, Consequence, Effects
from facilitator.core.state import State
from facilitator.core.terms import Result, Stage, Verb
from facilitator.safety.limits import crosses
from facilitator.text.catalogue import Note, note, word
from facilitator.text.story import ERASED, Story, label, prose, said_back
from facilitator.text.words import listed, signed
from facilitator.wording.sheets import effects_text, entry_text, list_text, pick_text, sum_text

TRACKS = ("harm", "mind_harm", "hunger")


def worded(state: State, consequence: Consequence) -> str:
    """Behind a line or veil a result keeps its effects and loses its description."""
    text = consequence.mortal if state.sheet.rite else consequence.text
    return word("ritual.veiled") if crosses(text, state.limits, consequence.topics) else text


def result_words(state: State, roll: Roll) -> str:
    if state.sheet.is_finale:
        return word(f"finale.{roll.stage}_{roll.result}")
    return worded(state, state.rules.move(roll.move, roll.stage).ruling(roll.result))


def reckoning(state: State, story: Story) -> Iterator[str]:
    """What became of each goal and each risk."""
    sheet = state.sheet
    for goal in (each for each in sheet.listed(Verb.GOAL) if prose(story, each.what)):
        yield word(f"reckoning.{sheet.outcome}", what=said_back(story, goal.what))
    foreseen = [each.what for each in sheet.listed(Verb.RISK)]
    has_missed = any(each.result is Result.MISS for each in sheet.rolls)
    for risk in (each for each in dict.fromkeys([*foreseen, *sheet.struck]) if prose(story, each)):
        escaped = "grazed" if has_missed and not sheet.struck else "avoided"
        fate = (
            "unforeseen" if risk not in foreseen else "struck" if risk in sheet.struck else escaped
        )
        yield word(f"reckoning.{fate}", what=said_back(story, risk))


def report_plan(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.RitualOpened(ritual=ritual) if not ritual.rite:
            yield note("outcome.again", number=ritual.number)
            if unable := [seat.name for seat in after.present if not is_able(after, seat)]:
                yield note("ritual.unable", names=listed(unable))
        case ev.RitualOpened(ritual=ritual) if ritual.is_finale:
            yield note("outcome.finale")
        case ev.RitualDone():
            yield note("outcome.told", words=" ".join(reckoning(after, story)))
        case ev.StatsSet():
            yield note("ritual.stats", power=signed(event.power), vision=signed(event.vision))
        case ev.Entered(entries=(first, *_)) if not after.sheet.rite:
            entries = list_text(after, story, first.kind)
            yield note("ritual.entered", kind=first.kind.title(), entries=entries)
            if first.kind is Verb.RISK and first.why is None:
                yield note("ritual.why")
        case ev.Dropped():
            yield note("ritual.dropped", what=prose(story, event.what))
        case ev.FunctionTaken(part=part) if not after.sheet.rite:
            known = after.rules.function(part.function) or after.rules.function(OWN_FUNCTION)
            stats = {"stat": part.stat.title(), "other": part.stat.other.title()}
            yield note(
                "ritual.function",
                does=known and known.does,
                what=label(story, part.function),
                **stats,
            )
        case ev.FunctionNeeded():
            yield note("ritual.needed", what=label(story, event.function))
        case ev.NpcJoined():
            yield note("ritual.npc", what=label(story, event.name))
            yield from report_crowd(after)
        case ev.Joined():
            yield from report_crowd(after)
        case ev.StageBegan():
            yield from report_stage(event, after, story)
        case _:
            yield from report_move(event, before, after, story)


def report_crowd(state: State) -> Iterator[Note]:
    if state.ritual and participants(state) > state.rules.numbers.circle_warning:
        yield note("ritual.crowded", warning=state.rules.numbers.circle_warning)


def report_stage(event: ev.StageBegan, state: State, story: Story) -> Iterator[Note]:
    if state.sheet.rite:
        if event.stage is Stage.CLOSING and not state.sheet.is_finale:
            yield note(f"outcome.rite_{event.outcome}")
    elif event.stage is Stage.DONE:
        yield note("outcome.catastrophe" if event.catastrophe else "outcome.done")
    else:
        if event.outcome:
            yield note(f"outcome.{event.outcome}", goal=list_text(state, story, Verb.GOAL))
        count = participants(state)
        yield note(f"outcome.{event.stage}", participants=count, reach=state.rules.reach(count))


def report_first_miss(roll: Roll, state: State, story: Story) -> Iterator[Note]:
    sheet, effects = state.sheet, state.rules.move(roll.move, roll.stage).miss.effects
    is_first = roll.result is Result.MISS and all(r.result is not Result.MISS for r in sheet.rolls)
    if is_first and not (sheet.rite or sheet.struck or effects.risk):
        risks = (said_back(story, each.what) for each in sheet.listed(Verb.RISK))
        yield note("outcome.risk_nears", risks="; ".join(filter(None, risks)) or ERASED)


def report_move(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.Prepared():
            yield note(
                "outcome.prepared", name=event.name, picks=listed(map(pick_text, event.picks))
            )
        case ev.Rolled(roll=roll):
            key = "roll.npc_rolled" if event.npc else "roll.rolled"
            result = word(f"ritual.{roll.result}")
            yield note(key, name=label(story, roll.name), sum=sum_text(roll), result=result)
            if not event.npc:
                yield note("outcome.told", words=result_words(after, roll))
                yield from report_first_miss(roll, before, story)
        case ev.Chose() if made := after.sheet.roll_of(event.name):
            move = after.rules.move(made.move, made.stage)
            texts = (worded(after, move.options[number - 1]) for number in event.options)
            yield note(f"outcome.took_{move.kind}", name=event.name, options=" ".join(texts))
        case ev.Affected():
            was, now = before.seat(event.name), after.seat(event.name)
            felt = {track: getattr(now, track) - getattr(was, track) for track in TRACKS}
            if after.sheet.stage is Stage.CLOSING and after.sheet.roll_of(event.name):
                felt["closing"] = 0
            if effects := effects_text(event.effects.but(**felt)):
                yield note("outcome.affected", name=event.name, effects=effects)
        case ev.Burdened() if what := prose(story, event.text):
            borne = Effects(debt=what) if event.is_debt else Effects(condition=what)
            yield note("outcome.affected", name=event.name, effects=effects_text(borne))
        case ev.Settled() if what := prose(story, event.what):
            yield note("outcome.settled", name=event.name, what=what)
        case ev.MoveChosen(part=part):
            yield note("ritual.move", name=part.name, what=label(story, part.move))
        case ev.Recovered():
            if event.scene:
                yield note("outcome.recovered", name=event.name)
            if event.burnout_ends:
                yield note("outcome.rekindled", name=event.name)
        case ev.Marked() if not crosses(event.mark.text, after.limits):
            yield note("outcome.marked", name=event.name, marks=event.mark.text)
        case ev.RiskCameTrue():
            key = "outcome.unforeseen" if event.unforeseen else "outcome.risk"
            yield note(key, risk=entry_text(story, event.risk))
