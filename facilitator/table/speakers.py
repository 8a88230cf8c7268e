"""Who a line is from."""

from facilitator.core.asks import waiting_for
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.reading.resolve import HEADINGS
from facilitator.table.messages import MAX_LINE_LENGTH, Line
from facilitator.text.catalogue import Note
from facilitator.text.names import MAX_NAME_LENGTH, find_name, nearest
from facilitator.text.words import clean, fold

SHORTEST_MISTYPED_NAME = 3


def expected_speaker(state: State) -> Name:
    someone = next(seat.name for seat in state.people if not seat.away)
    return next(iter(waiting_for(state)), state.scene.seeker or someone)


def attribute(
    state: State, line: Line, unnamed: Name | None = None
) -> tuple[Name, str, Note | None]:
    """The speaker and their words, or why the line cannot be anybody's."""
    names = [seat.name for seat in state.people]
    if len(line.text) > MAX_LINE_LENGTH:
        seat = find_name(line.speaker or "", names) or expected_speaker(state)
        return seat, "", Note("line_too_long", {"limit": f"{MAX_LINE_LENGTH:,}"})
    text = clean(line.text)
    if line.speaker is not None:
        if known := find_name(line.speaker, names):
            return known, text, None
        return expected_speaker(state), text, Note("unknown_name", {"typed": clean(line.speaker)})
    typed, colon, rest = text.partition(":")
    if colon and (known := find_name(typed, names)):
        return known, rest.strip(), None
    if colon and len(typed) <= MAX_NAME_LENGTH and not text.startswith("/"):
        may_be_a_name = len(typed) >= SHORTEST_MISTYPED_NAME and fold(typed) not in HEADINGS
        mistyped = may_be_a_name and nearest(typed, names, slack=1)
        if mistyped or rest.strip().startswith("/"):
            return expected_speaker(state), text, Note("unknown_name", {"typed": typed})
    return unnamed or expected_speaker(state), text, None
