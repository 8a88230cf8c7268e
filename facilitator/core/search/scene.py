"""The open scene. It holds ids of texts, and only the latest few, so it stays small."""

from facilitator.core.base import Frozen, Name, TextId
from facilitator.core.terms import ELEMENTS, Verb


class Contribution(Frozen):
    """A place, an element or a detail. A danger given in parts needs three texts."""

    kind: Verb
    by: Name
    texts: tuple[TextId, ...]
    needs: int = 1

    @property
    def whole(self) -> bool:
        return len(self.texts) >= self.needs


class Action(Frozen):
    by: Name
    text: TextId
    resolved: bool = False
    spared: bool = False  # Lethal stakes were refused, and may not be stated again.


class Stakes(Frozen):
    by: Name
    texts: tuple[TextId, ...]
    lethal: bool = False


class Call(Frozen):
    kind: Verb
    caller: Name
    actor: Name
    action: TextId
    act: int | None = None  # Which of the card's acts, once declared a Ritual Action.
    stakes: Stakes | None = None


class Scene(Frozen):
    number: int = 1
    seeker: Name | None = None
    lead: Name | None = None  # The Eye who is asked first.
    contributions: tuple[Contribution, ...] = ()
    actions: tuple[Action, ...] = ()
    uncalled: int = 0
    seeker_actions: int = 0
    judging: bool = False
    held_act: int | None = None
    call: Call | None = None
    cut_by: Name | None = None
    latest: TextId | None = None  # The Seeker's latest narration in play.
    answered: bool = True
    fresh: tuple[TextId, ...] = ()  # AI Eyes' lines that nobody has built on yet.
    transcending: bool = False

    def given(self, kind: Verb) -> Contribution | None:
        return next((each for each in self.contributions if each.kind is kind), None)

    def given_by(self, name: Name) -> list[Contribution]:
        return [each for each in self.contributions if each.by == name]

    def elements_from(self, name: Name) -> int:
        return sum(each.kind in ELEMENTS and each.whole for each in self.given_by(name))

    def action(self, text: TextId) -> Action | None:
        return next((action for action in self.actions if action.text == text), None)

    @property
    def declared_act(self) -> int | None:
        return self.call.act if self.call else self.held_act

    def same_side(self, one: Name, other: Name) -> bool:
        return (one == self.seeker) == (other == self.seeker)

    @property
    def acted(self) -> bool:
        """Whether the Seeker's latest narration was an action, and not a question."""
        return any(action.text == self.latest for action in self.actions)

    @property
    def missing(self) -> list[Verb]:
        standing = {each.kind for each in self.contributions if each.whole}
        return [kind for kind in ELEMENTS if kind not in standing]
