"""One JSON object for each update, as docs/scripting.md promises it."""

import json
from typing import Any

from facilitator.table.messages import Update
from facilitator.table.room import Room


def as_json(update: Update, state: dict[str, Any]) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "accepted": update.accepted,
        "reason": update.reason,
        "care": update.care,
        "say": [{"speaker": say.speaker, "text": say.text} for say in update.aloud],
        "state": state,
    }
    if update.line and update.line.spoken:
        shown["heard"] = {"speaker": update.speaker, "text": update.line.text}
    return shown


def write_json(room: Room, update: Update) -> None:
    if room.view:
        print(json.dumps(as_json(update, room.view.summary)), flush=True)
