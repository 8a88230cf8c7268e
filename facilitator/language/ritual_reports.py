"""What happened in a ritual, as notes for the facilitator to say."""

from collections.abc import Iterator

from facilitator.core import events as ev
from facilitator.core.base import chance
from facilitator.core.ritual.gates import is_able, participants
from facilitator.core.rules import OWN_FUNCTION, Consequence
from facilitator.core.search.seats import next_scene
from facilitator.core.state import State
from facilitator.core.terms import Stage, Verb
from facilitator.language.care import crosses
from facilitator.language.reading import Note
from facilitator.language.sheets import effects_text, entry_text, list_text, pick_text, sum_text
from facilitator.language.story import Story, prose
from facilitator.language.text import listed
from facilitator.language.wording import signed, word

TRACKS = ("harm", "mind_harm", "hunger")


def say(key: str, **slots: object) -> Note:
    return Note(f"ritual.{key}", slots)


def worded(state: State, consequence: Consequence) -> str:
    """Behind a line or veil a result keeps its effects and loses its description."""
    text = consequence.mortal if state.sheet.rite else consequence.text
    return word("ritual.veiled") if crosses(text, state.limits, consequence.topics) else text


def report_plan(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.RitualOpened(ritual=ritual) if not ritual.rite:
            yield say("again", number=ritual.number)
            if unable := [seat.name for seat in after.present if not is_able(after, seat)]:
                yield say("unable", names=listed(unable))
        case ev.StatsSet():
            yield say(
                "stats", name=event.name, power=signed(event.power), vision=signed(event.vision)
            )
        case ev.Entered(entries=(first, *_)) if not after.sheet.rite:
            yield say(
                "entered", kind=first.kind.title(), entries=list_text(after, story, first.kind)
            )
            if first.kind is Verb.RISK and first.why is None:
                yield say("why")
        case ev.Dropped():
            yield say("dropped", what=prose(story, event.what))
        case ev.FunctionTaken(part=part) if not after.sheet.rite:
            known = after.rules.function(part.function) or after.rules.function(OWN_FUNCTION)
            stats = {"stat": part.stat.title(), "other": part.stat.other.title()}
            yield say(
                "function",
                name=part.name,
                function=part.function,
                does=known and known.does,
                **stats,
            )
        case ev.FunctionNeeded():
            yield say("needed", function=event.function)
        case ev.Rushed():
            yield say("rushed")
        case ev.NpcJoined():
            yield say("npc", name=event.name)
            yield from report_crowd(after)
        case ev.StageBegan():
            yield from report_stage(event, after, story)
        case _:
            yield from report_move(event, before, after, story)


def report_crowd(state: State) -> Iterator[Note]:
    if state.ritual and participants(state) > state.rules.numbers.circle_warning:
        yield say("crowded", warning=state.rules.numbers.circle_warning)


def report_stage(event: ev.StageBegan, state: State, story: Story) -> Iterator[Note]:
    if state.sheet.rite:
        if event.stage is Stage.CLOSING:
            yield say(f"rite_{event.outcome}")
    elif event.stage is Stage.DONE:
        yield say("catastrophe" if event.catastrophe else "done")
    else:
        if event.outcome:
            yield say(event.outcome, goal=list_text(state, story, Verb.GOAL))
        count = participants(state)
        yield say(event.stage, participants=count, reach=state.rules.reach(count))


def report_move(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.Prepared():
            yield say("prepared", name=event.name, picks=listed(map(pick_text, event.picks)))
            asked = [
                q.text for q in after.rules.questions if not crosses(q.text, after.limits, q.topics)
            ]
            if asked and not after.sheet.rite:
                chance(after.seed, after.sheet.number).shuffle(asked)
                turn = sum(bool(part.picks) for part in before.sheet.parts)
                described = [each.speaker for each in story.recent(1)] == [event.name]
                yield say(
                    "question" if described else "describe",
                    name=event.name,
                    question=asked[turn % len(asked)],
                )
        case ev.MoveChosen(part=part):
            yield say("playbook", name=part.name, move=part.move)
        case ev.Rolled(roll=roll):
            result = word(f"ritual.{roll.result}")
            yield say(
                "npc_rolled" if event.npc else "rolled",
                name=roll.name,
                sum=sum_text(roll),
                total=roll.total,
                result=result,
            )
            if not event.npc:
                ruling = after.rules.move(roll.move, roll.stage).ruling(roll.result)
                yield say("told", words=worded(after, ruling))
        case ev.Chose() if made := after.sheet.roll_of(event.name):
            move = after.rules.move(made.move, made.stage)
            texts = (worded(after, move.options[number - 1]) for number in event.options)
            yield say(f"took_{move.kind}", name=event.name, options=" ".join(texts))
        case ev.Affected():
            was, now = before.seat(event.name), after.seat(event.name)
            felt = {track: getattr(now, track) - getattr(was, track) for track in TRACKS}
            if after.sheet.stage is Stage.CLOSING and after.sheet.roll_of(event.name):
                felt["closing"] = 0
            if effects := effects_text(event.effects.but(**felt)):
                yield say("affected", name=event.name, effects=effects)
        case ev.Recovered():
            if event.scene:
                yield say("recovered", name=event.name)
            if event.burnout_ends:
                yield say("rekindled", name=event.name)
        case ev.Settled():
            yield say("settled", name=event.name, what=event.what)
        case ev.Marked() if not crosses(event.mark.text, after.limits):
            yield say("marked", name=event.name, marks=event.mark.text)
        case ev.RiskCameTrue():
            yield say("risk", risk=entry_text(story, event.risk))
        case ev.RiteClosed():
            # Whatever the next Seeker says will be taken as their place.
            free = (e for e in before.eyes if not e.ai and e.name != next_scene(before).seeker)
            if eye := next(free, None):
                yield say("price", name=eye.name)
