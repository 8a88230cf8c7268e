"""A game brought to some moment, and what it makes of a sound."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from facilitator.core.asks import asks
from facilitator.core.terms import Mode, Phase, Rituals
from facilitator.rulebook.book import PACK_PREFIX, Rulebook, standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room, RoomSettings
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.samples import FRAME, Samples
from facilitator.voice.loading import load_recognizer
from facilitator.voice.recognition.local import LocalRecognizer
from facilitator.voice.recognition.recognizer import Recognizer
from facilitator.voice.session import hear_through
from facilitator.voice.settings import VoiceSettings

PLACE = ["Ana: /place A flooded underpass."]
OPEN = [
    *PLACE,
    "Ben: /people A busker tunes a wet guitar.",
    "Cy: /bizarre The water flows uphill.",
    "Ben: /danger a courier | she may drown | her bike has pinned her leg",
]
ACTED = [*OPEN, "Ana: I wade towards the courier."]
CALLED = [*ACTED, "Ben: /call difficult"]
STAKED = [*CALLED, "Ben: /stakes You lose your coat."]
LISTED = ["Ana: /goal bind", "Ben: /component darkness", "Cy: /risk be seen | the moon is full"]
PLANNED = [*LISTED, "Ana: /function scrying", "Ben: /function anchoring", "Cy: /function binding"]
PREPARING = [*PLANNED, "Ana: /next"]
PREPARED = [*PREPARING, *(f"{name}: /prepare blood, movement" for name in ("Ana", "Ben", "Cy"))]
MOMENTS = {
    "place": (Mode.SEARCH, []),
    "framing": (Mode.SEARCH, PLACE),
    "open": (Mode.SEARCH, OPEN),
    "play": (Mode.SEARCH, ACTED),
    "stakes": (Mode.SEARCH, CALLED),
    "choice": (Mode.SEARCH, STAKED),
    "paused": (Mode.SEARCH, [*ACTED, "/pause"]),
    "planning": (Mode.CIRCLE, []),
    "functions": (Mode.CIRCLE, LISTED),
    "planned": (Mode.CIRCLE, PLANNED),
    "preparation": (Mode.CIRCLE, PREPARING),
    "dice": (Mode.CIRCLE, PREPARED),
}


class Clips:
    """Sounds one after another, as a source."""

    owners: tuple[str | None, ...] = (None,)

    def __init__(self, sounds: Iterable[Samples]) -> None:
        self._sounds = sounds

    def blocks(self) -> Iterator[Samples]:
        for sound in self._sounds:
            for start in range(0, len(sound), FRAME):
                yield sound[start : start + FRAME, None]


@cache
def rulebook_with(pause_word: str) -> Rulebook:
    pack = {f"{PACK_PREFIX}1/phrases.toml": f'[intents.pause]\nalways = ["{pause_word}"]'}
    return Rulebook(standard_rulebook().sources | pack) if pause_word else standard_rulebook()


async def room_at(moment: str, file: Path = Path(":memory:"), pause_word: str = "") -> Room:
    """Ana, Ben and Cy, with Ana as the Seeker."""
    mode, lines = MOMENTS[moment]
    players = ("Ana", "Ben", "Cy")
    choices = Choices(mode, players, "Ana", rituals=Rituals.QUICK, seed=1, file=file)
    room = Room(
        GamesFolder(file.parent, rulebook_with(pause_word)), choices, RoomSettings(scripted=True)
    )
    await room.open(room.games.create(choices))
    for line in lines:
        update = await room.submit(Line(line))
        assert update.accepted, (line, update.reason)
    assert room.table and (room.table.state.phase is Phase.PLAY or asks(room.table.state))
    return room


def hear(
    recognizer: Recognizer, moment: str, sound: Samples, pause_word: str = ""
) -> tuple[Room, list[Update]]:
    """The whole path of a recording. Gives the room afterwards, and all that it published."""

    async def listen() -> tuple[Room, list[Update]]:
        room, updates = await room_at(moment, pause_word=pause_word), list[Update]()
        room.subscribe(updates.append)
        await hear_through(room, recognizer, Ear(Clips([sound]), VoiceSettings().thinking_seconds))
        return room, updates

    return asyncio.run(listen())


def local_recognizer(whisper: str) -> LocalRecognizer:
    recognizer, _ = load_recognizer(VoiceSettings(whisper=whisper))
    assert isinstance(recognizer, LocalRecognizer)
    return recognizer
