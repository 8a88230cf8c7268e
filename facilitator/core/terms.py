"""The game's vocabulary. The values are stored in saved games, so they never change."""

from enum import StrEnum, auto


class Phase(StrEnum):
    PLACE = auto()
    FRAMING = auto()
    PLAY = auto()
    STAKES = auto()
    CHOICE = auto()
    RITUAL = auto()
    TRANSCENDENCE = auto()
    OVER = auto()


class Verb(StrEnum):
    """Everything that a seat can do, at the grain that `legal` answers in."""

    PLACE = auto()
    PEOPLE = auto()
    BIZARRE = auto()
    DANGER = auto()
    DETAIL = auto()
    ADD = auto()
    PASS = auto()
    REDRAW = auto()
    REPLACE = auto()
    NARRATE = auto()
    DIFFICULT = auto()
    PERILOUS = auto()
    BOTH = auto()
    AIM = auto()
    WITHDRAW = auto()
    JUDGE = auto()
    ALLOW = auto()
    STAKES = auto()
    LETHAL = auto()
    RITUAL = auto()
    ACCEPT = auto()
    REFUSE = auto()
    CUT = auto()
    NAME = auto()
    TRANSCEND = auto()
    JOIN = auto()
    LEAVE = auto()
    RETURN = auto()
    VOLUNTEER = auto()
    STATS = auto()
    GOAL = auto()
    COMPONENT = auto()
    RISK = auto()
    DROP = auto()
    FUNCTION = auto()
    NEED = auto()
    RUSHED = auto()
    NPC = auto()
    NEXT = auto()
    PREPARE = auto()
    MOVE = auto()
    ROLL = auto()
    CHOOSE = auto()
    AGAIN = auto()
    RECOVER = auto()
    DOUBLE = auto()
    SUFFER = auto()
    SETTLE = auto()
    PAUSE = auto()
    RESUME = auto()
    ERASE = auto()
    LIMIT = auto()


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
