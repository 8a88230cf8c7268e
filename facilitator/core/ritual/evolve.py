"""How a ritual's events change the state."""

from facilitator.core import events as ev
from facilitator.core.base import Name, Prose, TextId
from facilitator.core.ritual.gates import able_vessels
from facilitator.core.ritual.sheet import Entry, Part
from facilitator.core.rules import Effects
from facilitator.core.state import State
from facilitator.core.terms import Stage, Verb


def evolve_ritual(state: State, event: ev.RitualEvent) -> State:
    match event:
        case ev.RitualOpened(ritual=ritual):
            if ritual.rite:
                state = state.with_seat(state.seeker.name, rites=ritual.number)
            return state.but(ritual=ritual, passed=())
        case ev.RiteClosed():
            return state.but(ritual=None, passed=(), price_due=state.scene.seeker)
        case ev.RiskCameTrue(risk=risk):
            return state.with_ritual(struck=tuple(dict.fromkeys((*state.sheet.struck, risk.what))))
        case ev.StageBegan():
            parts = tuple(part.but(move="") for part in state.sheet.parts)
            return state.but(passed=()).with_ritual(
                stage=event.stage, outcome=event.outcome, catastrophe=event.catastrophe, parts=parts
            )
        case ev.Prepared():
            return with_part(state, event.name, picks=event.picks)
        case ev.MoveChosen(part=part):
            return with_part(state, part.name, move=part.move, stat=part.stat)
        case ev.Rolled(npc=True):
            return state.with_ritual(npc_rolls=(*state.sheet.npc_rolls, event.roll))
        case ev.Rolled():
            return state.with_ritual(rolls=(*state.sheet.rolls, event.roll)).but(passed=())
        case ev.Chose():
            made = state.sheet.roll_of(event.name)
            rolls = (
                roll.but(owed=0, chosen=event.options) if roll is made else roll
                for roll in state.sheet.rolls
            )
            return state.with_ritual(rolls=tuple(rolls))
        case _:
            return evolve_vessel(evolve_plan(state, event), event)


def evolve_plan(state: State, event: ev.RitualEvent) -> State:
    sheet = state.sheet
    match event:
        case ev.Entered():
            kept = (old for old in sheet.entries if not any(ousts(e, old) for e in event.entries))
            return state.with_ritual(entries=(*kept, *event.entries)).but(passed=())
        case ev.Dropped():

            def stays(kind: Verb, what: Prose) -> bool:
                return what != event.what or event.kind not in (None, kind)

            return state.with_ritual(
                entries=tuple(each for each in sheet.entries if stays(each.kind, each.what)),
                needed=tuple(each for each in sheet.needed if stays(Verb.NEED, each)),
                npcs=tuple(each for each in sheet.npcs if stays(Verb.NPC, each)),
            )
        case ev.FunctionTaken(part=part):
            order = [seat.name for seat in state.seats]
            parts = [*(old for old in sheet.parts if old.name != part.name), part]
            parts.sort(key=lambda each: order.index(each.name))
            return state.with_ritual(parts=tuple(parts)).but(passed=())
        case ev.FunctionNeeded():
            return state.with_ritual(needed=(*sheet.needed, event.function))
        case ev.Rushed() | ev.Unrushed():
            return state.with_ritual(rushed=isinstance(event, ev.Rushed))
        case ev.NpcJoined():
            return state.with_ritual(npcs=(*sheet.npcs, event.name))
        case _:
            return state


def evolve_vessel(state: State, event: ev.RitualEvent) -> State:
    match event:
        case ev.StatsSet():
            return state.with_seat(event.name, power=event.power, vision=event.vision)
        case ev.Affected():
            return without_the_unable(affected(state, event.name, event.effects))
        case ev.Burdened(is_debt=True):
            return burdened(state, event.name, debt=event.text)
        case ev.Burdened():
            return burdened(state, event.name, condition=event.text)
        case ev.Recovered():
            seat = state.seat(event.name)
            burned_out = seat.burned_out and not event.burnout_ends
            recoveries = seat.recoveries + 1 if burned_out else 0
            return state.with_seat(seat.name, burned_out=burned_out, recoveries=recoveries)
        case ev.Settled(name=name, what=what):
            seat = state.seat(name)
            return state.with_seat(
                name, debts=less(seat.debts, what), conditions=less(seat.conditions, what)
            )
        case ev.Marked(name=name):
            marks = dict.fromkeys((*state.seat(name).marks, event.mark))
            return state.with_seat(name, marks=tuple(marks)[-state.rules.numbers.remembered :])
        case _:
            return state


def less(entries: tuple[Prose, ...], one: Prose) -> tuple[Prose, ...]:
    at = entries.index(one) if one in entries else len(entries)
    return entries[:at] + entries[at + 1 :]


def ousts(new: Entry, old: Entry) -> bool:
    return new.kind is old.kind and (old.from_card or old.what == new.what)


def with_part(state: State, name: Name, **changes: object) -> State:
    def changed(part: Part) -> Part:
        return part.but(**changes) if part.name == name else part

    return state.with_ritual(parts=tuple(map(changed, state.sheet.parts)))


def burdened(state: State, name: Name, debt: Prose = "", condition: Prose = "") -> State:
    seat, most = state.seat(name), state.rules.numbers.max_entries
    debts = filter(None, (*seat.debts, debt))  # The same debt can be owed twice.
    conditions = filter(None, dict.fromkeys((*seat.conditions, condition)))
    return state.with_seat(name, debts=tuple(debts)[-most:], conditions=tuple(conditions)[-most:])


def affected(state: State, name: Name, effects: Effects) -> State:
    seat, numbers = state.seat(name), state.rules.numbers

    def on_track(value: int) -> int:
        return min(max(value, 0), numbers.track)

    if (part := state.sheet.part(name)) and effects.closing:
        state = with_part(state, name, closing=part.closing + effects.closing)
    return burdened(state, name, effects.debt, effects.condition).with_seat(
        name,
        harm=on_track(seat.harm + effects.harm),
        mind_harm=on_track(seat.mind_harm + effects.mind_harm),
        hunger=on_track(seat.hunger + effects.hunger),
        burned_out=seat.burned_out or effects.burnout,
    )


def without_the_unable(state: State) -> State:
    """Once planning is over, a Vessel sees the ritual through whatever befalls them."""
    if not state.ritual or state.ritual.stage is not Stage.PLANNING:
        return state
    able = {seat.name for seat in able_vessels(state)}
    return state.with_ritual(parts=tuple(p for p in state.ritual.parts if p.name in able))


def without_entries(state: State, gone: tuple[TextId, ...]) -> State:
    """What is erased from a plan is asked for again in planning; later it loses only its words."""

    def kept(entries: tuple[Prose, ...]) -> tuple[Prose, ...]:
        return tuple(each for each in entries if each not in gone)

    seats = (s.but(debts=kept(s.debts), conditions=kept(s.conditions)) for s in state.seats)
    state = state.but(seats=tuple(seats))
    if not (sheet := state.ritual):
        return state
    if sheet.stage is not Stage.PLANNING:
        parts = (part.but(move="") if part.move in gone else part for part in sheet.parts)
        return state.with_ritual(parts=tuple(parts))
    return state.with_ritual(
        entries=tuple(each for each in sheet.entries if {each.what, each.why}.isdisjoint(gone)),
        parts=tuple(part for part in sheet.parts if part.function not in gone),
        needed=kept(sheet.needed),
        npcs=kept(sheet.npcs),
    )
