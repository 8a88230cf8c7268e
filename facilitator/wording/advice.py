"""Refusals and help: what to say instead."""

from facilitator.core.base import Name
from facilitator.core.ritual.planning import empty_lists, without_function
from facilitator.core.ritual.preparation import picks_due
from facilitator.core.state import State
from facilitator.text.catalogue import Note, word
from facilitator.text.numbers import CARDINALS
from facilitator.text.story import Story
from facilitator.text.words import listed
from facilitator.wording.prompts import function_names, question
from facilitator.wording.sheets import pick_menu


def plan_needs(state: State) -> str:
    needs = [f"a {kind}" for kind in empty_lists(state)]
    if lacking := without_function(state):
        needs.append(f"a function for {listed(lacking)}")
    return listed(needs or ["one Vessel who is able"])


def situation(state: State, story: Story, seat: Name) -> dict[str, object]:
    """Everything that a refusal or a doubt may need to mention."""
    call = state.scene.call
    slots: dict[str, object] = {
        **state.rules.numbers.model_dump(),
        "name": seat,
        "players": listed(each.name for each in state.people),
        "seeker": state.scene.seeker,
        "eye": state.eyes[0].name if state.eyes else "",
        "question": question(state, story),
        "own_question": question(state, story, seat),
        "kind": call and call.kind.title(),
        "actor": call and call.actor,
    }
    if state.ritual:
        slots["stage"], slots["due"] = state.ritual.stage, CARDINALS[picks_due(state)]
        slots["picks"], slots["functions"] = pick_menu(state), function_names(state)
        slots["needs"] = plan_needs(state)
    return slots


def explain(refusal: Note, state: State, story: Story, seat: Name) -> str:
    return word(f"refusal.{refusal.key}", **{**situation(state, story, seat), **refusal.slots})
