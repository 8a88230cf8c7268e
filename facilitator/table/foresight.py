"""What a model is asked before anybody needs it: framing, and each person's suggestions."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from facilitator.core.asks import waiting_for
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Phase, Verb
from facilitator.narrator.cues import Proposal
from facilitator.narrator.model import eyes, hints
from facilitator.narrator.model.narrator import Narrator
from facilitator.narrator.model.task import Task
from facilitator.narrator.stage import Stage
from facilitator.table.table import Table

Fetch = asyncio.Task[list[Proposal]]
# All that an answer rests on. When any of it changes, the answer is stale.
Key = tuple[object, ...]
PATIENCE = 3  # Deadlines allowed for suggestions, which nobody waits for.


def framing_key(state: State) -> Key:
    scene = state.scene
    return (scene.given(Verb.PLACE), scene.given(Verb.PEOPLE), *eyes.owed_by_ai(state))


class Foresight:
    def __init__(self, table: Table, narrator: Narrator, landed: Callable[[], None]) -> None:
        self._table, self._narrator, self._landed = table, narrator, landed
        self._fetches: dict[Key, Fetch] = {}
        # Whoever has asked for ideas in free play gets fresh ones each line, not once a scene.
        self._shy: set[Name] = set()

    def look_ahead(self) -> None:
        wanted = dict(self._wanted())
        for key in self._fetches.keys() - wanted.keys():
            self._fetches.pop(key).cancel()
        # A local server takes one request at a time, and the Eyes' own lines come first.
        if self._table.performer.pending or not self._narrator.available:
            return
        stage = self._table.performer.oracle.stage(self._table.state)
        for key in [key for key in wanted if key not in self._fetches]:
            task = wanted[key](stage)
            seconds = self._narrator.settings.deadline_seconds
            seconds *= 1 if task.template == "frame" else PATIENCE
            self._fetches[key] = asyncio.create_task(self._fetch(task, stage, seconds))

    def forget(self) -> None:
        while self._fetches:
            self._fetches.popitem()[1].cancel()

    def framing(self) -> Fetch | None:
        return self._fetches.pop(framing_key(self._table.state), None)

    def suggestions(self, seat: Name) -> list[Proposal]:
        """Only what has already come. Once they are taken, the next three are fetched."""
        key = self._suggestion_key(seat)
        ready = key in self._fetches and self._fetches[key].done()
        found = self._fetches.pop(key).result() if ready else []
        if self._table.state.phase is Phase.PLAY:
            self._shy.add(seat)
        self._narrator.said.extend(each.words for each in found)
        return found

    async def _fetch(self, task: Task, stage: Stage, seconds: float) -> list[Proposal]:
        found = await self._narrator.propose(task, stage, seconds)
        self._landed()
        return found

    def _wanted(self) -> Iterator[tuple[Key, Callable[[Stage], Task]]]:
        state = self._table.state
        if state.paused:
            return
        if state.phase is Phase.FRAMING and state.scene.given(Verb.PEOPLE):
            yield from [(framing_key(state), eyes.frame)] * bool(eyes.owed_by_ai(state))
        present = (seat.name for seat in state.people if not seat.away)
        for seat in dict.fromkeys([*waiting_for(state), *present]):
            if subject := hints.subject(state, seat):
                yield self._suggestion_key(seat), partial(self._suggest, seat, subject)

    def _suggest(self, seat: Name, subject: str, stage: Stage) -> Task:
        task = hints.suggest(stage, seat, subject)
        seen = [each.words for each in self._table.questions.of(seat).offered]
        return replace(task, facts=task.facts | {"already_offered": seen})

    def _suggestion_key(self, seat: Name) -> Key:
        state = self._table.state
        scene, subject = state.scene, hints.subject(state, seat)
        rests_on: object = scene.call
        if subject is Verb.DANGER:
            rests_on = scene.given(Verb.PEOPLE)
        elif state.ritual:
            rests_on = (state.ritual.number, state.ritual.entries)
        elif state.phase is Phase.PLAY:
            rests_on = self._table.game.texts.next_id if seat in self._shy else scene.contributions
        return (seat, subject, scene.number, scene.seeker, scene.given(Verb.PLACE), rests_on)
