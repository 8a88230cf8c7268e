"""Format 1 held the table's own functions, moves, NPCs, debts and conditions in its events."""

import sqlite3
from collections.abc import Iterable

from facilitator.core import events as ev
from facilitator.core.base import Name, Prose, TextId
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.store import records

INSERT = "INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, 0, '', '', ?, NULL)"
RULED = (ev.Rolled, ev.Chose, ev.Prepared)  # The burdens that these bring are the rulebook's.


class Rewriter:
    """Replays a game, and files each of those words as a text of the turn that said it."""

    def __init__(self, connection: sqlite3.Connection, state: State) -> None:
        self._connection, self.state = connection, state
        self._words: dict[Prose, str] = {}
        self._turn = 0

    def rewritten(self, turn: int, events: list[ev.Event]) -> list[ev.Event]:
        self._turn, ruled = turn, any(isinstance(event, RULED) for event in events)
        found = []
        for event in events:
            found.append(event if ruled and isinstance(event, ev.Affected) else self._event(event))
            self.state = evolve(self.state, found[-1])
        return found

    def _file(self, verb: Verb, words: Prose, by: Name = "") -> TextId:
        row = (by, verb, words, self.state.scene.number, self._turn)
        text = self._connection.execute(INSERT, row).lastrowid
        assert text
        self._words[text] = str(words)
        return text

    def _held(self, words: Prose, among: Iterable[Prose]) -> Prose | None:
        return next((each for each in among if self._words.get(each, each) == words), None)

    def _functions(self) -> list[Prose]:
        return [*self.state.sheet.needed, *(part.function for part in self.state.sheet.parts)]

    def _event(self, event: ev.Event) -> ev.Event:
        state, is_known = self.state, self.state.rules.function
        match event:
            case ev.FunctionTaken(part=part) if not is_known(part.function):
                meets = self._held(part.function, self._functions())
                own = self._file(Verb.FUNCTION, part.function, part.name)
                return event.but(part=part.but(function=own, meets=meets))
            case ev.FunctionNeeded(function=words) if not is_known(words):
                had = self._held(words, self._functions())
                return event.but(function=had or self._file(Verb.NEED, words))
            case ev.NpcJoined():
                return event.but(name=self._file(Verb.NPC, event.name))
            case ev.Dropped():
                named = (*state.sheet.needed, *state.sheet.npcs)
                return event.but(what=self._held(event.what, named) or event.what)
            case ev.MoveChosen(part=part) if now := state.sheet.part(part.name):
                move = part.move
                move = move if is_known(move) else self._file(Verb.MOVE, move, part.name)
                return event.but(part=now.but(move=move, stat=part.stat))
            case ev.Rolled(roll=roll, npc=True):
                return event.but(roll=roll.but(name=self._held(roll.name, state.sheet.npcs)))
            case ev.Rolled(roll=roll) if now := state.sheet.part(str(roll.name)):
                return event.but(roll=roll.but(move=now.move or now.function))
            case ev.Affected(name=name, effects=effects) if effects.debt or effects.condition:
                if self._held(effects.condition, state.seat(name).conditions):
                    return event.but(effects=effects.but(condition=""))
                text = self._file(Verb.SUFFER, effects.debt or effects.condition, name)
                return ev.Burdened(name=name, text=text, is_debt=bool(effects.debt))
            case ev.Settled():
                borne = (*state.seat(event.name).debts, *state.seat(event.name).conditions)
                return event.but(what=self._held(event.what, borne) or "")
            case _:
                return event


def speaker_of(event: ev.Event) -> Name | None:
    """Format 1 did not keep who spoke, but most events tell."""
    holder = next((v for k, v in event if k in ("roll", "part", "contribution", "stakes")), event)
    named = getattr(holder, "by", None) or getattr(holder, "name", None)
    if isinstance(event, ev.Called | ev.Resolved):
        return event.call.caller if isinstance(event, ev.Called) else event.call.actor
    return named if isinstance(named, str) else None


def move_labels_to_texts(connection: sqlite3.Connection) -> None:
    (sources,) = connection.execute("SELECT sources FROM rulebook").fetchone()
    (_, _, first, _), *turns = connection.execute("SELECT id, events, snapshot, kind FROM turns")
    rewriter = Rewriter(connection, records.load_state(first, records.load_rulebook(sources)))
    for turn, stored, snapshot, kind in turns:
        events = rewriter.rewritten(turn, records.load_events(stored))
        connection.execute(
            "UPDATE turns SET events = ?, snapshot = ?, speaker = ? WHERE id = ?",
            (
                records.dump_events(events),
                snapshot and records.dump_state(rewriter.state),
                speaker_of(events[0]) if kind == "line" and events else None,
                turn,
            ),
        )
