"""The core's three answers: what is legal, what a command decides, what an event changes."""

from collections.abc import Iterable
from functools import reduce

from facilitator.core import care
from facilitator.core import events as ev
from facilitator.core.asks import asked_of
from facilitator.core.base import ORACLE, Name
from facilitator.core.commands import Command
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.ritual import moves, planning, preparation, scars, stages
from facilitator.core.ritual.evolve import evolve_ritual, without_entries, without_the_unable
from facilitator.core.search import calls, endings, framing, seats, stakes, telling
from facilitator.core.search.evolve import evolve_scene, without_texts
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Mode, Phase, Trait, Verb


def may_pass(state: State, by: Name) -> Refusal | None:
    asked = asked_of(state, by)
    return Refusal.NOT_ASKED if not asked or Trait.DECISION.fits(asked) else None


def take_pass(_: State, command: Command) -> Decision:
    return [ev.Passed(by=command.by)]


LAWS: Laws = {
    Verb.PASS: Law(may_pass, take_pass),
    **(framing.LAWS | calls.LAWS | stakes.LAWS | endings.LAWS),
    **(seats.LAWS | telling.LAWS | care.LAWS),
    **(planning.LAWS | preparation.LAWS | moves.LAWS | stages.LAWS | scars.LAWS),
}


def obstacle(state: State, by: Name, verb: Verb) -> Refusal | None:
    """Why this seat may not use this verb now, whatever it would say with it."""
    if Trait.CARE.fits(verb):
        return LAWS[verb].gate(state, by)
    if state.paused:
        return Refusal.PAUSED
    if state.phase is Phase.OVER and not Trait.AFTER_THE_END.fits(verb):
        return Refusal.GAME_OVER
    if by == ORACLE and verb in (Verb.NARRATE, *SHEET_LISTS):
        return LAWS[verb].gate(state, by)
    seat = next((seat for seat in state.seats if seat.name == by), None)
    if not seat:
        return Refusal.UNKNOWN_SEAT
    if seat.away and verb is not Verb.RETURN:
        return Refusal.SITTING_OUT
    if (state.mode is Mode.CIRCLE and Trait.SEARCH.fits(verb)) or (
        seat.ai and Trait.HUMAN.fits(verb)
    ):
        return Refusal.NOT_NOW
    return LAWS[verb].gate(state, by)


def legal(state: State, seat: Name) -> list[Verb]:
    return [verb for verb in Verb if obstacle(state, seat, verb) is None]


def decide(state: State, command: Command) -> Decision:
    if refusal := obstacle(state, command.by, command.verb):
        return refusal
    decision = LAWS[command.verb].rule(state, command)
    if isinstance(decision, Refusal) or not state.ritual or Trait.CARE.fits(command.verb):
        return decision
    return decision + stages.what_follows(fold(state, decision))


def evolve(state: State, event: ev.Event) -> State:
    match event:
        case ev.SceneEvent():
            return evolve_scene(state, event)
        case ev.RitualEvent():
            return evolve_ritual(state, event)
        case ev.Joined():
            return state.but(seats=(*state.people, event.seat, *state.seats[len(state.people) :]))
        case ev.CardSwapped():
            card = state.rules.card(event.card)
            return state.with_seat(event.name, card=card.name, power=card.power, vision=card.vision)
        case ev.PresenceChanged():
            return without_the_unable(state.with_seat(event.name, away=event.away))
        case ev.Passed():
            return state.but(passed=tuple(dict.fromkeys((*state.passed, event.by))))
        case ev.Amended():
            return state
        case ev.Paused():
            return state.but(paused=event.paused)
        case ev.LimitSet():
            others = (limit for limit in state.limits if limit.words != event.limit.words)
            return state.but(limits=(*others, event.limit))
        case ev.Erased():
            return without_entries(without_texts(state, event.texts), event.texts)
        case _:
            raise TypeError(f"no rule evolves {type(event).__name__}")


def fold(state: State, events: Iterable[ev.Event]) -> State:
    return reduce(evolve, events, state)
