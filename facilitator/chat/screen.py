"""What is said, laid out for a terminal. Text is only ever passed as text, never as markup."""

from collections.abc import Iterable
from shutil import get_terminal_size
from textwrap import wrap

from facilitator.table.messages import Kind, Say, Update
from facilitator.text.names import FACILITATOR, SHOWN_AS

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
    spoken = update.line and update.line.spoken and not update.erased
    return (
        [Say(update.line.text, Kind.ECHO, update.speaker or "Heard")]
        if spoken and update.line
        else []
    )


def write_plain(update: Update) -> None:
    if says := [*heard(update), *update.aloud]:
        print("".join(text for _, text in page(says)), flush=True)
