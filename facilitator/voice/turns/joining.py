"""Pieces of speech become lines: a pause to think is bridged, and a short command goes at once."""

from facilitator.table.attribution import Guess, is_own_deed
from facilitator.table.hearing import Hearing, Hypothesis
from facilitator.table.messages import Kind, Line, Say, Update
from facilitator.table.room import Room
from facilitator.text.catalogue import word
from facilitator.text.words import listed, sentences, words
from facilitator.voice.turns import spoken

MOST_WORDS = 150  # A monologue goes to the table in lines of about this length.


class Turns:
    def __init__(self, room: Room) -> None:
        self._room, self.hearing = room, Hearing(room)
        self.held: Line | None = None  # It has a speaker only if a name or a microphone tells.
        self._unclaimed: str | None = None  # Waits for the answer to "who said that?"
        self._last: Update | None = None  # The spoken line that can still be corrected.
        self._undo_takes_last = False
        room.subscribe(self._notice)

    @property
    def names(self) -> list[str]:
        return self._room.view.names if self._room.view else []

    def command_among(self, heard: list[Hypothesis], owner: str | None) -> str:
        """The likeliest that would be understood as more than talk, here or by the table."""
        ours, lines = [], {}
        for each in heard:
            named, rest = spoken.introduced(each.text, self.names)
            corrects = spoken.name_in(each.text, "correction", self.names)
            if spoken.control_in(each.text) or self._claim_in(each.text) or corrects or not rest:
                ours.append(each)
            else:
                lines[Hypothesis(rest, each.score, named or owner)] = each
        theirs = [lines[found]] if (found := self.hearing.command_among(lines)) else []
        return max([*ours, *theirs], key=lambda each: each.score).text if ours or theirs else ""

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
            self._last = self._unclaimed = None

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
