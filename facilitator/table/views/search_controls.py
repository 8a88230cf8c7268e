"""The controls for each verb of the Search that is legal now."""

from collections.abc import Iterator
from dataclasses import replace

from facilitator.core.base import chance
from facilitator.core.search.calls import callable_actions, open_call, target
from facilitator.core.search.scene import Action
from facilitator.core.search.stakes import is_lethal
from facilitator.core.state import State
from facilitator.core.terms import CALLS, ELEMENTS, Phase, Verb
from facilitator.reading.meaning import Context
from facilitator.safety.limits import crosses
from facilitator.table.views.controls import Control, Field, Option, button, form, plain
from facilitator.text.catalogue import entry
from facilitator.text.story import prose
from facilitator.text.words import capitalised, quoted
from facilitator.world.world import World

PARTS_OFFERED = 4


def danger_builder(world: World, state: State) -> Control:
    who = [each.label for each in world.cast(state)] or ["a passer-by"]

    def some(part: str, ending: str = "") -> Field:
        fit = [each for each in entry("controls.danger")[part] if not crosses(each, state.limits)]
        chance(state.seed, part, state.scene.number).shuffle(fit)
        return Field(tuple(Option(each, each + ending) for each in fit[:PARTS_OFFERED]))

    people = plain(map(capitalised, [*who[:PARTS_OFFERED], "the Fetish"]))
    worded = entry("controls.danger")
    how = replace(some("how"), lead=worded["lead"], needs_no_lead=worded["verbs"])
    return form(
        "danger",
        Field(people),
        how,
        replace(some("why", "."), lead="because", needs_no_lead=["because"]),
    )


def aimed_at(context: Context) -> str:
    """The words of the action that this seat's call would be on."""
    found = target(context.state, context.seat)
    return quoted(prose(context.story, found.text)) if isinstance(found, Action) else ""


def call_on_a_mortal(context: Context) -> Control:
    """Folded, so that it is not taken for the answer to "what does your Fetish do?"."""
    kinds = (button(kind) for kind in CALLS if kind in context.legal)
    options = tuple(Option(each.label, each.key, each.hint) for each in kinds)
    return replace(form("call", Field(options, 1)), hint=f"“{aimed_at(context)}”")


def ritual_actions(context: Context) -> list[Control]:
    if Verb.RITUAL not in context.legal:
        return []
    declared = context.state.scene.declared_act
    acts = enumerate(context.state.card.acts)
    return [button("ritual", act=a.text, number=n + 1) for n, a in acts if n != declared]


def is_undeclared(context: Context) -> bool:
    """Whether naming a ritual is worth a large button: Both can win no fragment."""
    scene = context.state.scene
    if scene.call:
        return scene.call.act is None and scene.call.kind is not Verb.BOTH
    return scene.held_act is None


def is_cut_proposed(context: Context) -> bool:
    scene = context.state.scene
    return scene.cut_by is not None and not scene.same_side(scene.cut_by, context.seat)


def main_controls(world: World, context: Context) -> Iterator[Control]:
    state, legal = context.state, context.legal
    if context.asked is Verb.DANGER and not state.scene.given(Verb.DANGER):
        yield danger_builder(world, state)
    may_call = state.phase is Phase.PLAY and Verb.DIFFICULT in legal
    if may_call and not context.is_seeker:
        yield from (button(kind) for kind in CALLS if kind in legal)
    if is_undeclared(context):
        yield from ritual_actions(context)
    if may_call and context.is_seeker:
        yield call_on_a_mortal(context)
    if Verb.ACCEPT in legal:
        kind = "lethal" if is_lethal(open_call(state)) else open_call(state).kind
        yield from (button(f"{v}_{kind}") for v in (Verb.ACCEPT, Verb.REFUSE) if v in legal)
    if Verb.ALLOW in legal and state.scene.held_act is None:
        yield button(Verb.ALLOW)
    if Verb.CUT in legal and is_cut_proposed(context):
        yield button("agree_cut")
    if context.asked is Verb.TRANSCEND:
        yield form(Verb.NAME)
    if Verb.REDRAW in legal and not state.has_human_eye:
        yield button(Verb.REDRAW)


def more_controls(world: World, context: Context) -> Iterator[Control]:
    state, legal = context.state, context.legal
    if Verb.JUDGE in legal and not state.scene.judging:
        yield button(Verb.JUDGE)
    if Verb.ALLOW in legal and state.scene.held_act is not None:
        yield button("allow_ritual")
    if not is_undeclared(context):
        yield from ritual_actions(context)
    if Verb.BOTH in legal and state.phase is Phase.STAKES:
        yield button("raise")
    if Verb.AIM in legal and len(callable_actions(state, context.seat)) > 1:
        yield button(Verb.AIM)
    if Verb.CUT in legal and state.scene.cut_by is None:
        yield button(Verb.CUT)
    if Verb.REDRAW in legal and state.has_human_eye:
        yield button(Verb.REDRAW)
    for kind in ELEMENTS:
        if kind in legal and kind in state.scene.missing and kind is not context.asked:
            yield danger_builder(world, state) if kind is Verb.DANGER else form(kind)
    if Verb.STAKES in legal and state.phase is Phase.STAKES and context.asked is not Verb.STAKES:
        yield form(Verb.STAKES)
    told = (Verb.LETHAL, Verb.DETAIL, Verb.ADD, Verb.REPLACE)
    yield from (form(verb) for verb in told if verb in legal and verb is not context.asked)
    if Verb.ADD in legal and Verb.REPLACE not in legal:
        yield form("change")
