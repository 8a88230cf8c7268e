"""One JSON object for each update, as docs/scripting.md promises it."""

import json
from typing import Any

from facilitator.core.state import State
from facilitator.table.messages import Update
from facilitator.table.room import Room
from facilitator.table.view import summary


def as_json(update: Update, state: State) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "accepted": update.accepted,
        "reason": update.reason,
        "say": [{"speaker": say.speaker, "text": say.text} for say in update.aloud],
        "state": summary(state),
    }
    if update.line and update.line.spoken:
        shown["heard"] = {"speaker": update.speaker, "text": update.line.text}
    return shown


def write_json(room: Room, update: Update) -> None:
    if room.table:
        print(json.dumps(as_json(update, room.table.state)), flush=True)
