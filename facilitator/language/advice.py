"""Refusals and help: what to say instead."""

from dataclasses import dataclass

from facilitator.core.base import Name
from facilitator.core.ritual.planning import empty_lists, without_function
from facilitator.core.ritual.preparation import picks_due
from facilitator.core.state import State
from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.language.intents import REQUESTS, STANDS_FOR, could_mean
from facilitator.language.numbers import CARDINALS
from facilitator.language.prompts import function_names, question
from facilitator.language.reading import Context, Note, Request
from facilitator.language.sheets import pick_menu
from facilitator.language.story import Story
from facilitator.language.text import listed
from facilitator.language.wording import word

ANY_TIME = (REQUESTS - {Request.SUGGEST, Request.SHEET, Request.ODDS}) | {"line", "veil", "pause"}


@dataclass(frozen=True)
class Phrase:
    """Something that a seat could say now. "..." stands for words of their own."""

    intent: str
    words: str

    @property
    def any_time(self) -> bool:
        return self.intent in ANY_TIME


def phrases_for(context: Context) -> list[Phrase]:
    def allowed(intent: str) -> bool:
        verb = STANDS_FOR.get(intent, intent)
        if intent == Request.SUGGEST:
            return Verb.PASS in context.legal or context.state.phase is Phase.PLAY
        is_verb = verb not in (*REQUESTS, "picking", "change")
        return (
            verb in context.legal if is_verb else intent in ANY_TIME or could_mean(context, intent)
        )

    calls = [Phrase(kind, kind.title()) for kind in CALLS if kind in context.legal]
    intents = filter(allowed, context.book.intents)
    return calls + [Phrase(each, say) for each in intents for say in context.book.examples(each)]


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
    return word(f"refusal.{refusal.key}", **(situation(state, story, seat) | refusal.slots))
