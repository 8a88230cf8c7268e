"""Coaxing a quiet player: a direct question, a smaller one, then suggestions."""

from dataclasses import replace

from facilitator.core.asks import asks
from facilitator.core.base import Name
from facilitator.core.terms import Phase, Trait
from facilitator.table.messages import Kind, Say
from facilitator.table.table import Table
from facilitator.text.catalogue import Note, entry, word

STEPS = 3
# Free play may be quiet for this many waits before anything is said.
QUIET_PLAY = 3


def nudge(table: Table, step: int, on_phones: set[Name]) -> list[Say]:
    """The `step`th nudge of one silence, from 1. Whoever has a phone gets all three there first."""
    state = table.state
    if state.paused or table.scheduler.pending or table.carer.held:
        return []
    if state.phase is Phase.PLAY:
        seeker = state.seeker.name
        to = seeker if seeker in on_phones else None
        return [Say(word("nudge.quiet", name=seeker), Kind.PROMPT, to=to)] * (step == QUIET_PLAY)
    owed = [ask for ask in asks(state) if not state.is_ai(ask.seat)]
    says: list[Say] = []
    for seat in dict.fromkeys(ask.seat for ask in owed):
        ask, private = next(each for each in owed if each.seat == seat), seat in on_phones
        direct = table.host.addresses(Note("nudge.direct"), state, seat, Kind.PROMPT)
        if not private and ask != owed[0]:
            continue  # The room hears one name at a time.
        if step == 1:
            found = direct
        elif step == 2 and ask.verb in entry("smaller"):
            found = [Say(word(f"smaller.{ask.verb}", name=seat), Kind.PROMPT)]
        elif step == STEPS and not (
            Trait.DECISION.fits(ask.verb) or table.suggestions.before(seat)
        ):
            found = table.suggestions.offer(seat)
        else:
            says += direct if private and step == STEPS + 1 and ask == owed[0] else []
            continue
        says += [replace(say, to=seat if private else None) for say in found]
    return says
