"""Coaxing a quiet player: a direct question, a smaller one, then suggestions."""

from dataclasses import replace

from facilitator.core.asks import asks
from facilitator.core.base import Name
from facilitator.core.game import DECISIONS
from facilitator.core.terms import Phase
from facilitator.language.prompts import question, smaller_question
from facilitator.language.wording import word
from facilitator.table.messages import Say, Tone
from facilitator.table.table import Table

STEPS = 3
# Free play may be quiet for this many waits before anything is said.
QUIET_PLAY = 3


def nudge(table: Table, step: int, on_phones: set[Name]) -> list[Say]:
    """The `step`th nudge of one silence, from 1. Whoever has a phone gets all three there first."""
    state, story = table.state, table.game.texts
    if state.paused or table.performer.pending:
        return []
    if state.phase is Phase.PLAY:
        seeker = state.seeker.name
        said = Say(
            word("nudge.quiet", name=seeker),
            Tone.PROMPT,
            to=seeker if seeker in on_phones else None,
        )
        return [said] if step == QUIET_PLAY else []
    owed = [ask for ask in asks(state) if not state.is_ai(ask.seat)]
    says: list[Say] = []
    for seat in dict.fromkeys(ask.seat for ask in owed):
        ask, private = next(each for each in owed if each.seat == seat), seat in on_phones
        direct = [Say(word("nudge.direct", question=question(state, story, seat)), Tone.PROMPT)]
        if not private and ask != owed[0]:
            continue  # The room hears one name at a time.
        if step == 1:
            found = direct
        elif step == 2 and (smaller := smaller_question(ask)):
            found = [Say(smaller, Tone.PROMPT)]
        elif step == STEPS and ask.verb not in DECISIONS and not table.suggestions.before(seat):
            found = table.suggestions.offer(seat)
        else:
            says += direct if private and step == STEPS + 1 and ask == owed[0] else []
            continue
        says += [replace(say, to=seat if private else None) for say in found]
    return says
