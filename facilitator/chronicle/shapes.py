"""A game told as a story. These shapes are the JSON export, so a change needs a new FORMAT."""

from dataclasses import dataclass, field
from typing import Literal

FORMAT = 1
FOR_PAGES_ONLY = ("finale", "paid")  # Fields that the JSON leaves out.
Voice = Literal["fetish", "vessel", "world"]


@dataclass(kw_only=True)
class Told:
    kind: Literal["told"] = "told"
    by: str
    voice: Voice
    text: str
    closing: bool = False


@dataclass(kw_only=True)
class Judged:
    """A call. It is still open if `accepted` is None."""

    kind: Literal["call"] = "call"
    call: str
    caller: str
    actor: str
    on_mortal: bool
    action: str
    stakes: str
    lethal: bool
    ritual_act: str | None
    accepted: bool | None
    success: bool | None
    text: str


@dataclass(kw_only=True)
class Moved:
    kind: Literal["move"] = "move"
    by: str
    stage: str
    move: str
    stat: str
    dice: list[int]
    total: int
    result: str
    text: str
    prices_paid: list[str] = field(default_factory=list)
    mercies_kept: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Happened:
    """What the rules made of it: a fragment, a death, a stage of a ritual."""

    kind: str
    text: str


@dataclass(kw_only=True)
class Participant:
    name: str
    function: str | None
    npc: bool = False
    preparation: list[str] = field(default_factory=list)
    execution: str | None = None
    closing: str | None = None


@dataclass(kw_only=True)
class Ritual:
    kind: Literal["ritual"] = "ritual"
    number: int
    stage: str
    goals: list[str]
    components: list[str]
    risks: list[str]
    reach: str
    rushed: bool
    untaken: list[str]
    participants: list[Participant]
    outcome: str | None
    catastrophe: bool | None
    finale: bool
    beats: list["Moment"]


Moment = Told | Judged | Moved | Happened | Ritual


@dataclass(kw_only=True)
class Element:
    kind: str
    by: str
    text: str


@dataclass(kw_only=True)
class Scene:
    number: int
    round: int
    player: str
    fetish: str
    title: str
    elements: list[Element]
    beats: list[Moment]


@dataclass(kw_only=True)
class Fetish:
    player: str
    name: str
    about: str
    acts: list[str]
    status: str
    fragments: int
    divine_name: str | None
    marks: list[str]
    paid: list[str]
    scenes: list[int]


@dataclass(kw_only=True)
class Vessel:
    name: str
    power: int
    vision: int
    carries: str


@dataclass(kw_only=True)
class CastEntry:
    name: str
    role: str | None
    first_seen: str
    scenes: list[int]


@dataclass(kw_only=True)
class Chronicle:
    format: int = FORMAT
    game: str
    title: str
    players: list[str]
    ai_eyes: list[str]
    finished: bool
    fragments_needed: int
    fetishes: list[Fetish]
    scenes: list[Scene]
    mortals: list[CastEntry]
    vessels: list[Vessel]
    rituals: list[Ritual]
