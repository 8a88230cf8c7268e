"""A command that a microphone was unsure of waits for anybody's yes or no."""

from dataclasses import dataclass, replace

from facilitator.core.terms import CALLS, Verb
from facilitator.reading.meaning import Meaning, Request
from facilitator.table.messages import Line
from facilitator.text.catalogue import word
from facilitator.text.phrases import phrasebook


@dataclass(frozen=True)
class Check:
    line: Line
    question: str
    pauses: bool  # Care gets the benefit of the doubt: the game stops while the table is asked.
    erases: bool

    def answer_in(self, text: str) -> bool | None:
        book = phrasebook()
        return (
            True if book.has_shape(text, "yes") else False if book.has_shape(text, "no") else None
        )


def check_of(line: Line, meaning: Meaning, *, is_paused: bool) -> Check:
    erases, stops = meaning.request is Request.X, Verb.PAUSE in meaning.verbs
    if erases or stops:
        question = word("check.x" if erases else "check.pause")
    elif kind := next((verb for verb in meaning.verbs if verb in CALLS), None):
        question = word("check.call", kind=kind.title())
    else:
        question = word("check.words", words=line.text.rstrip(".!?"))
    return Check(replace(line, unsure=False), question, (erases or stops) and not is_paused, erases)
