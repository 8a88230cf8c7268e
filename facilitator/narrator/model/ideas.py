"""Three suggestions for a person, fitted to the scene in front of them."""

from collections.abc import Iterator

from facilitator.core.asks import Ask
from facilitator.core.base import Name
from facilitator.core.ritual.planning import empty_lists
from facilitator.core.state import State
from facilitator.core.terms import Mode, Verb
from facilitator.narrator.cues import ACTION, FRAMING, NARRATION, PLAN, Cue, subject
from facilitator.narrator.model.eyes import call_facts, element
from facilitator.narrator.model.facts import facts
from facilitator.narrator.model.replies import TEXT
from facilitator.narrator.model.task import Draft, Task, fingerprint, saying
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.safety.guard import Voice
from facilitator.text.phrases import Intent

PLACES = ("first", "second", "third")


def plan(state: State, seat: Name, draft: Draft, place: str) -> list[Proposal]:
    """Only the lists that the circle has left empty."""
    texts = {kind: draft.line(f"{place}_{kind}", Voice.NOTE) for kind in empty_lists(state)}
    why = draft.line(f"{place}_why", Voice.NOTE) if Verb.RISK in texts else "-"
    opening = draft.line(f"{place}_situation", Voice.WONDER) if Verb.GOAL in texts else "-"
    if not all([why, opening, *texts.values()]):
        return []
    entries = [
        Intent(kind, text.rstrip(".") + f", because {why.rstrip('.')}" * (kind is Verb.RISK))
        for kind, text in texts.items()
    ]
    label = " ".join(f"{entry.name.title()}: {entry.text}." for entry in entries)
    if Verb.GOAL not in texts:
        return [Proposal(seat, tuple(entries), label=label)]
    intents = (Intent(Verb.NARRATE, opening), *entries)
    return [Proposal(seat, intents, fingerprint(opening), label=f"{opening} {label}")]


def ending(seat: Name, draft: Draft, place: str) -> list[Proposal]:
    name, seen = draft.line(f"{place}_name", Voice.NOTE), draft.line(place, Voice.WONDER)
    whole = Intent(Verb.TRANSCEND, f"{name} | {seen}")
    label = f"{name.rstrip('.')}. {seen}"
    return [Proposal(seat, (whole,), fingerprint(seen), label=label)] if name and seen else []


def suggest(view: Viewpoint, cue: Cue) -> Task:
    state, seat, wanted = view.state, cue.seat, subject(view.state, cue.seat) or ""
    known = facts(view.world, state) | {"already_offered": list(cue.said)}
    switches: dict[str, object] = {"wanted": wanted, "circle": state.mode is Mode.CIRCLE}
    names = list(PLACES)

    def one(draft: Draft, place: str) -> list[Proposal]:
        if wanted == PLAN:
            return plan(state, seat, draft, place)
        if wanted == Verb.NAME:
            return ending(seat, draft, place)
        if wanted in FRAMING:
            return element(view, draft, place, Ask(seat, Verb(wanted)))
        voices = {ACTION: Voice.SEEKER, Verb.STAKES: Voice.STAKES, Verb.TRANSCEND: Voice.WONDER}
        verb = Verb.NARRATE if wanted in (ACTION, NARRATION) else wanted
        return saying(seat, verb, draft.line(place, voices.get(wanted, Voice.EYE)))

    def read(draft: Draft) -> Iterator[Proposal]:
        return (found for place in PLACES for found in one(draft, place))

    if wanted == PLAN:
        empty = empty_lists(state)
        parts = ["situation"] * (Verb.GOAL in empty) + [*empty] + ["why"] * (Verb.RISK in empty)
        names, switches["parts"] = [f"{place}_{part}" for place in PLACES for part in parts], parts
    elif wanted == Verb.NAME:
        names = [name for place in PLACES for name in (f"{place}_name", place)]
    elif wanted == Verb.STAKES:
        asked, terms = call_facts(view)
        known, switches = known | asked, switches | terms
    template = "plan" if wanted == PLAN else "suggest"
    return Task(template, dict.fromkeys(names, TEXT), known, read, switches, enough=2)
