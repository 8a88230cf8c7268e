"""The model's tasks that no rule needs: last images, visions, prices, a recap, a half-made call."""

from facilitator.core import events as ev
from facilitator.core.base import ORACLE, Name
from facilitator.core.search.calls import seekers_action
from facilitator.core.terms import CALLS, Mode, Verb
from facilitator.language.sheets import entry_text
from facilitator.language.story import joined, prose
from facilitator.language.text import keywords
from facilitator.narrator.cues import Cue, Proposal, proposal
from facilitator.narrator.model.eyes import persona
from facilitator.narrator.model.facts import Facts, facts
from facilitator.narrator.model.guard import Fault, Voice
from facilitator.narrator.model.memory import THREAD
from facilitator.narrator.model.replies import TEXT
from facilitator.narrator.model.task import NONE, Draft, Task, saying
from facilitator.narrator.stage import Stage

GROUNDED = 0.3  # The least share of a recap's keywords that the story must have used.


def narrated(stage: Stage, cue: Cue, template: str, happened: Facts, **switches: object) -> Task:
    in_circle = cue.seat == ORACLE

    def read(draft: Draft) -> list[Proposal]:
        line, thread = (
            draft.line("line", Voice.WONDER if in_circle else Voice.EYE),
            draft.note("thread"),
        )
        return saying(cue.seat, Verb.NARRATE, line, thread and THREAD + thread)

    fields = {"line": TEXT} | ({"thread": TEXT} if template == "aftermath" else {})
    speaker = {} if in_circle else {"speaker": persona(stage, cue.seat)}
    known = facts(stage.state, stage.story) | speaker | happened
    return Task(template, fields, known, read, switches | {"circle": in_circle}, prose=True)


def flourish(stage: Stage, cue: Cue) -> Task | None:
    state, story = stage.state, stage.story
    match cue.event:
        case ev.Resolved(call=call, accepted=accepted, success=success):
            stakes = joined(story, call.stakes.texts) if call.stakes and accepted else ""
            happened = {"action": prose(story, call.action), "stakes": stakes}
            return narrated(stage, cue, "aftermath", happened, success=success, paid=accepted)
        case ev.FragmentWon() | ev.FragmentLost():
            won = isinstance(cue.event, ev.FragmentWon)
            return narrated(stage, cue, "price", {}, won=won)
        case ev.Affected(name=name):
            roll = next((r for r in state.sheet.rolls[::-1] if r.name == name), None)
            ruling = roll and state.rules.move(roll.move, roll.stage).ruling(roll.result).text
            return narrated(stage, cue, "vision", {"seer": name, "move": ruling})
        case ev.RiskCameTrue(risk=risk):
            return narrated(stage, cue, "price", {"risk_come_true": entry_text(story, risk)})
    return None


def recap(stage: Stage) -> Task:
    known = facts(stage.state, stage.story)

    def read(draft: Draft) -> list[Proposal]:
        said = keywords(line := draft.line("recap", Voice.RECAP))
        if len(said & keywords(str(known))) < GROUNDED * len(said):
            draft.faults.append(Fault.INVENTED)
            return []
        return saying(ORACLE, Verb.NARRATE, line)

    return Task(
        "recap",
        {"recap": TEXT},
        known,
        read,
        {"circle": stage.state.mode is Mode.CIRCLE},
        prose=True,
    )


def hidden_call(stage: Stage, seat: Name, remark: str) -> Task:
    """Its answer is only ever put to the speaker as a question."""
    action = seekers_action(stage.state)

    def read(draft: Draft) -> list[Proposal]:
        kind = draft.choice("call")
        return [proposal(seat, "call", kind)] if kind else []

    asked = {"action": prose(stage.story, action.text if action else None), "remark": remark}
    return Task("reading", {"call": (NONE, *map(str, CALLS))}, asked, read, prose=True)
