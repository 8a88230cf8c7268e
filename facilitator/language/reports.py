"""Events as notes, with those that would only repeat each other run together."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from facilitator.core import events as ev
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.language.reading import Note
from facilitator.language.ritual_reports import report_crowd, report_plan
from facilitator.language.search_reports import report_scene, report_table
from facilitator.language.story import Story
from facilitator.language.text import listed

# For each of these sentences, the slots that are listed together; the others must agree.
RUN_TOGETHER = {
    "ritual.affected": "name",
    "ritual.marked": "marks",
    "event.line": "what",
    "event.veil": "what",
}


def each_report(state: State, events: Iterable[ev.Event], story: Story) -> Iterator[Note]:
    for event in events:
        before, state = state, evolve(state, event)
        if isinstance(event, ev.SceneEvent):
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
            first = Note(first.key, first.slots | {slot: together})
        notes.append(first)
    return notes
