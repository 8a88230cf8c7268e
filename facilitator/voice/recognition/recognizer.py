"""What a speech engine gives."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from facilitator.table.hearing import Hints, Hypothesis
from facilitator.voice.audio.samples import Samples

SHORT = 4.5  # Seconds, with the quiet at each end: longer sound is never a phrase.


class Transcript(NamedTuple):
    """`written` is what the engine writes by itself, which is nothing for noise.

    `weigh` takes longer, and gives every command that it may have been. It is told whether the
    written words are one. What its chances leave over is the chance of mere talk.

    `as_story` reads it with more care, once it is known to be no command.
    """

    written: Hypothesis
    weigh: Callable[[bool], list[Hypothesis]]
    as_story: Callable[[], str]


class Recognizer(Protocol):
    def recognise(self, audio: Samples, hints: Hints) -> Transcript: ...
