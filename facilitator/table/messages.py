"""What front ends send to the table, and what they get back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from facilitator.core.base import Name, TextId
from facilitator.reading.meaning import Request
from facilitator.text.names import FACILITATOR
from facilitator.text.story import Passage

MAX_LINE_LENGTH = 10_000


@dataclass(frozen=True)
class Line:
    """With no speaker, the text may start with "Name:"; else it is from whoever is awaited."""

    text: str
    speaker: Name | None = None
    spoken: bool = False
    unsure: bool = False  # It may have been misheard, so the table is asked before it counts.
    quiet: bool = False  # What is said in reply is not read out.
    private: bool = False  # Help, suggestions and refusals go to this seat alone.
    aloud: bool = False  # For a private line: the facilitator is to say its words to the room.
    question: str | None = None  # For a tap: the `question` of the view that offered it.
    topic: str | None = None  # For a draft: the `topic` of the view in which it was begun.


class Kind(StrEnum):
    STORY = auto()  # Told by an AI Eye or the oracle, or a suggestion that a person took.
    ECHO = auto()  # A person's own words, for screens that have not shown them already.
    HEADING = auto()
    CALL = auto()
    ROLL = auto()
    OUTCOME = auto()
    NOTE = auto()
    NOTICE = auto()  # A note that must be seen, whatever a screen is showing.
    PROMPT = auto()
    REFUSAL = auto()
    LIST = auto()  # The sheet, suggestions: several lines, set apart.
    CARD = auto()  # A reminder of the Seeker's card, for a screen that does not show it all along.
    TIP = auto()  # How to work the terminal.
    RECAP = auto()  # The story so far, for a screen that cannot draw the transcript.


class Care(StrEnum):
    PAUSED = auto()
    VEILED = auto()
    ASKED = auto()


UNSAID = (Kind.ECHO, Kind.HEADING)
IN_TRANSCRIPT = (Kind.STORY, Kind.ECHO, Kind.HEADING, Kind.CALL, Kind.ROLL, Kind.OUTCOME)


@dataclass(frozen=True)
class Say:
    text: str
    kind: Kind = Kind.NOTE
    speaker: Name = FACILITATOR
    to: Name | None = None  # For this seat's own screen only.
    passage: TextId | None = None
    brief: str | None = None  # In place of `text`, beside the seat's own question and ideas.
    on_screen: str | None = field(default=None, compare=False)  # The same, above its options.
    for_the_ear: str | None = field(default=None, compare=False)  # In place of `text`, aloud.


@dataclass(frozen=True)
class Update:
    say: tuple[Say, ...] = ()
    reason: str | None = None  # Why the line was refused.
    line: Line | None = None  # What this answers; None for a nudge or an AI Eye's late line.
    speaker: Name | None = None  # None for the X-card and its kin, which are anonymous.
    request: Request | None = None
    told: tuple[Passage, ...] = ()  # The person's words, as stored.
    struck: tuple[TextId, ...] = ()  # Passages that were changed or redrawn.
    erased: bool = False  # An X-card: nothing may be kept of what was typed or heard.
    care: Care | None = None  # The line was not played, and must not be shown or said.
    afresh: bool = False  # Screens must forget what they show, and draw `Table.transcript`.

    @property
    def accepted(self) -> bool:
        return self.reason is None

    @property
    def is_enquiry(self) -> bool:
        """Whether the line asked for something, and told nothing."""
        return self.request not in (None, Request.USE, Request.CORRECT)

    @property
    def after_transcript(self) -> list[Say]:
        """What a screen that is drawn afresh has still to show."""
        return [s for s in self.aloud if s.kind not in (*IN_TRANSCRIPT, Kind.RECAP)]

    @property
    def aloud(self) -> list[Say]:
        """What the whole room should hear that it has not heard already."""
        return [say for say in self.say if say.to is None and say.kind not in UNSAID]

    def answering(self, line: Line, seat: Name) -> "Update":
        """`to` marks what is for the speaker's ears; only a private line keeps it from the room."""
        # The room has not heard a suggestion yet; from a phone, its player chooses who says it.
        read_out = line.aloud if line.private else self.request is Request.USE

        def addressed(say: Say) -> Say:
            own = line.private and (say.to is not None or not self.accepted)
            kind = Kind.STORY if read_out and say.kind is Kind.ECHO else say.kind
            return replace(say, to=seat if own else None, kind=kind)

        kept = replace(line, text="") if self.care or len(line.text) > MAX_LINE_LENGTH else line
        return replace(self, say=tuple(map(addressed, self.say)), line=kept, speaker=seat)

    def then(self, later: "Update") -> "Update":
        return replace(self, say=self.say + later.say)
