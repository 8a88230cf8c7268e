"""Three things that a person could say, to pick from or change."""

from dataclasses import replace
from itertools import islice

from facilitator.core.asks import asked_of, waiting_for
from facilitator.core.base import ORACLE, Name
from facilitator.core.terms import Phase, Trait, Verb
from facilitator.narrator.cues import Cue, Job, owed_by_ai, subject
from facilitator.narrator.oracle.narrator import SUGGESTIONS
from facilitator.narrator.protocol import Proposal
from facilitator.reading.intents import ANY_SUGGESTION, build_all
from facilitator.reading.meaning import Context, Meaning, problem
from facilitator.table.floor import Floor
from facilitator.table.host import Host
from facilitator.table.messages import Kind, Say
from facilitator.table.questions import Questions
from facilitator.table.referee import Origin, Referee
from facilitator.table.scheduler import Key, Scheduler, framing_key
from facilitator.text.catalogue import Note, note
from facilitator.text.numbers import positions_in
from facilitator.text.words import as_sentence


class Suggestions:
    def __init__(
        self, referee: Referee, scheduler: Scheduler, questions: Questions, host: Host, floor: Floor
    ) -> None:
        self._referee, self._scheduler = referee, scheduler
        self._questions, self._host, self._floor = questions, host, floor
        # Whoever has asked for ideas in free play gets fresh ones each line, not once a scene.
        self._shy: set[Name] = set()

    def before(self, seat: Name) -> list[Proposal]:
        open_ = self._questions.of(seat)
        if not open_.batches and seat in self._referee.state.passed:
            self.draw(seat)  # The game was resumed after a pass.
        return open_.offered

    def draw(self, seat: Name) -> list[Proposal]:
        open_, found = self._questions.of(seat), self._scheduler.suggestions(*self._cue(seat))
        open_.offered = list(islice(found, SUGGESTIONS))
        open_.batches += 1
        if self._referee.state.phase is Phase.PLAY:
            self._shy.add(seat)
        return open_.offered

    def to_prefetch(self) -> dict[Key, Cue]:
        """The AI Eyes' share of the frame, once it has its people; then everybody's ideas."""
        state, wanted = self._referee.state, {}
        if state.phase is Phase.FRAMING and state.scene.given(Verb.PEOPLE) and owed_by_ai(state):
            wanted[framing_key(state)] = Cue(Job.FRAME, ORACLE, state)
        seats = [*waiting_for(state), *(seat.name for seat in state.people if not seat.away)]
        wanted |= {key: cue for cue, key in (self._cue(s) for s in seats if subject(state, s))}
        return {} if state.paused else wanted

    def _cue(self, seat: Name) -> tuple[Cue, Key]:
        state, open_ = self._referee.state, self._questions.of(seat)
        scene, wanted = state.scene, subject(state, seat)
        rests_on: object = scene.call
        if wanted is Verb.DANGER:
            rests_on = scene.given(Verb.PEOPLE)
        elif state.ritual:
            rests_on = (state.ritual.number, state.ritual.entries)
        elif state.phase is Phase.PLAY:
            rests_on = scene if seat in self._shy else scene.contributions
        seen = tuple(each.words for each in open_.offered)
        invitation = self._floor.open_to(seat)
        if asked_of(state, seat) and invitation is not self._floor.held:
            invitation = None
        cue = Cue(Job.SUGGEST, seat, state, said=seen, batch=open_.batches, invitation=invitation)
        return cue, (seat, wanted, scene.number, scene.seeker, scene.given(Verb.PLACE), rests_on)

    def offer(self, seat: Name) -> list[Say]:
        state = self._referee.state
        if not (offered := self.draw(seat)):
            return self._host.addresses(Note("suggest.none"), state, seat)
        numbered = "\n".join(f"  {number}. {each.words}" for number, each in enumerate(offered, 1))
        says = [*self._host.says([note("suggest.offer", name=seat)]), Say(numbered, Kind.LIST)]
        return [replace(say, brief="") for say in says]

    def take(self, context: Context, argument: str) -> tuple[Meaning, Origin]:
        which, _, twist = argument.partition(" ")
        offered = self.before(context.seat)
        if which == ANY_SUGGESTION:
            which, offered = "1", offered or self.draw(context.seat)
        places = positions_in(which, len(offered))
        if not places or not 1 <= places[0] <= len(offered):
            return problem("no_such_suggestion"), Origin()
        chosen = offered[places[0] - 1]
        *intents, last = chosen.intents
        if twist and Trait.TOLD.fits(last.name):
            last = last._replace(text=f"{last.text} {as_sentence(twist)}")
        return build_all(context, [*intents, last]), Origin(False, chosen.source, chosen.about)
