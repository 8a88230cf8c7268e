"""What the facilitator does with each utterance: read it as well as it can, and pass it on."""

import asyncio
import re
from collections.abc import Callable, Mapping
from itertools import pairwise

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.errors import UserError
from facilitator.language.names import find_name
from facilitator.language.reading import Request
from facilitator.language.text import as_sentence, clean
from facilitator.table.messages import Line, Say, Update
from facilitator.table.room import Room
from facilitator.table.speakers import expected_speaker
from facilitator.voice import expectations, wording
from facilitator.voice.audio import RATE, Notice
from facilitator.voice.cutter import Lull, Utterance
from facilitator.voice.ear import Sound
from facilitator.voice.likeness import plain_words
from facilitator.voice.loading import release_memory
from facilitator.voice.recognizer import LIKELY, SHORT, Recognizer, Transcript
from facilitator.voice.turns import Turns

OUTLASTS = RATE * 2 // 5  # Speech that goes on this long after the loudspeaker is a person's.
BLIP = RATE  # With its quiet ends: time for a command or a note of music, but not for a story.
BARELY = RATE  # An overlap this short is the quiet before an utterance, and the room's ring.


class Listener:
    def __init__(
        self,
        room: Room,
        recognizer: Recognizer,
        owners: tuple[str | None, ...] = (None,),
        hush: Callable[[], None] = lambda: None,
    ) -> None:
        self._room, self._recognizer, self._owners, self._hush = room, recognizer, owners, hush
        self.turns = Turns(room)
        self.muted = False
        self.shown = self.remark = ""  # For the screen: the latest words, and what became of them.
        self._early: tuple[object, str] | None = None
        self._failing = False
        room.subscribe(self._forget_erased)

    async def take(self, sound: Sound) -> None:
        if isinstance(sound, Notice):
            self._room.publish(Update((Say(sound.text),)))
        elif isinstance(sound, Lull):
            await self.turns.flush()
        else:
            try:
                await self._hear(sound)
                self._failing = False
            except UserError as error:
                self.shown, self.remark = "", str(error)
                if not self._failing:
                    self._room.publish(Update((Say(str(error)),)))
                self._failing = True

    async def _hear(self, utterance: Utterance) -> None:
        # A tentative utterance is read while the cutter waits to see whether it is over.
        key = (utterance.start, utterance.end, self._room.latest)
        early, self._early = self._early, None
        text = early[1] if early and early[0] == key else await self._words_in(utterance)
        if utterance.tentative:
            self._early = key, text
        elif text:
            await self._act(text, self._owner(utterance))
        if not utterance.tentative:
            release_memory()

    async def _act(self, text: str, owner: Name | None) -> None:
        self.shown, self.remark = text, ""
        control = wording.control_in(text)
        if control == "hush":
            self._hush()
        elif control:
            await self.turns.flush()
            self.muted = control == "mute"
            self.turns.tell(text, wording.sentence("muted" if self.muted else "unmuted"))
        else:
            await self.turns.hear(text, owner)

    def _owner(self, utterance: Utterance) -> Name | None:
        return find_name(self._owners[utterance.channel] or "", self.turns.names)

    def _forget_erased(self, update: Update) -> None:
        if update.erased:
            self.shown, self._early = "", None

    async def _words_in(self, utterance: Utterance) -> str:
        if self.muted and len(utterance.audio) > SHORT * RATE:
            return ""
        heard = await self._transcribe(utterance, utterance.start)
        if self.muted:
            wake = {wording.voice_file().say["unmute"]: LIKELY}
            own = utterance.spoken_over and utterance.end < utterance.clear_from + OUTLASTS
            found = await self._first(heard, wake, lambda t: wording.control_in(t) == "unmute")
            return "" if own else found
        if utterance.spoken_over:
            return await self._over_own_voice(utterance, heard)
        return await self._best_reading(heard, self._owner(utterance))

    async def _transcribe(self, utterance: Utterance, start: int) -> Transcript:
        audio = utterance.audio[max(0, start - utterance.start) :]
        return await asyncio.to_thread(self._recognizer.transcribe, audio, self.turns.names)

    async def _first(
        self, heard: Transcript, phrases: Mapping[str, float], fits: Callable[[str], bool]
    ) -> str:
        if fits(own := self._tidy(heard.text)):
            return own
        rivals = await asyncio.to_thread(self._recognizer.rivals, heard, phrases)
        return next(filter(fits, (self._tidy(as_sentence(each)) for each in rivals)), "")

    async def _best_reading(self, heard: Transcript, owner: Name | None) -> str:
        def fits(text: str) -> bool:
            return bool(text) and self.turns.is_command(text, owner)

        table, held = self._room.table, self.turns.held
        if held and wording.dangles(held.text):
            return self._tidy(heard.text)
        phrases = expectations.expected_phrases(table)
        if found := await self._first(heard, phrases, fits):
            return found
        opinions = await asyncio.to_thread(self._recognizer.second_opinions, heard, phrases)
        talk = "" if table and len(heard.audio) <= BLIP else self._tidy(heard.text)
        return next(filter(fits, map(self._tidy, opinions)), talk)

    def _tidy(self, text: str) -> str:
        # Whisper's notes on sound, such as "[Music]", are not words. Nor is a slash a command.
        text = clean(wording.without_notes(text)).lstrip("/ ")
        # Noise comes out in other scripts, and "six" as "X", which would erase a line.
        if not re.search("[A-Za-z0-9]", text) or plain_words(text) == ["x"]:
            return ""
        table = self._room.table
        return wording.as_dice(text) if table and expectations.dice_are_due(table) else text

    async def _over_own_voice(self, utterance: Utterance, heard: Transcript) -> str:
        """Subtracting the echo is never trusted alone: the words must not be ours either."""
        own = plain_words(utterance.spoken_over)
        if utterance.end >= utterance.clear_from + OUTLASTS:
            if utterance.clear_from - utterance.start > BARELY:
                after = await self._transcribe(utterance, utterance.clear_from)
                ours = set(pairwise(own)) & set(pairwise(plain_words(heard.text)))
                heard = after if ours or not plain_words(after.text) else heard
            return await self._best_reading(heard, self._owner(utterance))

        def interrupts(text: str) -> bool:
            telling = {"card", "pause", "paused", "stop", "quiet", "break"} & set(own)
            said = plain_words(text)
            return bool(said) and telling.isdisjoint(said) and self._is_interruption(text)

        found = await self._first(heard, expectations.interruptions(), interrupts)
        if not found and not utterance.tentative and plain_words(heard.text):
            self.shown, self.remark = clean(heard.text), wording.sentence("spoken_over")
        return found

    def _is_interruption(self, text: str) -> bool:
        if wording.control_in(text) == "hush":
            return True
        if not (table := self._room.table):
            return False
        reading, _ = table.preview(Line(text, expected_speaker(table.state), spoken=True))
        pauses = [command.verb for command in reading.commands] == [Verb.PAUSE]
        return reading.request is Request.X or pauses
