"""The narrator that needs no model: it answers every cue from the oracle's tables."""

from facilitator.core.asks import asked_of, asks
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.language.prompts import has_human_eye
from facilitator.language.story import Story
from facilitator.narrator import framing, judging, responding
from facilitator.narrator.cues import Cue, Job, Proposal, next_to_speak, proposal
from facilitator.narrator.deck import Deck
from facilitator.narrator.flourishes import flourish, price
from facilitator.narrator.stage import Stage
from facilitator.narrator.suggesting import suggestion
from facilitator.rulebook.book import Rulebook

SUGGESTIONS = 3


class Oracle:
    def __init__(self, rulebook: Rulebook, story: Story) -> None:
        self.rulebook, self.story = rulebook, story

    def stage(self, state: State, *key: object) -> Stage:
        return Stage(Deck(self.rulebook, self.story, state, *key))

    def answer(self, cue: Cue) -> list[Proposal]:
        """One step towards the cue; the table asks again for as long as something is owed."""
        stage, seat = self.stage(cue.state, cue.job), cue.seat
        match cue.job:
            case Job.FRAME:
                kind = asks(cue.state)[0].verb
                return [framing.element(stage, seat, kind) or framing.bare(seat, kind)]
            case Job.RESPOND:
                return respond(stage, seat)
            case Job.JUDGE:
                return [judging.call(seat, judging.verdict(stage))]
            case Job.STAKES:
                return [judging.stakes(stage, seat) or framing.bare(seat, Verb.STAKES)]
            case Job.CHOOSE:
                return [judging.choice(stage, seat)]
            case Job.CUT:
                return [proposal(seat, Verb.CUT)]
            case _:
                return list(filter(None, [price(stage, cue), flourish(stage, cue)]))

    def suggest(self, state: State, seat: Name, batch: int = 0) -> list[Proposal]:
        stage, asked = self.stage(state, seat, batch), asked_of(state, seat)
        found = (suggestion(stage, seat, asked, number) for number in range(SUGGESTIONS))
        return list(dict.fromkeys(filter(None, found)))


def respond(stage: Stage, seat: Name) -> list[Proposal]:
    state, scene = stage.state, stage.state.scene
    assert scene.latest is not None
    said, is_action = stage.story.passage(scene.latest).words, bool(scene.action(scene.latest))
    if has_human_eye(state):
        # People lead. An AI Eye speaks only for a mortal of the oracle's who is named.
        who = stage.addressee(said)
        if not (who.row and who.is_named_in(said)):
            return []
    elif is_action and (kind := judging.verdict(stage)):
        return [judging.call(seat, kind)]
    if not is_action:
        return list(filter(None, [responding.answer(stage, seat, said)]))
    lines = [responding.reaction(stage, seat, said)]
    if not has_human_eye(state):
        lines.append(responding.pressure(stage, next_to_speak(state, 1), said))
    return list(filter(None, lines))
