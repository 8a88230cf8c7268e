"""Advice on a circle's plan."""

from facilitator.core.ritual.planning import plan_is_complete
from facilitator.core.state import State
from facilitator.core.terms import Stage, Verb
from facilitator.text.catalogue import Note, entry, note
from facilitator.text.story import Story, prose, said_back
from facilitator.text.words import listed
from facilitator.world.plans import aim_of


def function_wanted(state: State, story: Story) -> list[Note]:
    """Once the plan stands: a function that a goal calls for, and that nobody holds."""
    sheet = state.sheet
    if sheet.stage is not Stage.PLANNING or not plan_is_complete(state):
        return []
    held = {each for part in sheet.parts for each in (part.function, part.meets)}
    for goal in (each for each in sheet.listed(Verb.GOAL) if prose(story, each.what)):
        kind = entry("goals")[aim_of(story, goal).kind]
        wanted = [each for each in kind["functions"] if state.rules.function(each)]
        if wanted and held.isdisjoint(wanted) and set(sheet.needed).isdisjoint(wanted):
            slots = {"kind": kind["is"], "functions": listed(wanted, "or"), "function": wanted[0]}
            return [note("ritual.wanted", goal=said_back(story, goal.what), **slots)]
    return []
