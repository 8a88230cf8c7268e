"""The lines under the prompt: where the game stands."""

from shutil import get_terminal_size
from textwrap import wrap

from facilitator.core.asks import waiting_for
from facilitator.core.state import State
from facilitator.core.terms import Mode, Phase, Status
from facilitator.language.sheets import sheet_lines
from facilitator.table.room import Room
from facilitator.table.view import missing

KEYS = 'Tab: change speaker · "help": what you can say · Ctrl-D: save and leave'


def fragments(state: State) -> str:
    needed = state.rules.numbers.fragments
    return "  ".join(
        f"{seat.name} "
        + (
            "◆" * seat.fragments + "◇" * (needed - seat.fragments)
            if seat.status is Status.SEEKING
            else seat.status
        )
        for seat in state.people
    )


def search_lines(state: State) -> list[str]:
    if state.phase is Phase.OVER:
        return ["The end", fragments(state)]
    cells = [f"Scene {state.scene.number}", f"Seeker {state.seeker.name}"]
    if call := state.scene.call:
        cells.append(call.kind.title() + ", a ritual" * (call.act is not None))
    if state.phase is Phase.FRAMING and missing(state):
        cells.append(f"missing {', '.join(missing(state))}")
    acts = (f"Act {number}: {act.text}" for number, act in enumerate(state.card.acts, 1))
    return [" · ".join(cells), fragments(state), *acts]


def status_lines(room: Room) -> list[str]:
    extras = [text for text in room.indicators.values() if text]
    if not room.table:
        return [*extras, "Enter: take the default · Ctrl-D: leave"]
    state, size = room.table.state, get_terminal_size()
    lines = sheet_lines(state, room.table.game.texts) if state.ritual else search_lines(state)
    if state.paused:
        lines[0] = f"PAUSED · {lines[0]}"
    elif awaited := waiting_for(state):
        lines[0] += f" · waiting for {', '.join(awaited)}"
    lines = [row for line in lines for row in wrap(line, size.columns - 1, subsequent_indent="  ")]
    if len(lines) > (room_for := size.lines // 2):
        lines = [*lines[: room_for - 1], '… say "show the sheet" for the rest']
    alone = len(state.people) == 1
    keys = KEYS.partition(" · ")[2] if alone else KEYS
    lines += extras or [keys] * (state.mode is Mode.SEARCH or len(lines) < room_for)
    return [line if len(line) < size.columns else line[: size.columns - 2] + "…" for line in lines]
