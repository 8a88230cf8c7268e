"""A ritual's events as a sheet and a story."""

from collections.abc import Iterator

from facilitator.chronicle.shapes import Happened, Moment, Moved, Participant, Ritual
from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.ritual.gates import participants
from facilitator.core.rules import NOTHING
from facilitator.core.state import State
from facilitator.core.terms import Stage, Verb
from facilitator.safety.limits import crosses
from facilitator.text.catalogue import word
from facilitator.text.story import Story, label, labels, prose
from facilitator.text.words import listed
from facilitator.wording.ritual_reports import reckoning, result_words, worded
from facilitator.wording.sheets import entry_text


def called(state: State, name: Name) -> str:
    return state.card.name if state.sheet.rite else name


def stage_beats(event: ev.StageBegan, state: State) -> Iterator[Moment]:
    if state.sheet.rite:
        return  # A rite is too short for headings, and its fragment tells the outcome.
    if event.stage is Stage.DONE:
        yield happened("catastrophe" if event.catastrophe else "held")
        return
    if event.outcome:
        yield happened(event.outcome)
    yield Happened(kind="stage", text=event.stage.title())


def ritual_beats(event: ev.RitualEvent, state: State, story: Story) -> Iterator[Moment]:
    """`state` is the one before the event."""
    match event:
        case ev.StageBegan():
            yield from stage_beats(event, state)
        case ev.Prepared() if not state.sheet.rite:
            picks = [pick.name for pick in event.picks]
            kind = "unprepared" if picks == [NOTHING] else "prepared"
            yield happened(kind, name=event.name, picks=listed(picks))
        case ev.Rolled(roll=roll):
            yield Moved(
                by=called(state, label(story, roll.name)),
                stage=roll.stage,
                move="helping" if event.npc else label(story, roll.move),
                stat=roll.stat,
                dice=list(roll.dice),
                total=roll.total,
                result=roll.result,
                text="" if event.npc else result_words(state, roll),
            )
        case ev.RiskCameTrue() if risk := entry_text(story, event.risk, erased=""):
            yield happened("risk", risk=risk)
        case ev.RitualDone():
            yield Happened(kind="reckoning", text=" ".join(reckoning(state, story)))
        case ev.Marked(mark=mark) if not crosses(mark.text, state.limits):
            yield happened("mark", mark=mark.text)
        case ev.Recovered(scene=True) if state.sheet.stage is not Stage.PREPARATION:
            yield happened("recovery", name=event.name)
        case ev.Settled() if what := prose(story, event.what):
            yield happened("settled", name=event.name, what=what)


def add_choices(event: ev.Chose, state: State, beats: list[Moment]) -> None:
    """Choices are told with their roll, whoever has spoken in between."""
    name = called(state, event.name)
    moved = next(each for each in reversed(beats) if isinstance(each, Moved) and each.by == name)
    made = state.sheet.roll_of(event.name)
    assert made
    move = state.rules.move(made.move, made.stage)
    chosen = moved.prices_paid if move.kind == "price" else moved.mercies_kept
    chosen.extend(dict.fromkeys(worded(state, move.options[n - 1]) for n in event.options))


def sheet_of(state: State, story: Story, beats: list[Moment]) -> Ritual:
    sheet = state.sheet
    rolls = {(r.name, r.stage): f"{r.total}, {r.result}" for r in (*sheet.rolls, *sheet.npc_rolls)}

    def entries(kind: Verb) -> list[str]:
        return list(
            filter(None, (entry_text(story, each, erased="") for each in sheet.listed(kind)))
        )

    vessels = (
        Participant(
            name=called(state, part.name),
            function=label(story, part.function),
            preparation=[pick.name for pick in part.picks],
            execution=rolls.get((part.name, Stage.EXECUTION)),
            closing=rolls.get((part.name, Stage.CLOSING)),
        )
        for part in sheet.parts
    )
    npcs = (
        Participant(
            name=label(story, name),
            function=None,
            npc=True,
            closing=rolls.get((name, Stage.CLOSING)),
        )
        for name in sheet.npcs
    )
    return Ritual(
        number=sheet.number,
        stage=sheet.stage,
        goals=entries(Verb.GOAL),
        components=entries(Verb.COMPONENT),
        risks=entries(Verb.RISK),
        reach=state.rules.reach(participants(state)),
        rushed=sheet.rushed,
        untaken=labels(story, sheet.untaken),
        participants=[*vessels, *npcs],
        outcome=sheet.outcome,
        catastrophe=sheet.catastrophe,
        finale=sheet.is_finale,
        beats=beats,
    )


def happened(kind: str, **slots: object) -> Happened:
    return Happened(kind=kind, text=word(f"chronicle.{kind}", **slots))
