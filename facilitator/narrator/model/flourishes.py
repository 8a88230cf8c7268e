"""The model's tasks that no rule needs: last images, visions, prices, a recap, a half-made call."""

from facilitator.core import events as ev
from facilitator.core.base import ORACLE
from facilitator.core.search.calls import seekers_action
from facilitator.core.terms import CALLS, Mode, Verb
from facilitator.narrator.cues import Cue
from facilitator.narrator.model.eyes import persona
from facilitator.narrator.model.facts import Facts, facts
from facilitator.narrator.model.replies import TEXT
from facilitator.narrator.model.task import NONE, Draft, Task, saying
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.safety.guard import Fault, Voice
from facilitator.text.story import joined, prose
from facilitator.text.words import keywords
from facilitator.wording.sheets import entry_text
from facilitator.world.notes import Notes

GROUNDED = 0.3  # The least share of a recap's keywords that the story must have used.


def narrated(view: Viewpoint, cue: Cue, template: str, happened: Facts, **switches: object) -> Task:
    in_circle = cue.seat == ORACLE

    def read(draft: Draft) -> list[Proposal]:
        line, thread = (
            draft.line("line", Voice.WONDER if in_circle else Voice.EYE),
            draft.note("thread"),
        )
        return saying(cue.seat, Verb.NARRATE, line, Notes(thread=thread))

    fields = {"line": TEXT} | ({"thread": TEXT} if template == "aftermath" else {})
    speaker = {} if in_circle else {"speaker": persona(view, cue.seat)}
    known = facts(view.world, view.state) | speaker | happened
    return Task(template, fields, known, read, switches | {"circle": in_circle}, prose=True)


def flourish(view: Viewpoint, cue: Cue) -> Task | None:
    state, story = view.state, view.story
    match cue.event:
        case ev.Resolved(call=call, accepted=accepted, success=success):
            stakes = joined(story, call.stakes.texts) if call.stakes and accepted else ""
            happened = {"action": prose(story, call.action), "stakes": stakes}
            return narrated(view, cue, "aftermath", happened, success=success, paid=accepted)
        case ev.FragmentWon() | ev.FragmentLost():
            won = isinstance(cue.event, ev.FragmentWon)
            return narrated(view, cue, "price", {}, won=won)
        case ev.Affected(name=name):
            roll = next((r for r in state.sheet.rolls[::-1] if r.name == name), None)
            ruling = roll and state.rules.move(roll.move, roll.stage).ruling(roll.result).text
            return narrated(view, cue, "vision", {"seer": name, "move": ruling})
        case ev.RiskCameTrue(risk=risk):
            return narrated(view, cue, "price", {"risk_come_true": entry_text(story, risk)})
    return None


def recap(view: Viewpoint) -> Task:
    known = facts(view.world, view.state)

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
        {"circle": view.state.mode is Mode.CIRCLE},
        prose=True,
    )


def hidden_call(view: Viewpoint, cue: Cue) -> Task:
    """Its answer is only ever put to the speaker as a question."""
    action = seekers_action(view.state)

    def read(draft: Draft) -> list[Proposal]:
        kind = draft.choice("call")
        return [proposal(cue.seat, "call", kind)] if kind else []

    asked = {"action": prose(view.story, action.text if action else None), "remark": cue.said[0]}
    return Task("reading", {"call": (NONE, *map(str, CALLS))}, asked, read, prose=True)
