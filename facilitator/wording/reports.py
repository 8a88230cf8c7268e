"""Events as notes, with those that would only repeat each other run together."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from facilitator.core import events as ev
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.text.catalogue import Note, entry
from facilitator.text.story import Story
from facilitator.text.words import listed
from facilitator.wording.ritual_reports import report_crowd, report_plan
from facilitator.wording.search_reports import report_scene, report_table

SECTIONS = ("call", "outcome", "event")
# For each of these sentences, the slots that are listed together; the others must agree.
RUN_TOGETHER = {
    "outcome.affected": "name",
    "outcome.marked": "marks",
    "event.line": "what",
    "event.veil": "what",
}


def each_report(state: State, events: Iterable[ev.Event], story: Story) -> Iterator[Note]:
    for event in events:
        before, state = state, evolve(state, event)
        name = type(event).__name__
        if section := next((each for each in SECTIONS if name in entry(each)), None):
            yield Note(f"{section}.{name}", dict(event))
        elif isinstance(event, ev.SceneEvent):
            yield from report_scene(event, before, state, story)
        elif isinstance(event, ev.RitualEvent):
            yield from report_plan(event, before, state, story)
        else:
            yield from report_table(event)
        if isinstance(event, ev.Joined):
            yield from report_crowd(state)


def report(state: State, events: Iterable[ev.Event], story: Story) -> list[Note]:
    """`state` is the one before the events."""

    def likeness(note: Note) -> object:
        if note.key not in RUN_TOGETHER:
            return object()
        return note.key, [
            value for slot, value in note.slots.items() if slot != RUN_TOGETHER[note.key]
        ]

    notes = []
    for _, alike in groupby(each_report(state, events, story), likeness):
        first, *more = alike
        if slot := RUN_TOGETHER.get(first.key):
            together = listed(str(note.slots[slot]) for note in (first, *more))
            first = Note(first.key, {**first.slots, slot: together})
        notes.append(first)
    return notes
