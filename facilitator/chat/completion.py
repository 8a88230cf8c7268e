"""Completion of names, plain phrases and slash commands, from what is legal now."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from facilitator.table.room import Room
from facilitator.text.names import find_name
from facilitator.text.words import fold


class TableCompleter(Completer):
    def __init__(self, room: Room, speaker: Callable[[], str]) -> None:
        self._room, self._speaker = room, speaker

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        if not (view := self._room.view):
            return
        names = view.names
        prefix, colon, rest = document.text_before_cursor.partition(":")
        named = find_name(prefix, names) if colon else None
        typed = rest.lstrip() if named else document.text_before_cursor
        seat = named or self._speaker()
        if typed.startswith("/"):
            options = view.seat(seat).commands
        elif complete_event.completion_requested:
            options = {each.words.partition("...")[0]: "" for each in view.seat(seat).phrases}
            options |= {} if named else {f"{name}: ": "" for name in names}
        else:
            return
        for text, usage in options.items():
            if text and fold(text).startswith(fold(typed)):
                yield Completion(text, -len(typed), display_meta=usage)
