"""Play through a microphone and a loudspeaker."""

import asyncio
import threading
from shutil import get_terminal_size

from facilitator.table.for_the_ear import for_the_ear
from facilitator.table.messages import Kind, Say, Update
from facilitator.table.room import Room
from facilitator.text.catalogue import word
from facilitator.voice import display
from facilitator.voice.audio.cutter import Utterance
from facilitator.voice.audio.ear import Ear, Sound
from facilitator.voice.audio.microphone import Microphones
from facilitator.voice.audio.samples import RATE, Notice
from facilitator.voice.recognition.recognizer import Recognizer
from facilitator.voice.settings import VoiceSettings
from facilitator.voice.speech.speaker import Speaker
from facilitator.voice.speech.voices import Voices
from facilitator.voice.turns.listener import Listener

MOST_BACKLOG = 300 * RATE


class Backlog:
    """Sounds that wait for the model. Past five minutes of them, the table is told of the loss."""

    def __init__(self) -> None:
        self._sounds: asyncio.Queue[Sound | Exception] = asyncio.Queue()
        self.samples = 0
        self._full = False

    def put(self, sound: Sound | Exception) -> None:
        if isinstance(sound, Utterance):
            if self.samples > MOST_BACKLOG:
                if not self._full:
                    self._sounds.put_nowait(Notice(word("voice.behind")))
                self._full = True
                return
            self._full = self._full and self.samples > MOST_BACKLOG // 2
            self.samples += len(sound.audio)
        self._sounds.put_nowait(sound)

    async def get(self) -> Sound:
        while True:
            sound = await self._sounds.get()
            if isinstance(sound, Exception):
                raise sound
            if not isinstance(sound, Utterance):
                return sound
            self.samples -= len(sound.audio)
            if not sound.tentative or self._sounds.empty():
                return sound


class Live:
    def __init__(self, room: Room, recognizer: Recognizer, settings: VoiceSettings) -> None:
        self._room, self._recognizer, self._settings = room, recognizer, settings
        self._voices = Voices(settings)
        self._microphones = Microphones(settings)
        self._ear = Ear(self._microphones, settings.thinking_seconds)
        self._microphones.is_quiet = lambda: not self._ear.someone_speaks
        self.backlog = Backlog()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def put(sound: Sound | Exception) -> None:
            loop.call_soon_threadsafe(self.backlog.put, sound)

        def listen() -> None:
            try:
                for sound in self._ear.sounds():
                    put(sound)
            except Exception as error:  # Raised again in the game's task, or it would go deaf.
                put(error)

        device, now = self._settings.loudspeaker, self._microphones.now
        speaker = Speaker(self._voices, device, self._ear, now, lambda text: put(Notice(text)))
        whole: list[Say] = []

        def say(says: list[Say]) -> None:
            speaker.say([(each.speaker, each.text) for each in says])

        def say_more() -> None:
            speaker.hush()
            say(whole)

        def read_out(update: Update) -> None:
            loop.call_soon(listener.prepare)
            if update.line and update.aloud:
                speaker.hush()  # The table has moved on from whatever was being said.
            if update.line and update.line.quiet:
                return
            if update.line or any(each.kind is Kind.PROMPT for each in update.aloud):
                whole[:] = [e for e in update.aloud if e.kind is not Kind.STORY] or whole
            say(for_the_ear(update))

        owners = self._microphones.owners
        listener = Listener(self._room, self._recognizer, owners, speaker.hush, say_more)
        self._room.subscribe(read_out)
        read_out(self._room.latest)
        thread = threading.Thread(target=listen, daemon=True)
        thread.start()
        showing = asyncio.create_task(self._show(listener, speaker))
        try:
            while not self._room.closed.is_set():
                await listener.take(await self.backlog.get())
        finally:
            showing.cancel()
            self._microphones.close()
            speaker.close()
            thread.join()
            await listener.turns.flush()

    async def _show(self, listener: Listener, speaker: Speaker) -> None:
        while True:
            if not self._microphones.connected:
                doing = "NO MICROPHONE"
            elif listener.muted:
                doing = "MUTED"
            else:
                doing = "SPEAKING" if speaker.busy else "LISTENING"
            talking = self._ear.someone_speaks or listener.turns.held
            if doing in ("MUTED", "SPEAKING") or talking:
                self._room.stir()
            rows = display.large(listener.shown, *get_terminal_size())
            words = f"{listener.remark} {listener.shown}".strip()
            status = f"{display.meter(self._ear.level)} {doing}  {words}"
            self._room.indicators["voice"] = "\n".join([status, *rows])
            await asyncio.sleep(0.1)
