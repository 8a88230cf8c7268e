"""What is open for each seat: the question's id, the suggestions offered, a doubt to settle."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex

from facilitator.core.asks import asked_of, asks
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.protocol import Proposal
from facilitator.reading.meaning import Doubt, Meaning

ID_BYTES = 8  # Random, so that an id from before a restart does not match either.


def topic_of(state: State, seat: Name) -> str:
    """What this seat's words would be filed under. Unlike an id, it outlasts a restart."""
    call, asked = state.scene.call, asked_of(state, seat)
    ritual = state.ritual and (state.ritual.number, state.ritual.stage.value)
    terms = asked and call and (call.kind.value, call.action, call.stakes and call.stakes.texts)
    return f"{state.scene.number} {ritual} {asked} {terms}"


@dataclass
class Open:
    id: str
    topic: object
    offered: list[Proposal] = field(default_factory=list)
    batches: int = 0
    doubt: Doubt | None = None


class Questions:
    def __init__(self, state: Callable[[], State]) -> None:
        self._state = state
        self._open: dict[Name, Open] = {}
        self._seen: State | None = None

    def refresh(self) -> None:
        state = self._state()
        if state is self._seen:
            return
        self._seen, owed, scene = state, asks(state), state.scene
        for seat in state.people:
            asked = next((ask.verb for ask in owed if ask.seat == seat.name), None)
            target = [a.text for a in scene.actions if not scene.same_side(a.by, seat.name)][-1:]
            ritual = state.ritual and (state.ritual.number, state.ritual.stage)
            topic = (scene.number, scene.seeker, state.phase, ritual, scene.call, asked, target)
            if seat.name not in self._open or self._open[seat.name].topic != topic:
                self._open[seat.name] = Open(token_hex(ID_BYTES), topic)

    def of(self, seat: Name) -> Open:
        self.refresh()
        return self._open[seat]

    def renew(self, seat: Name) -> None:
        """A new id for the same question, so that a double tap on "pass" counts once."""
        self.of(seat).id = token_hex(ID_BYTES)

    def forget(self) -> None:
        self._open.clear()
        self._seen = None


def is_settled(doubt: Doubt | None, meaning: Meaning) -> bool:
    """Half of a ritual's answer waits through story and side talk. Any other doubt lapses."""
    is_half = doubt and doubt.begun and doubt.begun.text
    is_dropped = meaning.note and meaning.note.key == "doubt.dropped"
    if is_half and not is_dropped:
        return bool(set(meaning.verbs) - {Verb.NARRATE})
    return bool(meaning.verbs or meaning.note)
