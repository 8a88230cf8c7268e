"""What is said and where the game stands, laid out for a terminal. Text is never markup."""

from collections.abc import Iterable
from shutil import get_terminal_size
from textwrap import wrap

from facilitator.table.messages import Kind, Say, Update
from facilitator.table.room import Room
from facilitator.text.names import FACILITATOR, SHOWN_AS

CHANGE_SPEAKER = "Tab: change speaker"
KEYS = '"help": what you can say · Ctrl-D: save and leave'


Fragments = list[tuple[str, str]]
WIDEST = 100
LISTS = (Kind.LIST, Kind.CARD, Kind.RECAP)
MARGINS = {**dict.fromkeys(LISTS, "│ "), Kind.REFUSAL: "! ", Kind.PROMPT: "» ", Kind.HEADING: "── "}


def columns() -> int:
    return min(get_terminal_size().columns - 1, WIDEST)


def wrapped(text: str, first: str, rest: str) -> list[str]:
    """Items of a numbered list hang under their own first word."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        hang = rest + " " * 5 * paragraph.startswith("  ")
        lines += wrap(
            paragraph, columns(), initial_indent=rest if lines else first, subsequent_indent=hang
        )
    return lines


def laid_out(say: Say) -> Fragments:
    if say.speaker != FACILITATOR:
        name = f"{SHOWN_AS.get(say.speaker, say.speaker)}: "
        body = "\n".join(wrapped(say.text, name, "  "))
        return [("class:speaker", name), ("class:story", body[len(name) :] + "\n")]
    margin = MARGINS.get(say.kind, "· ")
    lines = wrapped(say.text, margin, margin if say.kind in LISTS else "  ")
    return [(f"class:{say.kind}", "\n".join(lines) + "\n")]


def page(says: Iterable[Say]) -> Fragments:
    return [fragment for say in says for fragment in (("", "\n"), *laid_out(say))][1:]


def heard(update: Update) -> list[Say]:
    """A typed line is on the screen already; a spoken one is shown as it was understood."""
    if not (update.line and update.line.spoken) or update.erased or update.care:
        return []
    return [Say(update.line.text, Kind.ECHO, update.speaker or "Heard")]


def write_plain(update: Update) -> None:
    if says := [*heard(update), *update.aloud]:
        print("".join(text for _, text in page(says)), flush=True)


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
