"""The lines under the prompt: where the game stands."""

from shutil import get_terminal_size
from textwrap import wrap

from facilitator.table.room import Room

CHANGE_SPEAKER = "Tab: change speaker"
KEYS = '"help": what you can say · Ctrl-D: save and leave'


def status_lines(room: Room) -> list[str]:
    extras = [text for text in room.indicators.values() if text]
    if not (view := room.view):
        return [*extras, "Enter: take the default · Ctrl-D: leave"]
    size = get_terminal_size()
    lines = [
        r for line in view.status for r in wrap(line, size.columns - 1, subsequent_indent="  ")
    ]
    if len(lines) > (room_for := size.lines // 2):
        lines = [*lines[: room_for - 1], '… say "show the sheet" for the rest']
    keys = [*[CHANGE_SPEAKER] * (len(view.names) > 1), KEYS]
    lines += extras or [" · ".join(keys)] * (len(lines) < room_for)
    return [line if len(line) < size.columns else line[: size.columns - 2] + "…" for line in lines]
