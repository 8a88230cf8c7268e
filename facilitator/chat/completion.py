"""Completion of names, plain phrases and slash commands, from what is legal now."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from facilitator.core.base import Name
from facilitator.language.intents import could_mean
from facilitator.language.names import find_name
from facilitator.language.slash import usages
from facilitator.language.text import fold
from facilitator.table.room import Room
from facilitator.table.view import seat_view


class TableCompleter(Completer):
    def __init__(self, room: Room, speaker: Callable[[], Name]) -> None:
        self._room, self._speaker = room, speaker

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        if not (table := self._room.table):
            return
        names = [seat.name for seat in table.state.people]
        prefix, colon, rest = document.text_before_cursor.partition(":")
        named = find_name(prefix, names) if colon else None
        typed, seat = (
            rest.lstrip() if named else document.text_before_cursor,
            named or self._speaker(),
        )
        if typed.startswith("/"):
            context = table.context(seat)
            options = {
                f"/{name}": usage for name, usage in usages().items() if could_mean(context, name)
            }
        elif complete_event.completion_requested:
            options = {
                each.words.partition("...")[0]: "" for each in seat_view(table, seat).phrases
            }
            options |= {} if named else {f"{name}: ": "" for name in names}
        else:
            return
        for text, usage in options.items():
            if text and fold(text).startswith(fold(typed)):
                yield Completion(text, -len(typed), display_meta=usage)
