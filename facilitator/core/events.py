"""What happened. Events carry their results, so loading a game never decides anything again.

They are stored under their class names: a rename needs a migration.
"""

from facilitator.core.base import Frozen, Name, Prose, TextId
from facilitator.core.ritual.sheet import Entry, Part, Picked, Ritual, Roll
from facilitator.core.rules import Effects
from facilitator.core.search.scene import Call, Contribution, Stakes
from facilitator.core.state import Limit, Mark, Seat
from facilitator.core.terms import Outcome, Role, Stage, Status, Verb


class Event(Frozen):
    pass


class CareEvent(Event):
    """Anonymous, and out of undo's reach."""


class Paused(CareEvent):
    paused: bool


class LimitSet(CareEvent):
    limit: Limit


class Erased(CareEvent):
    texts: tuple[TextId, ...]


class SeatEvent(Event):
    pass


class Joined(SeatEvent):
    seat: Seat


class CardSwapped(SeatEvent):
    name: Name
    card: str


class PresenceChanged(SeatEvent):
    name: Name
    away: bool


class Passed(SeatEvent):
    by: Name


class Amended(SeatEvent):
    """A correction to the cast or the threads, which the rules know nothing of."""

    text: TextId


class SceneEvent(Event):
    pass


class SceneBegan(SceneEvent):
    """With no Seeker, the game is over."""

    number: int
    round: int
    seeker: Name | None
    lead: Name | None
    have_sought: tuple[Name, ...]


class Contributed(SceneEvent):
    contribution: Contribution


class Added(SceneEvent):
    by: Name
    to: TextId
    text: TextId


class Struck(SceneEvent):
    """Texts taken back, to be changed or redrawn."""

    texts: tuple[TextId, ...]
    redraw: bool = False


class Narrated(SceneEvent):
    by: Name
    text: TextId
    role: Role


class JudgementAsked(SceneEvent):
    act: int | None = None


class Allowed(SceneEvent):
    by: Name


class Called(SceneEvent):
    call: Call


class Withdrawn(SceneEvent):
    by: Name


class StakesStated(SceneEvent):
    stakes: Stakes


class RitualDeclared(SceneEvent):
    act: int


class Spared(SceneEvent):
    pass


class Resolved(SceneEvent):
    call: Call
    accepted: bool
    success: bool


class CutProposed(SceneEvent):
    by: Name


class SceneCut(SceneEvent):
    pass


class FragmentWon(SceneEvent):
    name: Name
    fragments: int


class FragmentLost(SceneEvent):
    name: Name


class PriceTold(SceneEvent):
    name: Name
    text: TextId


class NameSpoken(SceneEvent):
    name: Name
    text: TextId


class StoryEnded(SceneEvent):
    name: Name
    status: Status


class RitualEvent(Event):
    pass


class RitualOpened(RitualEvent):
    ritual: Ritual


class StatsSet(RitualEvent):
    name: Name
    power: int
    vision: int


class Entered(RitualEvent):
    entries: tuple[Entry, ...]


class Dropped(RitualEvent):
    what: Prose
    kind: Verb | None = None  # Format 1 dropped it from every list.


class FunctionTaken(RitualEvent):
    part: Part


class FunctionNeeded(RitualEvent):
    function: Prose


class Rushed(RitualEvent):
    pass


class Unrushed(RitualEvent):
    pass


class NpcJoined(RitualEvent):
    name: Prose


class StageBegan(RitualEvent):
    stage: Stage
    outcome: Outcome | None = None
    catastrophe: bool | None = None


class Prepared(RitualEvent):
    name: Name
    picks: tuple[Picked, ...]


class MoveChosen(RitualEvent):
    part: Part


class Rolled(RitualEvent):
    roll: Roll
    npc: bool = False


class Chose(RitualEvent):
    name: Name
    options: tuple[int, ...]


class Affected(RitualEvent):
    name: Name
    effects: Effects


class Burdened(RitualEvent):
    """A debt or a condition in the table's own words."""

    name: Name
    text: TextId
    is_debt: bool


class Recovered(RitualEvent):
    name: Name
    scene: bool  # A recovery scene, as against a double rolled elsewhere.
    burnout_ends: bool


class Settled(RitualEvent):
    name: Name
    what: Prose


class Marked(RitualEvent):
    name: Name
    mark: Mark


class RiskCameTrue(RitualEvent):
    risk: Entry
    unforeseen: bool = False


class RitualDone(RitualEvent):
    """A circle's last word, after whatever a catastrophe has brought."""


class RiteClosed(RitualEvent):
    pass


EVENT_TYPES: dict[str, type[Event]] = {
    kind.__name__: kind for family in Event.__subclasses__() for kind in family.__subclasses__()
}
