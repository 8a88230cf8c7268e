"""Pieces of speech become lines: a pause to think is bridged, and a short command goes at once."""

from dataclasses import replace

from facilitator.table.attribution import Guess, is_own_deed
from facilitator.table.hearing import Chance, Hearing, Hints, Intention, Sayings, own_intention
from facilitator.table.messages import Kind, Line, Say, Update
from facilitator.table.room import Room
from facilitator.text.catalogue import entry, word
from facilitator.text.words import listed, sentences, words
from facilitator.voice.turns import spoken

MOST_WORDS = 150  # A monologue goes to the table in lines of about this length.


def control(name: str, chance: Chance = Chance.UNLIKELY) -> Sayings:
    return Sayings(name, chance, tuple(entry(f"voice.say.{name}")))


class Turns:
    def __init__(self, room: Room) -> None:
        self._room, self.hearing = room, Hearing(room)
        self.held: Line | None = None  # It has a speaker only if a name or a microphone tells.
        self._unclaimed: str | None = None  # Waits for the answer to "who said that?"
        self._last: Update | None = None  # The spoken line that can still be corrected.
        self._undo_takes_last = False
        self._early: Line | None = None  # An answer that went before its pause to think was over.
        room.subscribe(self._notice)

    @property
    def names(self) -> list[str]:
        return self._room.view.names if self._room.view else []

    def hints(self) -> Hints:
        hints = self.hearing.hints()
        return replace(hints, sayings=(*hints.sayings, *map(control, ("mute", "hush", "more"))))

    def intention(self, text: str, owner: str | None = None) -> Intention | None:
        """What these words would do that is more than talk, here or at the table."""
        named, rest = spoken.introduced(text, self.names)
        corrects = spoken.name_in(text, "correction", self.names)
        own = spoken.control_in(text) or self._claim_in(text) or corrects or (not rest and named)
        return own_intention(own) if own else self.hearing.intention(rest, named or owner)

    def is_care(self, text: str) -> bool:
        return bool(text and self._room.view) and self.hearing.guesses(text)[0].is_care

    def is_call(self, text: str) -> bool:
        return self.hearing.in_play and self.hearing.guesses(text)[0].is_call

    def is_command(self, text: str) -> bool:
        return bool(text) and self.hearing.is_command(text)

    async def check(self, text: str, owner: str | None = None) -> None:
        """Asks whether a command was heard right. The answer to that is never asked about."""
        named, rest = spoken.introduced(text, self.names)
        if not rest or not self._room.view or self.hearing.answers_a_check(rest):
            return
        await self.flush()
        speaker = self._guesses(Line(rest, named or owner))[0].speaker
        await self._room.submit(Line(rest, speaker, spoken=True, unsure=True))

    async def full_stop(self) -> None:
        """A finished answer to a direct question goes now. Until the lull, it can be added to."""
        if not (held := self.held) or not held.text or spoken.dangles(held.text):
            return
        if not self._room.view:
            if self.hearing.is_command(held.text):
                await self.flush()
            return
        made = self._guesses(held)[0]
        if made.is_whole or (made.answers and spoken.is_finished(held.text)):
            await self.flush()
            if self._last and self._undo_takes_last:
                self._early = replace(held, speaker=made.speaker)

    async def lull(self) -> None:
        await self.flush()
        self._early = None

    async def hear(self, text: str, owner: str | None = None) -> None:
        if not self._room.view:
            self._hold(Line(text))
            if self.held == Line(text) and len(words(text)) > 1 and self.hearing.is_command(text):
                await self.flush()
        elif self._unclaimed and (claimant := self._claim_in(text)):
            await self._room.submit(Line(self._unclaimed, claimant, spoken=True))
        elif speaker := spoken.name_in(text, "correction", self.names):
            await self._correct(text, speaker)
        else:
            named, rest = spoken.introduced(text, self.names)
            for piece in self._split(Line(rest, named or owner)):
                await self._take(piece)

    async def flush(self) -> None:
        """The turn in hand is over."""
        piece, self.held = self.held, None
        if not piece or not piece.text:
            return
        if not self._room.view:
            await self._room.submit(Line(spoken.as_list_of_names(piece.text), spoken=True))
            return
        guesses = self._guesses(piece)
        if len(guesses) > 1:
            names = listed((name for name in self.names if self._could(piece, name)), "or")
            self.tell(piece.text, word("voice.who", names=names), Kind.PROMPT)
            self._unclaimed = piece.text
            return
        made = guesses[0]
        update = await self._room.submit(Line(piece.text, made.speaker, spoken=True))
        if made.erases or made.undoes or update.care:
            return
        if made.verbs or update.say:
            self._last = update
            self._undo_takes_last = update.accepted and made.can_be_undone

    def tell(self, heard: str, text: str, kind: Kind = Kind.NOTE, erased: bool = False) -> None:
        """Answers a spoken line that never reaches the table."""
        line = Line(heard, spoken=True)
        self._room.publish(Update((Say(text, kind),), line=line, erased=erased, afresh=erased))

    def _notice(self, update: Update) -> None:
        if update.erased:
            self.held = None
        if update.line and (update.say or update.told):
            self._last = self._unclaimed = self._early = None

    def _claim_in(self, text: str) -> str | None:
        if not self._unclaimed:
            return None
        return spoken.name_in(text, "reply", self.names, least=0.6)

    def _could(self, piece: Line, name: str) -> bool:
        made = self.hearing.guesses(piece.text, name)[0]
        return made.accepted and made.is_command

    def _guesses(self, piece: Line) -> list[Guess]:
        return self.hearing.guesses(piece.text, piece.speaker)

    def _split(self, piece: Line) -> list[Line]:
        """A call so quick that it shares an utterance with the Seeker's action."""
        *action, last = sentences(piece.text) or [""]
        if piece.speaker or not self.hearing.in_play or not action:
            return [piece]
        calls = self.hearing.guesses(last)[0].is_call
        if calls and is_own_deed(" ".join(action)) and not spoken.dangles(action[-1]):
            return [Line(" ".join(action)), Line(last)]
        return [piece]

    async def _take(self, piece: Line) -> None:
        if (early := self._early) and self._adds_to(early, piece):
            await self._room.submit(Line("/undo", quiet=True))
            self.held, piece = early, replace(piece, speaker=early.speaker)
        made, held = self._guesses(piece)[0], self.held
        if held and made.erases and self._guesses(held)[0].verbs:
            # Told to the table first, it would be stored and the AI Eyes would answer it.
            self.tell(piece.text, word("voice.dropped"), erased=True)
            return
        if held and not self._goes_on(held, piece, made):
            await self.flush()
        whole = self._hold(piece)
        made = self._guesses(whole)[0]
        is_finished = made.is_urgent or (made.is_whole and not made.is_hasty)
        if is_finished or len(words(whole.text)) > MOST_WORDS:
            await self.flush()

    def _adds_to(self, early: Line, piece: Line) -> bool:
        """Nobody has had time to hear the next question, so more story is the same player's."""
        is_story = not (self.is_command(piece.text) or self.hearing.is_filler(piece.text))
        return is_story and piece.speaker in (None, early.speaker)

    def _goes_on(self, held: Line, piece: Line, made: Guess) -> bool:
        if piece.speaker and piece.speaker != held.speaker:
            return False
        if not held.text:
            return True
        if made.is_care:
            return False
        together = self._guesses(Line(f"{held.text.rstrip('.')} {piece.text}", held.speaker))
        before = self._guesses(held)[0]
        if spoken.dangles(held.text) or (before.is_command and together[0].is_whole):
            return True
        if made.is_command or self.hearing.is_filler(held.text):
            return False
        return bool(piece.speaker) or not self.hearing.in_play or (made.speaker == before.speaker)

    def _hold(self, piece: Line) -> Line:
        if self.held:
            text = spoken.joined(self.held.text, piece.text, self.names)
            piece = Line(text, self.held.speaker or piece.speaker)
        self.held = piece
        return piece

    async def _correct(self, text: str, speaker: str) -> None:
        if self.held and self.held.text:
            self.held = Line(self.held.text, speaker)
        elif self._last and self._last.line:
            self.held = Line(self._last.line.text, speaker)
            if self._undo_takes_last:
                await self._room.submit(Line("/undo"))
        else:
            self.tell(text, word("voice.nothing_to_correct"))
        await self.flush()
