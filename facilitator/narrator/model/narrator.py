"""Which cues a larger model takes, and which of the two steps."""

from facilitator.core import events as ev
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.cues import Cue, Job
from facilitator.narrator.model import eyes, flourishes, ideas
from facilitator.narrator.model.requester import Requester
from facilitator.narrator.model.task import NONE, Task
from facilitator.narrator.oracle import judging, responding
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Beat, Proposal
from facilitator.safety.clauses import listed_words
from facilitator.text.words import mentions, unquoted

TOLD_BY_MODEL = (ev.Resolved, ev.FragmentWon, ev.FragmentLost, ev.Affected, ev.RiskCameTrue)


class ModelNarrator(Requester):
    """A script waits for every answer, so fewer lines are read for a call."""

    def takes(self, cue: Cue) -> bool:
        if not self.available or cue.job in (Job.CHOOSE, Job.CUT) or cue.invitation:
            return False
        if cue.job in (Job.RESPOND, Job.JUDGE) and not cue.state.has_human_eye:
            view = Viewpoint(self._world, cue.state)
            # The oracle keeps the danger's clock, and shows what may kill.
            return not (
                responding.is_ignored(view) or judging.is_hasty(view) or judging.peril_due(view)
            )
        if cue.job is Job.RESPOND and cue.state.has_human_eye:
            return eyes.is_addressed(Viewpoint(self._world, cue.state))
        if cue.job is Job.READ and self._scripted:
            return mentions(unquoted(cue.said[0]), listed_words("weighs_odds"))
        return not cue.event or isinstance(cue.event, TOLD_BY_MODEL)

    async def decide(self, cue: Cue) -> Beat | None:
        """Where there is a choice, its words come in the same reply, to save a second wait."""
        state, seat, view = cue.state, cue.seat, Viewpoint(self._world, cue.state)
        match cue.job:
            case Job.RESPOND:
                calls = eyes.open_calls(view) if state.scene.acted else (NONE,)
                if calls == (NONE,):
                    return Beat(cue, Verb.NARRATE)
                task = eyes.respond(view, seat, calls) if NONE in calls else eyes.judge(view, seat)
            case Job.JUDGE:
                task = eyes.judge(view, seat)
            case Job.STAKES:
                if not judging.peril_shown(view, seat):
                    return Beat(cue, Verb.STAKES)
                task = eyes.stakes(view, seat, lethal=True)
            case Job.READ:
                task = flourishes.hidden_call(view, cue)
            case _:
                return None
        return await self.propose(task, view, cue)

    async def word(self, beat: Beat) -> list[Proposal]:
        cue, view = beat.cue, Viewpoint(self._world, beat.cue.state)
        task: Task | None
        match cue.job:
            case Job.FRAME:
                task = eyes.frame(view)
            case Job.RESPOND if beat.does == Verb.NARRATE:
                task = eyes.respond(view, cue.seat)
            case Job.STAKES if beat.does == Verb.STAKES:
                task = eyes.stakes(view, cue.seat, lethal=False)
            case Job.SUGGEST:
                task = ideas.suggest(view, cue)
            case Job.RECAP:
                task = flourishes.recap(view)
            case _:
                task = flourishes.flourish(view, cue)
        return (task and (await self.propose(task, view, cue)).worded) or []

    def expect(self, state: State) -> None:
        """Its prompts have no start in common."""
