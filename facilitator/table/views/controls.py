"""Buttons and small forms, each of which says one line to the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from facilitator.text.catalogue import entry


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    hint: str = ""
    group: str = ""
    alone: bool = False  # It is a whole answer, however many are wanted.


@dataclass(frozen=True)
class Field:
    """With `count`, that many options are picked. Without, it is typed, and options fill it in."""

    options: tuple[Option, ...] = ()
    count: int = 0
    label: str = ""
    optional: bool = False
    lead: str = ""  # Words that its label supplies.
    needs_no_lead: Sequence[str] = ()  # An answer that opens with one of these has its own.


@dataclass(frozen=True)
class Control:
    key: str
    label: str
    line: str
    hint: str = ""
    fields: tuple[Field, ...] = ()
    joints: Sequence[str] = (" | ",)
    unfolded: bool = False


def button(key: str, **slots: object) -> Control:
    worded = entry("controls.buttons")[key]
    return Control(
        key, worded["label"], *(worded.get(k, "").format_map(slots) for k in ("line", "hint"))
    )


def form(key: str, *fields: Field, unfolded: bool = False) -> Control:
    """Whatever fields are not given are plain boxes to type in."""
    worded = dict(entry("controls.forms")[key])
    labels, optional = worded.pop("fields"), worded.pop("optional", 0)
    given = [*fields, *[Field()] * (len(labels) - len(fields))]
    labelled = (
        replace(field, label=label, optional=index >= len(labels) - optional)
        for index, (field, label) in enumerate(zip(given, labels, strict=True))
    )
    return Control(key, fields=tuple(labelled), unfolded=unfolded, **worded)


def plain(values: Iterable[object]) -> tuple[Option, ...]:
    return tuple(Option(str(value), str(value)) for value in values)


def one_of(values: Sequence[object]) -> Field:
    return Field(plain(values), count=1)
