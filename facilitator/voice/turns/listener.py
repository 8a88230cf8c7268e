"""What the facilitator does with each utterance: read it as well as it can, and pass it on."""

import asyncio
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from facilitator.errors import UserError
from facilitator.table.hearing import Chance, Hints, Hypothesis
from facilitator.table.messages import Line, Say, Update
from facilitator.table.room import Room
from facilitator.text.catalogue import word
from facilitator.text.names import find_name
from facilitator.text.words import clean
from facilitator.voice.audio.cutter import Lull, Utterance
from facilitator.voice.audio.ear import Sound
from facilitator.voice.audio.samples import RATE, Notice
from facilitator.voice.loading import release_memory
from facilitator.voice.recognition.likeness import plain_words
from facilitator.voice.recognition.recognizer import SHORT, Recognizer
from facilitator.voice.turns import spoken
from facilitator.voice.turns.joining import Turns

OUTLASTS = RATE * 2 // 5  # Speech that goes on this long after the loudspeaker is a person's.
BLIP = RATE  # With its quiet ends: time for a command or a note of music, but not for a story.
BARELY = RATE  # An overlap this short is the quiet before an utterance, and the room's ring.


@dataclass(frozen=True)
class Heard:
    text: str
    samples: int
    hints: Hints
    others: Iterator[list[Hypothesis]]


def tidy(text: str, hints: Hints) -> str:
    # Whisper's notes on sound, such as "[Music]", are not words. Nor is a slash a command.
    text = clean(spoken.without_notes(text)).lstrip("/ ")
    # Noise comes out in other scripts, and "six" as "X", which would erase a line.
    if not re.search("[A-Za-z0-9]", text) or plain_words(text) == ["x"]:
        return ""
    return spoken.as_dice(text) if hints.dice_are_due else text


def best_of(fits: Callable[[str], bool]) -> Callable[[list[Hypothesis]], str]:
    return lambda heard: max(((e.score, e.text) for e in heard if fits(e.text)), default=(0, ""))[1]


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

    async def _act(self, text: str, owner: str | None) -> None:
        self.shown, self.remark = text, ""
        control = spoken.control_in(text)
        if control == "hush":
            self._hush()
        elif control:
            await self.turns.flush()
            self.muted = control == "mute"
            self.turns.tell(text, word("voice.muted" if self.muted else "voice.unmuted"))
        else:
            await self.turns.hear(text, owner)

    def _owner(self, utterance: Utterance) -> str | None:
        return find_name(self._owners[utterance.channel] or "", self.turns.names)

    def _forget_erased(self, update: Update) -> None:
        if update.erased or update.care:
            self.shown, self._early = "", None

    async def _words_in(self, utterance: Utterance) -> str:
        hearing = self.turns.hearing
        ours = utterance.spoken_over and utterance.end < utterance.clear_from + OUTLASTS
        if self.muted:
            if ours or len(utterance.audio) > SHORT * RATE:
                return ""
            wake = {word("voice.say.unmute"): Chance.LIKELY}
            heard = await self._recognise(utterance, Hints(self.turns.names, wake, patient=False))
            return await self._first(
                heard, best_of(lambda text: spoken.control_in(text) == "unmute")
            )
        if ours:
            return await self._interruption(utterance, hearing.hints(interrupting=True))
        heard = await self._recognise(utterance, hearing.hints())
        if utterance.spoken_over and utterance.clear_from - utterance.start > BARELY:
            # Subtracting the echo is never trusted alone: the words must not be ours either.
            after = await self._recognise(utterance, heard.hints, utterance.clear_from)
            own, said = (set(pairwise(plain_words(t))) for t in (utterance.spoken_over, heard.text))
            heard = after if own & said or not plain_words(after.text) else heard
        if self.turns.held and spoken.dangles(self.turns.held.text):
            return heard.text
        found = await self._first(
            heard, partial(self.turns.command_among, owner=self._owner(utterance))
        )
        return found or ("" if self._room.view and heard.samples <= BLIP else heard.text)

    async def _recognise(self, utterance: Utterance, hints: Hints, start: int = 0) -> Heard:
        audio = utterance.audio[max(0, start - utterance.start) :]
        others = self._recognizer.recognise(audio, hints)
        (first,) = await asyncio.to_thread(next, others, [Hypothesis("", 0)])
        return Heard(tidy(first.text, hints), len(audio), hints, others)

    async def _first(self, heard: Heard, choose: Callable[[list[Hypothesis]], str]) -> str:
        batch: list[Hypothesis] | None = [Hypothesis(heard.text, 0)]
        while batch is not None:
            tidied = (each._replace(text=tidy(each.text, heard.hints)) for each in batch)
            if found := choose([each for each in tidied if each.text]):
                return found
            batch = await asyncio.to_thread(next, heard.others, None)
        return ""

    async def _interruption(self, utterance: Utterance, hints: Hints) -> str:
        own = {"card", "pause", "paused", "stop", "quiet", "break"} & set(
            plain_words(utterance.spoken_over)
        )

        def interrupts(text: str) -> bool:
            cares = self._room.view and self._room.view.guess(Line(text)).interrupts
            return own.isdisjoint(plain_words(text)) and bool(
                cares or spoken.control_in(text) == "hush"
            )

        phrases = {**hints.phrases, word("voice.say.hush"): Chance.LIKELY}
        heard = await self._recognise(utterance, replace(hints, phrases=phrases))
        found = await self._first(heard, best_of(interrupts))
        if not found and not utterance.tentative and heard.text:
            self.shown, self.remark = heard.text, word("voice.spoken_over")
        return found
