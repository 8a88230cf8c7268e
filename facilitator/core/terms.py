"""The game's vocabulary. The values are stored in saved games, so they never change."""

from enum import Flag, StrEnum, auto
from functools import cache


class Phase(StrEnum):
    PLACE = auto()
    FRAMING = auto()
    PLAY = auto()
    STAKES = auto()
    CHOICE = auto()
    RITUAL = auto()
    TRANSCENDENCE = auto()
    OVER = auto()


class Trait(Flag):
    SEARCH = auto()  # A circle has no use for it.
    HUMAN = auto()  # No AI Eye may use it.
    AFTER_THE_END = auto()
    CARE = auto()  # Anonymous, and open to anyone at any time.
    DECISION = auto()  # Asked for, it cannot be passed: there is nothing to suggest.
    PERSONAL = auto()  # It does a different thing for each player.
    PROSE = auto()  # It only carries a person's own words, which a pause may have cut short.
    ONE_TEXT = auto()
    LABEL = auto()  # Its words name something on the sheet, and are no line of the story.
    TOLD = PROSE | ONE_TEXT  # Any words will do for it, so an idea for it can be reworded.

    @cache  # Traits live for ever, and `in` is slow on a Flag.
    def fits(self, intent: str | None) -> bool:
        return intent in VERBS and self in VERBS[intent].traits


class Verb(StrEnum):
    """At the grain that `legal` answers in."""

    traits: Trait

    def __new__(cls, name: str, traits: Trait | None = None) -> "Verb":
        verb = str.__new__(cls, name)
        verb._value_, verb.traits = name, traits or Trait(0)
        return verb

    PLACE = "place", Trait.SEARCH | Trait.TOLD
    PEOPLE = "people", Trait.SEARCH | Trait.TOLD
    BIZARRE = "bizarre", Trait.SEARCH | Trait.TOLD
    DANGER = "danger", Trait.SEARCH | Trait.TOLD
    DETAIL = "detail", Trait.SEARCH | Trait.TOLD
    ADD = "add", Trait.PROSE
    PASS = "pass"
    REDRAW = "redraw", Trait.HUMAN
    REPLACE = "replace", Trait.HUMAN | Trait.PROSE
    NARRATE = "narrate", Trait.AFTER_THE_END | Trait.TOLD
    DIFFICULT = "difficult", Trait.SEARCH
    PERILOUS = "perilous", Trait.SEARCH
    BOTH = "both", Trait.SEARCH
    AIM = "aim", Trait.SEARCH
    WITHDRAW = "withdraw", Trait.SEARCH
    JUDGE = "judge", Trait.SEARCH
    ALLOW = "allow", Trait.SEARCH
    STAKES = "stakes", Trait.SEARCH | Trait.TOLD
    LETHAL = "lethal", Trait.SEARCH | Trait.TOLD
    RITUAL = "ritual", Trait.SEARCH
    ACCEPT = "accept", Trait.SEARCH | Trait.DECISION
    REFUSE = "refuse", Trait.SEARCH
    CUT = "cut", Trait.SEARCH
    NAME = "name", Trait.SEARCH | Trait.TOLD
    TRANSCEND = "transcend", Trait.SEARCH | Trait.TOLD
    JOIN = "join", Trait.HUMAN
    LEAVE = "leave", Trait.HUMAN | Trait.PERSONAL
    RETURN = "return", Trait.HUMAN | Trait.AFTER_THE_END | Trait.PERSONAL
    VOLUNTEER = "volunteer", Trait.HUMAN | Trait.PERSONAL
    SWAP = "swap", Trait.SEARCH | Trait.HUMAN | Trait.PERSONAL
    AMEND = "amend", Trait.SEARCH | Trait.HUMAN | Trait.AFTER_THE_END
    STATS = "stats", Trait.PERSONAL
    GOAL = "goal", Trait.PROSE
    COMPONENT = "component", Trait.PROSE
    RISK = "risk", Trait.PROSE
    DROP = "drop"
    FUNCTION = "function", Trait.PERSONAL | Trait.LABEL
    NEED = "need", Trait.LABEL
    RUSHED = "rushed"
    UNRUSHED = "unrushed"
    NPC = "npc", Trait.LABEL
    NEXT = "next", Trait.DECISION
    PREPARE = "prepare", Trait.PERSONAL
    MOVE = "move", Trait.PERSONAL | Trait.LABEL
    ROLL = "roll", Trait.DECISION | Trait.PERSONAL
    CHOOSE = "choose", Trait.DECISION | Trait.PERSONAL
    AGAIN = "again"
    RECOVER = "recover", Trait.DECISION | Trait.PERSONAL
    DOUBLE = "double", Trait.PERSONAL
    SUFFER = "suffer", Trait.PERSONAL | Trait.LABEL
    SETTLE = "settle", Trait.PERSONAL
    PAUSE = "pause", Trait.CARE
    RESUME = "resume", Trait.CARE
    ERASE = "erase", Trait.CARE
    LIMIT = "limit", Trait.CARE


VERBS: dict[str | None, Verb] = {verb: verb for verb in Verb}
ELEMENTS = (Verb.PEOPLE, Verb.BIZARRE, Verb.DANGER)
CALLS = (Verb.DIFFICULT, Verb.PERILOUS, Verb.BOTH)
SHEET_LISTS = (Verb.GOAL, Verb.COMPONENT, Verb.RISK)
DANGER_PARTS = ("who", "how", "why")


class Mode(StrEnum):
    SEARCH = auto()
    CIRCLE = auto()


class Order(StrEnum):
    ALTERNATING = auto()
    SEQUENTIAL = auto()


class Rituals(StrEnum):
    FINALE = auto()
    STAGED = auto()
    QUICK = auto()


class Ending(StrEnum):
    VEILED = auto()
    WALK_AWAY = "walk-away"


class Status(StrEnum):
    SEEKING = auto()
    DEAD = auto()
    TRANSCENDED = auto()


class Role(StrEnum):
    """What a piece of free narration is to the scene."""

    ACTION = auto()
    REMARK = auto()  # A question or its answer: nothing that can be called.
    ASIDE = auto()
    CLOSING = auto()


class Stage(StrEnum):
    PLANNING = auto()
    PREPARATION = auto()
    EXECUTION = auto()
    CLOSING = auto()
    DONE = auto()


class Stat(StrEnum):
    POWER = auto()
    VISION = auto()

    @property
    def other(self) -> "Stat":
        return Stat.VISION if self is Stat.POWER else Stat.POWER


class Result(StrEnum):
    STRONG = auto()
    WEAK = auto()
    MISS = auto()


class Outcome(StrEnum):
    SUCCESS = auto()
    COST = auto()
    FAILURE = auto()
