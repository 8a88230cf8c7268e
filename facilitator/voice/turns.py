"""Pieces of speech become lines: a pause to think is bridged, and a short command goes at once."""

from dataclasses import dataclass

from facilitator.core.base import Name
from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.language.reading import Request
from facilitator.language.talk import Talk, kind_of
from facilitator.language.text import listed, sentences, words
from facilitator.table.messages import Line, Say, Tone, Update
from facilitator.table.room import Room
from facilitator.table.setup import agrees, declines
from facilitator.table.table import Table, is_anonymous
from facilitator.voice import wording
from facilitator.voice.attribution import Guess, attribute, guess

MOST_WORDS = 150  # A monologue goes to the table in lines of about this length.


@dataclass(frozen=True)
class Piece:
    text: str
    speaker: Name | None = None  # Only when a name or a player's own microphone tells.


class Turns:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.held: Piece | None = None
        self._unclaimed: str | None = None  # Waits for the answer to "who said that?"
        self._last: Update | None = None  # The spoken line that can still be corrected.
        self._undo_takes_last = False
        self._last_speaker: Name | None = None
        room.subscribe(self._notice)

    @property
    def names(self) -> list[Name]:
        return [seat.name for seat in self._room.table.state.people] if self._room.table else []

    def is_command(self, text: str, owner: Name | None = None) -> bool:
        """Whether these words would be understood as more than talk."""
        if wording.control_in(text):
            return True
        if not (table := self._room.table):
            return agrees(text) or declines(text)
        if self._claim_in(text) or wording.name_in(text, "correction", self.names):
            return True
        named, rest = wording.introduced(text, self.names)
        return not rest or self._guesses(table, Piece(rest, named or owner))[0].is_command

    async def hear(self, text: str, owner: Name | None = None) -> None:
        if not (table := self._room.table):
            self._hold(Piece(text))
            if self.held == Piece(text) and self.is_command(text) and len(words(text)) > 1:
                await self.flush()
        elif self._unclaimed and (claimant := self._claim_in(text)):
            await self._room.submit(Line(self._unclaimed, claimant, spoken=True))
        elif speaker := wording.name_in(text, "correction", self.names):
            await self._correct(text, speaker)
        else:
            named, rest = wording.introduced(text, self.names)
            for piece in self._split(table, Piece(rest, named or owner)):
                await self._take(table, piece)

    async def flush(self) -> None:
        """The turn in hand is over."""
        piece, self.held = self.held, None
        if not piece or not piece.text:
            return
        if not (table := self._room.table):
            await self._room.submit(Line(wording.as_list_of_names(piece.text), spoken=True))
            return
        guesses = self._guesses(table, piece)
        if len(guesses) > 1:
            names = listed((name for name in self.names if self._could(table, piece, name)), "or")
            self.tell(piece.text, wording.sentence("who", names=names), Tone.PROMPT)
            self._unclaimed = piece.text
            return
        made = guesses[0]
        update = await self._room.submit(Line(piece.text, made.speaker, spoken=True))
        if update.erased or made.reading.request is Request.UNDO:
            return
        if made.verbs or update.say:
            self._last = update
            stored = made.verbs not in ([], [Verb.PASS]) and not is_anonymous(made.reading)
            self._undo_takes_last = update.accepted and (stored or update.request is Request.USE)

    def tell(self, heard: str, text: str, tone: Tone = Tone.NOTE, erased: bool = False) -> None:
        """Answers a spoken line that never reaches the table."""
        line, request = Line(heard, spoken=True), Request.X if erased else None
        self._room.publish(Update((Say(text, tone),), line=line, request=request))

    def _notice(self, update: Update) -> None:
        if update.erased:
            self.held = None
        if update.line and (update.say or update.told):
            self._last = self._unclaimed = None
            self._last_speaker = update.speaker or self._last_speaker

    def _claim_in(self, text: str) -> Name | None:
        if not self._unclaimed:
            return None
        return wording.name_in(text, "reply", self.names, least=0.6)

    def _could(self, table: Table, piece: Piece, name: Name) -> bool:
        made = guess(table, piece.text, name)
        return made.accepted and made.is_command

    def _guesses(self, table: Table, piece: Piece) -> list[Guess]:
        if piece.speaker:
            return [guess(table, piece.text, piece.speaker)]
        return attribute(table, piece.text, self._last_speaker)

    def _split(self, table: Table, piece: Piece) -> list[Piece]:
        """A call so quick that it shares an utterance with the Seeker's action."""
        *action, last = sentences(piece.text) or [""]
        if piece.speaker or table.state.phase is not Phase.PLAY or not action:
            return [piece]
        calls = not set(CALLS).isdisjoint(attribute(table, last)[0].verbs)
        if calls and wording.is_own_deed(" ".join(action)) and not wording.dangles(action[-1]):
            return [Piece(" ".join(action)), Piece(last)]
        return [piece]

    async def _take(self, table: Table, piece: Piece) -> None:
        made, held = self._guesses(table, piece)[0], self.held
        if held and made.reading.request is Request.X and self._guesses(table, held)[0].verbs:
            # Told to the table first, it would be stored and the AI Eyes would answer it.
            self.tell(piece.text, wording.sentence("dropped"), erased=True)
            return
        if held and not self._goes_on(table, held, piece, made):
            await self.flush()
        whole = self._hold(piece)
        made = self._guesses(table, whole)[0]
        # "Okay" or "no" often only opens a sentence, and as an answer it would end the scene.
        opens = table.context(made.speaker).book.is_only(whole.text, "leads")
        hasty = opens and not {Verb.ACCEPT, Verb.REFUSE}.isdisjoint(made.verbs)
        urgent = made.reading.request is Request.DISTRESS
        if urgent or (made.is_whole and not hasty) or len(words(whole.text)) > MOST_WORDS:
            await self.flush()

    def _goes_on(self, table: Table, held: Piece, piece: Piece, made: Guess) -> bool:
        if piece.speaker and piece.speaker != held.speaker:
            return False
        if not held.text:
            return True
        if is_anonymous(made.reading):
            return False
        together = self._guesses(
            table, Piece(f"{held.text.rstrip('.')} {piece.text}", held.speaker)
        )
        before = self._guesses(table, held)[0]
        if wording.dangles(held.text) or (before.is_command and together[0].is_whole):
            return True
        book = table.context(made.speaker).book
        if made.is_command or kind_of(book, held.text) is Talk.NOISE:
            return False
        return (
            bool(piece.speaker)
            or table.state.phase is not Phase.PLAY
            or (made.speaker == before.speaker)
        )

    def _hold(self, piece: Piece) -> Piece:
        if self.held:
            text = wording.joined(self.held.text, piece.text, self.names)
            piece = Piece(text, self.held.speaker or piece.speaker)
        self.held = piece
        return piece

    async def _correct(self, text: str, speaker: Name) -> None:
        if self.held and self.held.text:
            self.held = Piece(self.held.text, speaker)
        elif self._last and self._last.line:
            self.held = Piece(self._last.line.text, speaker)
            if self._undo_takes_last:
                await self._room.submit(Line("/undo"))
        else:
            self.tell(text, wording.sentence("nothing_to_correct"))
        await self.flush()
