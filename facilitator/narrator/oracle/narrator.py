"""The narrator that needs no model: it answers every cue from the oracle's tables."""

from facilitator.core.asks import asked_of, asks
from facilitator.core.terms import CALLS, Trait, Verb
from facilitator.narrator.cues import Cue, Job
from facilitator.narrator.oracle import endings, framing, judging, responding, staking
from facilitator.narrator.oracle.flourishes import flourish, price
from facilitator.narrator.oracle.suggesting import suggestion
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Beat, Proposal, proposal
from facilitator.world.world import World

SUGGESTIONS = 3


class Oracle:
    def __init__(self, world: World) -> None:
        self._world = world
        self._latest: tuple[Cue, Viewpoint] | None = None

    def _view(self, cue: Cue) -> Viewpoint:
        """Both steps throw the same run of dice."""
        if not self._latest or self._latest[0] is not cue:
            key = (cue.seat, cue.batch) if cue.job is Job.SUGGEST else (cue.job,)
            self._latest = cue, Viewpoint(self._world, cue.state, *key)
        return self._latest[1]

    def decide(self, cue: Cue) -> Beat:
        """One step towards the cue; the table asks again for as long as something is owed."""
        view = self._view(cue)
        match cue.job:
            case Job.FRAME:
                return Beat(cue, asks(cue.state)[0].verb)
            case Job.RESPOND:
                return Beat(cue, responding.response(view))
            case Job.JUDGE:
                return Beat(cue, judging.verdict(view) or Verb.ALLOW)
            case Job.STAKES:
                return Beat(
                    cue, Verb.LETHAL if judging.peril_shown(view, cue.seat) else Verb.STAKES
                )
            case Job.CHOOSE:
                return Beat(cue, judging.choice(view, cue.seat))
            case _:
                return Beat(cue, Verb.CUT if cue.job is Job.CUT else Verb.NARRATE)

    def word(self, beat: Beat) -> list[Proposal]:
        cue, seat, does, view = beat.cue, beat.cue.seat, beat.does, self._view(beat.cue)
        if does in CALLS:
            shown = filter(None, responding.before_a_call(view, seat))
            return [*shown, proposal(seat, "call", str(does))]
        if not does or not Trait.TOLD.fits(does):
            return [proposal(seat, does)] if does else []
        match cue.job:
            case Job.FRAME:
                return [framing.element(view, seat, Verb(does)) or framing.bare(seat, Verb(does))]
            case Job.STAKES:
                return [staking.stakes(view, seat, Verb(does)) or framing.bare(seat, Verb.STAKES)]
            case Job.RESPOND:
                lines = responding.lines(view, seat)
            case Job.PLAN:
                lines = [endings.plan(view)]
            case Job.PART | Job.SUGGEST if cue.invitation:
                count = SUGGESTIONS if cue.job is Job.SUGGEST else 1
                lines = [endings.part(view, seat, cue.invitation) for _ in range(count)]
            case Job.SUGGEST:
                asked = asked_of(cue.state, seat)
                lines = [suggestion(view, seat, asked, number) for number in range(SUGGESTIONS)]
            case _:
                lines = [price(view, cue), flourish(view, cue)]
        return list(dict.fromkeys(filter(None, lines)))
