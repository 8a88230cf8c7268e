"""The X-card takes what the table last saw, and nothing more."""

from facilitator.core.commands import Point
from facilitator.core.terms import Verb
from facilitator.reading.meaning import Context
from facilitator.store.game import SavedGame
from facilitator.table.referee import Origin, Referee
from facilitator.text.catalogue import word


class Eraser:
    def __init__(self, game: SavedGame, referee: Referee) -> None:
        self._game, self._referee = game, referee
        self._undone_before: int | None = None  # The next text's id when words were taken back.
        self._in_a_row = 0

    def after_undo(self, *, had_words: bool) -> None:
        if had_words:
            self._undone_before = self._game.texts.next_id

    def erase(self, context: Context) -> str:
        """Gives what to tell the table."""
        undone_before, self._undone_before = self._undone_before, None
        again = self._game.just_erased()
        self._in_a_row *= again
        if undone_before == self._game.texts.next_id:
            return word("care.erased")  # Those words have left the game, and only screens are left.
        # AI Eyes refill what an X-card empties, so a second one has to reach past their new lines.
        if not (texts := self._game.texts.latest_narration(past_generated=again)):
            return word("care.nothing_to_erase")
        self._referee.play(context, [Point(Verb.ERASE, context.seat, texts)], Origin())
        self._in_a_row += 1
        return word("care.erased" if self._in_a_row == 1 else "care.erased_more", n=self._in_a_row)
