"""The one place where a game changes: a line is decided, saved, and only then reported."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.commands import Command
from facilitator.core.game import evolve
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.cues import Cue, Job, invited
from facilitator.narrator.invitations import invitations
from facilitator.reading.meaning import Context, decide_all
from facilitator.store.game import SavedGame, Turn, Undone
from facilitator.table.floor import Floor
from facilitator.table.host import Host
from facilitator.table.messages import Kind, Update
from facilitator.table.scheduler import Scheduler
from facilitator.table.transcript import prose_of
from facilitator.text.story import Passage
from facilitator.world.world import World


@dataclass(frozen=True)
class Origin:
    """Where a line's words came from, when a person did not simply make them up."""

    generated: bool = False
    source: str = ""
    about: str = ""


def turn_kind(events: Sequence[ev.Event], origin: Origin) -> Turn:
    if all(isinstance(event, ev.CareEvent) for event in events):
        return Turn.CARE
    unseen = all(isinstance(event, ev.Passed) for event in events)
    return Turn.FOLLOW if origin.generated or unseen else Turn.LINE


def passages(context: Context, commands: Sequence[Command], origin: Origin) -> list[Passage]:
    """The prose that these commands hold, leaving out whatever a rejected reading wrote."""
    kinds: dict[int, Verb] = {}
    for command in commands:
        kinds |= dict.fromkeys(command.prose, command.verb)
    scene = context.state.scene.number
    return [
        Passage(text, context.seat, kinds[text], words, scene, *astuple(origin))
        for text, words in context.written.items()
        if text in kinds
    ]


class Referee:
    def __init__(
        self, game: SavedGame, world: World, host: Host, scheduler: Scheduler, floor: Floor
    ) -> None:
        self._game, self._world, self._host, self._scheduler = game, world, host, scheduler
        self._floor = floor
        self.changes = 0
        self.invited: list[Cue] = []  # Narration that the latest changes call for.

    @property
    def state(self) -> State:
        return self._game.state

    def context(self, seat: Name) -> Context:
        return Context(self._game.state, seat, self._world.story, self._world.book)

    def play(
        self, context: Context, commands: Sequence[Command], origin: Origin
    ) -> Update | Refusal:
        before = self._game.state
        events = decide_all(before, commands)
        if isinstance(events, Refusal):
            return events
        if not events:
            return Update()
        told = passages(context, commands, origin)
        self._game.commit(turn_kind(events, origin), events, told, context.seat)
        self.changes += 1
        kind = Kind.STORY if origin.generated else Kind.ECHO
        says = prose_of(before, events, told, context.story, kind) + self._host.reports(
            before, events
        )
        struck = tuple(
            text for each in events if isinstance(each, ev.Struck) for text in each.texts
        )
        if not origin.generated:
            self._interrupt(anew=any(isinstance(event, ev.CareEvent) for event in events))
            self._floor.heard(context.seat, [command.verb for command in commands])
        self._hand_round(before, events)
        return Update(tuple(says), told=tuple(told), struck=struck)

    def _hand_round(self, state: State, events: Sequence[ev.Event]) -> None:
        for event in events:
            self.invited += invited(state, event)
            for each in invitations(self._world, state, event):
                if each.seat and state.is_ai(each.seat):
                    self.invited.append(Cue(Job.PART, each.seat, state, event, invitation=each))
                else:
                    self._floor.invite([each])
            state = evolve(state, event)

    def undo(self) -> Undone | None:
        if (taken := self._game.undo()) is not None:
            self._interrupt(anew=True)
        return taken

    def _interrupt(self, *, anew: bool) -> None:
        """A person has changed the game, so whatever was about to be narrated is out of date."""
        self._scheduler.drop(ahead_too=anew)
        self.invited = []
