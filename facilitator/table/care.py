"""What becomes of a line that shows distress or self-harm. It is read before anything else."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.reading.meaning import Meaning
from facilitator.reading.talk import CLAUSE_LENGTH
from facilitator.safety.distress import Concern, Harm, concern_in
from facilitator.table.messages import Care, Line
from facilitator.text.catalogue import word
from facilitator.text.phrases import phrasebook
from facilitator.text.words import same, words

T = TypeVar("T")
PRICES = {Verb.ACCEPT, Verb.REFUSE, Verb.PREPARE, Verb.CHOOSE, Verb.RISK}


class Held(NamedTuple):
    """A line that waits, in memory alone, for its player to say whether it is the story."""

    line: Line
    harm: Harm
    may_be_daring: bool


def response_to(concern: Concern) -> Care:
    if not concern.sure:
        return Care.ASKED
    return Care.PAUSED if concern.harm is Harm.DISTRESS else Care.VEILED


def is_ordinary(concern: Concern, line: Line, meaning: Meaning) -> bool:
    """Whether a line that is only in doubt is explained by the move that it makes."""
    is_listed = meaning.commands and not any(each.prose for each in meaning.commands)
    # The rules themselves ask for a drop of blood, for fears, and whether an injury is accepted.
    is_a_price = concern.is_faint and concern.harm is Harm.SELF_HARM and set(meaning.verbs) & PRICES
    names_a_topic = Verb.LIMIT in meaning.verbs
    return not concern.sure and bool(
        names_a_topic or is_a_price or (is_listed and line.text.startswith("/"))
    )


def verdict_on(harm: Harm, answer: str) -> Concern | bool:
    """True if the answer clears the held line, and False if it is no answer."""
    book, more = phrasebook(), concern_in(answer)
    if book.has_shape(answer, "about_myself"):
        return Concern(Harm.DISTRESS, sure=True)
    if book.has_shape(answer, "only_story") or book.has_shape(answer, "yes"):
        return more if more and more.sure else True
    is_plain = len(words(answer)) <= CLAUSE_LENGTH and book.lists["negations"].isdisjoint(
        words(answer)
    )
    if is_plain and not more and book.has_shape(answer, "affirms"):
        return True
    return book.has_shape(answer, "no") and Concern(harm, sure=True)


class Carer:
    def __init__(self) -> None:
        self.held: dict[Name, Held] = {}
        self._cleared: dict[Name, str] = {}  # Nobody is asked twice about a line said again.

    def weigh(self, seat: Name, line: Line) -> tuple[Line, Concern | None]:
        """The line to go on with, which is the held one if this clears it. Nothing changes."""
        held = self.held.get(seat)
        verdict = held and verdict_on(held.harm, line.text)
        if held and verdict:
            return held.line, None if verdict is True else verdict
        is_cleared = seat in self._cleared and same(line.text, self._cleared[seat])
        return line, None if is_cleared else concern_in(line.text)

    def settle(self, seat: Name, line: Line, concern: Concern | None) -> str | None:
        """What to say of a held line that has been cleared, or passed over without an answer."""
        held = self.held.pop(seat, None)
        if concern and not concern.sure:
            self.held[seat] = Held(line, concern.harm, concern.may_be_daring)
        elif held and line is held.line and not concern:
            self._cleared[seat] = line.text
        if not held or concern:
            return None
        return "care.cleared" if line is held.line else "care.left_out"

    def vouch_for(self, seat: Name) -> Line | None:
        """Clears a deed in doubt, which another person has judged to be a risk in the story."""
        if not (held := self.held.get(seat)) or not held.may_be_daring:
            return None
        del self.held[seat]
        self._cleared[seat] = held.line.text
        return replace(held.line, speaker=seat)

    def forget(self) -> None:
        self.held.clear()
        self._cleared.clear()


def with_care(dialogue: Generator[str, str, T], help_line: str) -> Generator[str, str, T]:
    """Before there is a game to pause, a line of concern answers no question."""
    carer, question = Carer(), next(dialogue)
    asking = question
    while True:
        line, concern = carer.weigh("", Line((yield asking)))
        carer.settle("", line, concern)
        if concern and concern.sure:
            asking = f"{word('care.before_play', help_line=help_line)}\n{question}"
        elif concern:
            asking = word("care.check_before_play")
        else:
            try:
                asking = question = dialogue.send(line.text)
            except StopIteration as finished:
                result: T = finished.value
                return result
