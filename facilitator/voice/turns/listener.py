"""What the facilitator does with each utterance: read it as well as it can, and pass it on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from facilitator.errors import UserError
from facilitator.table.attribution import is_own_deed
from facilitator.table.hearing import Chance, Hints, Intention, Judgement, Verdict
from facilitator.table.messages import Say, Update
from facilitator.table.room import Room
from facilitator.text.catalogue import word
from facilitator.text.names import find_name
from facilitator.voice.audio.cutter import Lull, Utterance
from facilitator.voice.audio.ear import Sound
from facilitator.voice.audio.foreground import foreground, peak_level
from facilitator.voice.audio.samples import RATE, Notice, Samples
from facilitator.voice.loading import release_memory
from facilitator.voice.recognition.recognizer import SHORT, Recognizer
from facilitator.voice.recognition.rivals import sounds_of
from facilitator.voice.turns import spoken
from facilitator.voice.turns.joining import Turns, control
from facilitator.voice.turns.understanding import Intentions, understand

OUTLASTS = RATE * 2 // 5  # Speech that goes on this long after the loudspeaker is a person's.
BLIP = RATE  # With its quiet ends: time for a command or a note of music, but not for a story.
ONLY_ECHO = 0.05  # When less of the sound than this outlasts subtraction, only sure care counts.
SOON, QUIETER = RATE * 3 // 2, 6  # Sooner than anybody could answer the next question; decibels.
NOTHING = Judgement(Verdict.NARRATE)


class Heard(NamedTuple):
    judgements: list[Judgement]
    level: float | None = None  # Of a command. Much quieter talk just after it is let go.


class Listener:
    def __init__(
        self,
        room: Room,
        recognizer: Recognizer,
        owners: tuple[str | None, ...] = (None,),
        hush: Callable[[], None] = lambda: None,
        say_more: Callable[[], None] = lambda: None,
    ) -> None:
        self._room, self._recognizer, self._owners = room, recognizer, owners
        self._hush, self._say_more = hush, say_more
        self.turns = Turns(room)
        self.muted = False
        self.shown = self.remark = ""  # For the screen: the latest words, and what became of them.
        self._early: tuple[object, Heard] | None = None
        self._command = (0, -100.0)  # The latest one's end, or its chatter's, and its level.
        self._failing = self._is_warm = False
        room.subscribe(self._forget_erased)

    def prepare(self) -> None:
        """Gathers and pronounces what may be said next, before anybody says it."""
        for each in self.turns.hints().sayings:
            sounds_of(each.phrases)
        if not self._is_warm and self._room.view:  # The reader loads its models at first use.
            self._is_warm = True
            self.turns.intention(word("voice.warm_up"))

    async def take(self, sound: Sound) -> None:
        if isinstance(sound, Notice):
            self._room.publish(Update((Say(sound.text),)))
        elif isinstance(sound, Lull):
            await (self.turns.full_stop() if sound.brief else self.turns.lull())
            release_memory()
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
        heard = early[1] if early and early[0] == key else await self._words_in(utterance)
        if utterance.tentative:
            self._early = key, heard
            return
        if heard.level is not None:
            self._command = utterance.end, heard.level
        for each in heard.judgements:
            if each.text:
                await self._act(each, self._owner(utterance))
        if len(utterance.audio) > SHORT * RATE:
            release_memory()

    async def _act(self, heard: Judgement, owner: str | None) -> None:
        self.shown, self.remark = heard.text, ""
        name = spoken.control_in(heard.text)
        if heard.verdict is Verdict.ASK:
            await self.turns.check(heard.text, owner)
        elif name == "hush":
            self._hush()
        elif name == "more":
            self._say_more()
        elif name:
            await self.turns.flush()
            self.muted = name == "mute"
            self.turns.tell(heard.text, word("voice.muted" if self.muted else "voice.unmuted"))
        else:
            await self.turns.hear(heard.text, owner)

    def _owner(self, utterance: Utterance) -> str | None:
        return find_name(self._owners[utterance.channel] or "", self.turns.names)

    def _forget_erased(self, update: Update) -> None:
        if update.erased or update.care:
            self.shown, self._early = "", None

    async def _words_in(self, utterance: Utterance) -> Heard:
        hints = self.turns.hints()
        intentions = partial(self.turns.intention, owner=self._owner(utterance))
        if self.muted:
            return Heard([await self._wake_word(utterance, hints, intentions)])
        if utterance.spoken_over:
            return Heard([await self._over_our_voice(utterance, hints, intentions)])
        if (loud := foreground(utterance.audio)) and (
            heard := await self._over_other_talk(utterance.audio, loud, hints, intentions)
        ):
            return heard
        whole = await self._understand(utterance.audio, hints, intentions)
        (end, level), own_level = self._command, peak_level(utterance.audio)
        is_chatter = utterance.start < end + SOON and own_level < level - QUIETER
        if is_chatter and not self.turns.is_care(whole.text):
            return Heard([], level)
        return Heard([whole], own_level if whole.verdict is not Verdict.NARRATE else None)

    async def _understand(self, audio: Samples, hints: Hints, intentions: Intentions) -> Judgement:
        heard, written = await understand(
            self._recognizer, audio, hints, intentions, is_story_wanted=True
        )
        if (
            self.turns.held
            and spoken.dangles(self.turns.held.text)
            and not self.turns.is_care(heard.text)
        ):
            return Judgement(Verdict.NARRATE, written)
        is_open_ended = written and not intentions(written) and self.turns.is_command(written)
        if is_open_ended and heard.verdict is Verdict.ASK and not self.turns.is_care(heard.text):
            return Judgement(Verdict.NARRATE, written)
        if heard.verdict is not Verdict.NARRATE or not self._room.view:
            return heard
        if written and not heard.text and self.turns.hearing.answer_is_due:
            return Judgement(Verdict.ASK, written)  # Silence would leave them waiting.
        return NOTHING if len(audio) <= BLIP and not self.turns.is_command(written) else heard

    async def _wake_word(
        self, utterance: Utterance, hints: Hints, intentions: Intentions
    ) -> Judgement:
        if is_under_our_voice(utterance) or len(utterance.audio) > SHORT * RATE:
            return NOTHING

        def wakes(text: str) -> Intention | None:
            return intentions(text) if spoken.control_in(text) == "unmute" else None

        hints = Hints(hints.names, (control("unmute", Chance.LIKELY),))
        heard, _ = await understand(self._recognizer, utterance.audio, hints, wakes)
        return heard if heard.verdict is Verdict.ACT else NOTHING

    async def _over_other_talk(
        self, audio: Samples, loud: tuple[int, int], hints: Hints, intentions: Intentions
    ) -> Heard | None:
        start, end = loud
        heard, _ = await understand(self._recognizer, audio[start:end], hints, intentions)
        # One stressed word of a sentence stands out too, so only care is worth a question.
        if heard.verdict is not Verdict.ACT and not (
            heard.verdict is Verdict.ASK and self.turns.is_care(heard.text)
        ):
            return None
        level = peak_level(audio[start:end])
        if start <= BLIP or not self.turns.is_call(heard.text):
            return Heard([heard], level)
        _, before = await understand(
            self._recognizer, audio[:start], Hints(hints.names), lambda _: None
        )
        deed = [Judgement(Verdict.NARRATE, before)] * is_own_deed(before)
        return Heard([*deed, heard], level)

    async def _over_our_voice(
        self, utterance: Utterance, hints: Hints, intentions: Intentions
    ) -> Judgement:
        """Subtracting the echo is never trusted alone: the words must not be ours either."""
        ours = utterance.spoken_over

        def not_ours(text: str) -> Intention | None:
            return None if spoken.echoes(text, ours) else intentions(text)

        heard = await self._understand(utterance.audio, hints, not_ours)
        is_sure_care = heard.verdict is Verdict.ACT and self.turns.is_care(heard.text)
        is_faint = utterance.kept < ONLY_ECHO and not is_sure_care
        if heard.text and not spoken.echoes(heard.text, ours) and not is_faint:
            return heard
        if not is_under_our_voice(utterance):
            after = utterance.audio[max(0, utterance.clear_from - utterance.start) :]
            return await self._understand(after, hints, intentions)
        if heard.text and not is_faint and not utterance.tentative:
            self.shown, self.remark = heard.text, word("voice.spoken_over")
        return NOTHING


def is_under_our_voice(utterance: Utterance) -> bool:
    return bool(utterance.spoken_over) and utterance.end < utterance.clear_from + OUTLASTS
