"""Three things that a person could say, to pick from or change."""

from collections.abc import Callable

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.language.answers import ANSWERED_IN_PROSE
from facilitator.language.intents import ANY_SUGGESTION, build_all
from facilitator.language.numbers import positions_in
from facilitator.language.reading import Context, Note, Reading, problem
from facilitator.language.text import as_sentence
from facilitator.narrator.cues import Proposal
from facilitator.narrator.oracle import SUGGESTIONS
from facilitator.table.host import Host
from facilitator.table.messages import Say, Tone
from facilitator.table.performer import Performer
from facilitator.table.questions import Questions
from facilitator.table.turns import Origin

TAKES_A_TWIST = (*ANSWERED_IN_PROSE, Verb.NARRATE, Verb.TRANSCEND)


class Suggestions:
    def __init__(self, performer: Performer, questions: Questions, host: Host) -> None:
        self._performer, self._questions, self._host = performer, questions, host
        # A model's suggestions, if it has them ready. Nobody ever waits for them.
        self.fetched: Callable[[Name], list[Proposal]] = lambda _seat: []

    def before(self, seat: Name) -> list[Proposal]:
        open_ = self._questions.of(seat)
        if not open_.batches and seat in self._performer.state.passed:
            self.draw(seat)  # The game was resumed after a pass.
        return open_.offered

    def draw(self, seat: Name) -> list[Proposal]:
        open_, oracle = self._questions.of(seat), self._performer.oracle
        unseen = [each for each in self.fetched(seat) if each not in open_.offered]
        enough = len(unseen) >= SUGGESTIONS
        drawn = [] if enough else oracle.suggest(self._performer.state, seat, open_.batches)
        open_.offered = [*unseen, *drawn][:SUGGESTIONS]
        open_.batches += 1
        return open_.offered

    def offer(self, seat: Name) -> list[Say]:
        state = self._performer.state
        if not (offered := self.draw(seat)):
            return self._host.addresses(Note("suggest.none"), state, seat)
        numbered = "\n".join(f"  {number}. {each.words}" for number, each in enumerate(offered, 1))
        return [*self._host.says([Note("suggest.offer", {"name": seat})]), Say(numbered, Tone.LIST)]

    def take(self, context: Context, argument: str) -> tuple[Reading, Origin]:
        which, _, twist = argument.partition(" ")
        offered = self.before(context.seat)
        if which == ANY_SUGGESTION:
            which, offered = "1", offered or self.draw(context.seat)
        places = positions_in(which, len(offered))
        if not places or not 1 <= places[0] <= len(offered):
            return problem("no_such_suggestion"), Origin()
        chosen = offered[places[0] - 1]
        *intents, last = chosen.intents
        if twist and last.name in TAKES_A_TWIST:
            last = last._replace(text=f"{last.text} {as_sentence(twist)}")
        return build_all(context, [*intents, last]), Origin(False, chosen.source, chosen.about)
