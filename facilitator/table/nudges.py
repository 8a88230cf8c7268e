"""Coaxing a quiet player: a direct question, a smaller one, then suggestions."""

from dataclasses import replace

from facilitator.core.asks import Ask, asks
from facilitator.core.base import Name
from facilitator.core.terms import Phase, Trait
from facilitator.table.messages import Kind, Line, Say
from facilitator.table.table import Table
from facilitator.text.catalogue import Note, entry, word
from facilitator.text.words import capitalised

STEPS = 3
QUIET_PLAY = 3  # Free play may be quiet for this many waits before anything is said.
STAND_IN = STEPS + 2  # After this many, an idea is taken for a silent Eye.


def owed_by_people(table: Table) -> list[Ask]:
    """One for each seat, in the order asked."""
    owed = (ask for ask in asks(table.state) if not table.state.is_ai(ask.seat))
    first: dict[Name, Ask] = {}
    for ask in owed:
        first.setdefault(ask.seat, ask)
    return list(first.values())


def stand_in(table: Table, step: int) -> Line | None:
    """An element is never skipped, and one silent Eye should not stop the scene."""
    if table.state.phase is not Phase.FRAMING or step != STAND_IN:
        return None
    offered = (ask.seat for ask in owed_by_people(table) if table.suggestions.before(ask.seat))
    return next((Line("/use 1", seat) for seat in offered), None)


def coaxing(table: Table, ask: Ask, step: int) -> list[Say]:
    if step == 1:
        return table.host.addresses(Note("nudge.direct"), table.state, ask.seat, Kind.PROMPT)
    if step == 2 and ask.verb in entry("smaller"):
        return [Say(word(f"smaller.{ask.verb}", name=ask.seat), Kind.PROMPT)]
    has_ideas = Trait.DECISION.fits(ask.verb) or table.suggestions.before(ask.seat)
    return table.suggestions.offer(ask.seat) if step == STEPS and not has_ideas else []


def to_the_room(say: Say, name: Name) -> Say:
    """The same words, without the name."""
    text = say.text.replace(f", {name}", "", 1)
    before, named, after = text.partition(f"{name}, ")
    return replace(say, text=before + capitalised(after) if named else text)


class Coaxer:
    """The room never hears the same name in two nudges running."""

    def __init__(self) -> None:
        self._named: Name | None = None

    def _aloud(self, says: list[Say], name: Name) -> list[Say]:
        if not says:
            return []
        is_again, self._named = name == self._named, name
        return [
            to_the_room(say, name) if is_again and say.kind is not Kind.LIST else say
            for say in says
        ]

    def nudge(self, table: Table, step: int, on_phones: set[Name]) -> list[Say]:
        """The `step`th of one silence, from 1. Whoever has a phone gets all three there first."""
        if table.state.phase is Phase.PLAY:
            name = table.state.seeker.name
            says = [Say(word("nudge.quiet", name=name), Kind.PROMPT)] * (step == QUIET_PLAY)
            return (
                [replace(say, to=name) for say in says]
                if name in on_phones
                else self._aloud(says, name)
            )
        says = []
        for at, ask in enumerate(owed_by_people(table)):
            if ask.seat in on_phones and step <= STEPS:
                says += [replace(say, to=ask.seat) for say in coaxing(table, ask, step)]
            elif not at:  # The room hears one name at a time.
                aloud = coaxing(table, ask, step - STEPS * (ask.seat in on_phones))
                says += self._aloud(aloud if step <= STEPS + 1 else [], ask.seat)
        return says
