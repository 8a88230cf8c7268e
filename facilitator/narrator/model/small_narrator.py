"""A small model in the Eyes' seats. The oracle decides each reply, and the model may word it."""

from dataclasses import replace

from facilitator.core.state import State
from facilitator.core.terms import Phase, Verb
from facilitator.narrator.cues import Cue, Job, ai_eyes
from facilitator.narrator.model.briefs import READS, SPEECH, Brief, brief_for, facts_for, scene_of
from facilitator.narrator.model.facts import sendable
from facilitator.narrator.model.replies import TEXT, plain_line
from facilitator.narrator.model.requester import Requester
from facilitator.narrator.model.small_prompts import prompt, small_data
from facilitator.narrator.model.task import PLAIN, Draft, Task, saying
from facilitator.narrator.oracle import responding
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Beat, Proposal
from facilitator.safety.guard import Fault
from facilitator.text.words import as_sentence, capitalised, keywords, unquoted, words

OPPOSITE = {"yes": "no", "no": "yes"}


def voiced(view: Viewpoint, brief: Brief, speech: str) -> str:
    """One way of saying whose words they are after another."""
    ways = small_data()["voices"][brief.mood if brief.job == SPEECH else brief.job]
    told = sum(each.invents for each in view.chapter.notes.values())
    way = ways[(view.state.seed + 2 * view.state.scene.number + told) % len(ways)]
    goes_on = f"{speech[:-1]}," if speech.endswith(".") else speech
    who = brief.subject.label
    return str(way.format(speech=speech, goes_on=goes_on, who=who, Who=capitalised(who)))


def fault_in(brief: Brief, line: str) -> Fault | None:
    """What the guard cannot know: whether it does the job."""
    if brief.verdict and OPPOSITE[brief.verdict] in words(line)[:1]:
        return Fault.ILLEGAL
    if not line.endswith((".", "!", "?", '"')):
        return Fault.CUT_OFF
    if not brief.is_quoted and set(small_data()["personal"]) & set(words(unquoted(line))):
        return Fault.PLAYS_FETISH
    given = keywords(f"{brief.heard.text} {brief.subject.label}")
    return None if brief.verdict or keywords(line) - given else Fault.REPEAT


def task_for(view: Viewpoint, brief: Brief, written: Proposal) -> Task:
    def read(draft: Draft) -> list[Proposal]:
        said = capitalised(plain_line(draft.raw("line"), is_speech=brief.is_quoted))
        said = as_sentence(said) if brief.job == READS else said
        if fault := fault_in(brief, said):
            draft.faults.append(fault)
            return []
        if brief.verdict and words(said)[:1] != [brief.verdict]:
            said = f"{brief.verdict.title()}. {said}"
        line = draft.passed(voiced(view, brief, said) if brief.is_quoted else said)
        return saying(written.seat, written.intents[0].name, line, brief.notes)

    return Task(PLAIN, {"line": TEXT}, facts_for(view, brief), read, lead=brief.lead)


class SmallNarrator(Requester):
    def _decided(self, cue: Cue) -> tuple[Viewpoint, Brief | None, list[Proposal]]:
        """With the oracle's own dice, so that its stand-in for a failed line says the same."""
        view = Viewpoint(self._world, cue.state, cue.job)
        if responding.response(view) is not Verb.NARRATE:
            return view, None, []
        written = list(filter(None, responding.lines(view, cue.seat)))
        return view, brief_for(view, written[0]) if written else None, written

    def takes(self, cue: Cue) -> bool:
        return cue.job is Job.RESPOND and self.available and bool(self._decided(cue)[1])

    def expect(self, state: State) -> None:
        if (backend := self.loader.ready) and state.phase is Phase.PLAY and ai_eyes(state):
            scene = scene_of(Viewpoint(self._world, state))
            backend.read_ahead(prompt(sendable({"scene": scene})))

    async def decide(self, cue: Cue) -> Beat | None:
        view, brief, written = self._decided(cue)
        if not brief:
            return None
        beat = await self.propose(task_for(view, brief, written[0]), view, cue)
        worded = [*beat.worded, *written[1:]] if beat.worded else []
        return replace(beat, does=Verb.NARRATE, worded=worded)

    async def word(self, beat: Beat) -> list[Proposal]:
        return []
