"""Three suggestions for a person, fitted to the scene in front of them."""

from collections.abc import Iterator

from facilitator.core.asks import Ask, asked_of
from facilitator.core.base import Name
from facilitator.core.ritual.planning import empty_lists
from facilitator.core.state import State
from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Mode, Phase, Verb
from facilitator.language.phrases import Intent
from facilitator.narrator.cues import Proposal
from facilitator.narrator.model.eyes import call_facts, element
from facilitator.narrator.model.facts import facts
from facilitator.narrator.model.guard import Voice
from facilitator.narrator.model.replies import TEXT
from facilitator.narrator.model.task import Draft, Task, fingerprint, saying
from facilitator.narrator.stage import Stage

PLACES = ("first", "second", "third")
FRAMING = (Verb.PLACE, *ELEMENTS, Verb.DETAIL)
# What a suggestion is for, beyond the verbs that a person can be asked.
PLAN, ACTION, NARRATION = "plan", "action", "narration"


def subject(state: State, seat: Name) -> str | None:
    """Functions, picks and rolls are lists to choose from, which the oracle has by heart."""
    asked = asked_of(state, seat)
    if asked in (*FRAMING, Verb.STAKES, Verb.NAME, Verb.TRANSCEND):
        return asked
    if asked in SHEET_LISTS and empty_lists(state):
        return PLAN
    if state.phase is Phase.PLAY:
        return ACTION if seat == state.scene.seeker else NARRATION
    return None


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


def suggest(stage: Stage, seat: Name, wanted: str) -> Task:
    state, known = stage.state, facts(stage.state, stage.story)
    switches: dict[str, object] = {"wanted": wanted, "circle": state.mode is Mode.CIRCLE}
    names = list(PLACES)

    def one(draft: Draft, place: str) -> list[Proposal]:
        if wanted == PLAN:
            return plan(state, seat, draft, place)
        if wanted == Verb.NAME:
            return ending(seat, draft, place)
        if wanted in FRAMING:
            return element(stage, draft, place, Ask(seat, Verb(wanted)))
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
        asked, terms = call_facts(stage)
        known, switches = known | asked, switches | terms
    template = "plan" if wanted == PLAN else "suggest"
    return Task(template, dict.fromkeys(names, TEXT), known, read, switches, enough=2)
