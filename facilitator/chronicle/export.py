"""A chronicle as Markdown, as one self-contained HTML page, or as JSON."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace

from facilitator.chronicle import Format
from facilitator.chronicle.compose import chronicle_of
from facilitator.chronicle.shapes import FOR_PAGES_ONLY, Judged, Moment, Told
from facilitator.chronicle.templating import render
from facilitator.store.game import SavedGame

TEMPLATES = {"markdown": "chronicle.md.j2", "html": "chronicle.html"}
PARAGRAPH = 320  # Characters past which the next line starts a paragraph of its own.


def runs_on(last: Told, told: Told) -> bool:
    one_voice = last.voice == told.voice and (last.by == told.by or told.voice == "world")
    has_room = len(last.text) < PARAGRAPH and not told.text.startswith(('"', "“"))
    return one_voice and has_room and last.closing == told.closing


def as_prose(beats: Iterable[Moment]) -> list[Moment]:
    """Lines in one voice run together, and a call quotes no action that has only just been told."""
    prose: list[Moment] = []
    for beat in beats:
        last = prose[-1] if prose else None
        if isinstance(last, Told) and isinstance(beat, Told) and runs_on(last, beat):
            prose[-1] = replace(last, text=f"{last.text} {beat.text}")
        elif isinstance(last, Told) and isinstance(beat, Judged):
            prose.append(replace(beat, action="") if last.text.endswith(beat.action) else beat)
        else:
            prose.append(beat)
    return prose


def export(game: SavedGame, format: Format, fetish: str | None = None) -> str:
    """`fetish` is a player's name or their card's; an unknown one raises `UserError`."""
    chronicle = chronicle_of(game, fetish)
    if format == "json":
        shown = asdict(
            chronicle,
            dict_factory=lambda fields: {k: v for k, v in fields if k not in FOR_PAGES_ONLY},
        )
        return json.dumps(shown, ensure_ascii=False, indent=2) + "\n"
    return render(TEMPLATES[format], book=chronicle, as_prose=as_prose)
