"""The intents of a call, its stakes and its answer, as commands."""

from functools import partial

from facilitator.core.commands import Command, DeclareRitual, Point
from facilitator.core.search.calls import callable_actions, seekers_action
from facilitator.core.state import State
from facilitator.core.terms import CALLS, Mode, Phase, Verb
from facilitator.reading.builders.basics import Builder, plainly, tell
from facilitator.reading.builders.plans import best_match
from facilitator.reading.meaning import (
    TO_THE_LAST_SCENE,
    Context,
    Doubt,
    Meaning,
    Request,
    doing,
    problem,
)
from facilitator.text.catalogue import note
from facilitator.text.numbers import positions_in
from facilitator.text.phrases import Intent
from facilitator.text.story import prose
from facilitator.text.words import keywords, stem, words


def call(context: Context, text: str) -> Meaning | None:
    said = set(words(text))
    kinds = [kind for kind in CALLS if kind in said or kind[0] in said]
    if not kinds:
        return None
    kind = kinds[0] if len(kinds) == 1 else Verb.BOTH
    standing, possible = context.state.scene.call, {Verb.WITHDRAW, kind} & context.legal
    if standing and kind is not standing.kind and possible == {Verb.WITHDRAW}:
        asked = note("doubt.which_call", other=kind.title())
        change_it = (Intent(Verb.WITHDRAW), Intent("call", kind))
        return Meaning(doubt=Doubt(context.seat, asked, change_it))
    return doing(Command(kind, context.seat))


def plain_call(kind: Verb, context: Context, _: str) -> Meaning | None:
    return call(context, kind) if context.state.mode is Mode.SEARCH else None


def is_just_after_a_scene(state: State) -> bool:
    return state.phase is Phase.PLACE and state.scene.number > 1


def late(context: Context, _: str) -> Meaning | None:
    """A ritual that is thought of only once the scene has ended."""
    if not is_just_after_a_scene(context.state):
        return None
    return context.asking("late", Intent(Request.UNDO, TO_THE_LAST_SCENE))


def aim(context: Context, text: str) -> Meaning | None:
    """The action whose words are quoted, or else the one before the action now called."""
    standing = context.state.scene.call
    others = [
        action.text
        for action in callable_actions(context.state, context.seat)
        if not standing or action.text != standing.action
    ]
    if text:
        others = [each for each in others if each == best_match(context, text, others[::-1])]
    return doing(Point(Verb.AIM, context.seat, tuple(others[-1:])))


def ritual(context: Context, text: str) -> Meaning:
    """Whether it fits the card is the Seeker's to judge; the act only picks the rite to offer."""
    state = context.state
    if context.seat != state.scene.seeker:
        return doing(DeclareRitual(Verb.RITUAL, context.seat))
    chosen = state.scene.call.act if state.scene.call else state.scene.held_act
    if words(text) == ["other"] and chosen is not None:
        return doing(DeclareRitual(Verb.RITUAL, context.seat, 1 - chosen))
    if len(words(text)) <= 3 and (named := positions_in(text, len(state.card.acts))):
        return doing(DeclareRitual(Verb.RITUAL, context.seat, named[0] - 1))
    latest = seekers_action(state)
    action = state.scene.call.action if state.scene.call else latest.text if latest else None
    told = " ".join([text, *context.written.values()])
    said = keywords(told) or keywords(prose(context.story, action))
    fit = [len(said & (keywords(a.text) | set(map(stem, a.words)))) for a in state.card.acts]
    tried = max(state.seeker.rites, state.seeker.fragments)
    best = fit.index(max(fit)) if any(fit) else tried % len(fit)
    return doing(DeclareRitual(Verb.RITUAL, context.seat, best))


def lethal(context: Context, text: str) -> Meaning | None:
    """Said with no words, it makes lethal the stakes that already stand."""
    standing = context.state.scene.call
    if not text and standing and standing.stakes and context.state.phase is Phase.CHOICE:
        text = " ".join(prose(context.story, each) for each in standing.stakes.texts)
    return tell(Verb.LETHAL, context, text) or problem("lethal_needs_words")


def answer(verb: Verb, context: Context, text: str) -> Meaning:
    return tell(verb, context, text) or plainly(verb, context, text)


BUILDERS: dict[str, Builder] = {
    **{verb: partial(answer, verb) for verb in (Verb.ACCEPT, Verb.REFUSE)},
    "call": call,
    **{f"call_{kind}": partial(plain_call, kind) for kind in CALLS},
    "late": late,
    Verb.AIM: aim,
    Verb.LETHAL: lethal,
    Verb.RITUAL: ritual,
}
