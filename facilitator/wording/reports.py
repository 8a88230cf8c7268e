"""Events as notes, with those that would only repeat each other run together."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.text.catalogue import Note, entry, word
from facilitator.text.story import Story
from facilitator.text.words import listed
from facilitator.wording.ritual_reports import report_plan
from facilitator.wording.search_reports import report_scene

SECTIONS = ("call", "outcome", "event")
# For each of these sentences, the slots that are listed together; the others must agree.
RUN_TOGETHER = {
    "outcome.affected": "name",
    "outcome.marked": "marks",
    "event.line": "what",
    "event.veil": "what",
}


def each_report(state: State, events: Iterable[ev.Event], story: Story) -> Iterator[Note]:
    """Every sentence has its event's fields as slots."""
    for event in events:
        before, state, name = state, evolve(state, event), type(event).__name__
        report_of = report_plan if isinstance(event, ev.RitualEvent | ev.Joined) else report_scene
        found = [Note(f"{section}.{name}") for section in SECTIONS if name in entry(section)]
        found += report_of(event, before, state, story)
        yield from (Note(each.key, {**dict(event), **each.slots}) for each in found)


def report(state: State, events: Iterable[ev.Event], story: Story) -> list[Note]:
    """`state` is the one before the events."""

    def likeness(note: Note) -> object:
        if note.key not in RUN_TOGETHER:
            return object()
        return note.key, word(note.key, **{**note.slots, RUN_TOGETHER[note.key]: ""})

    notes = []
    for _, alike in groupby(each_report(state, events, story), likeness):
        first, *more = alike
        if slot := RUN_TOGETHER.get(first.key):
            together = listed(str(note.slots[slot]) for note in (first, *more))
            first = Note(first.key, {**first.slots, slot: together})
        notes.append(first)
    return notes


def taken_back(by: Name | None, events: Sequence[ev.Event]) -> str:
    """Whose move it was and of what kind, and none of its words."""
    kinds = entry("undone.kinds")
    # A line is known by its most telling event, and the catalogue lists those first.
    happened = {type(event).__name__: event for event in reversed(events)}
    name = next((name for name in kinds if name in happened), None)
    what = kinds[name] if name else word("undone.other")
    match happened.get(name or ""):
        case ev.Joined(seat=seat):
            by = seat.name
        case ev.PresenceChanged(name=who):
            by = who
    return word("undone.whose", name=by, what=what) if by else word("undone.the", what=what)
