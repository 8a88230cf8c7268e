"""The controls for each verb of the Search that is legal now."""

from collections.abc import Iterator

from facilitator.core.base import chance
from facilitator.core.search.calls import callable_actions, open_call
from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import CALLS, ELEMENTS, Phase, Verb
from facilitator.language.care import crosses
from facilitator.language.prompts import has_human_eye
from facilitator.language.reading import Context
from facilitator.language.text import capitalised
from facilitator.narrator.cast import BYSTANDER
from facilitator.table.table import Table
from facilitator.web.controls import Control, Field, Option, button, form, plain, wording

PARTS_OFFERED = 4


def danger_builder(table: Table) -> Control:
    state = table.state
    cast = table.performer.oracle.stage(state).cast
    who = [each.label for each in cast if each is not BYSTANDER] or ["a passer-by"]

    def some(part: str, ending: str = "") -> Field:
        fit = [each for each in wording()["danger"][part] if not crosses(each, state.limits)]
        chance(state.seed, part, state.scene.number).shuffle(fit)
        return Field(tuple(Option(each, each + ending) for each in fit[:PARTS_OFFERED]))

    people = plain(map(capitalised, [*who[:PARTS_OFFERED], "the Fetish"]))
    return form("danger", Field(people), some("how"), some("why", "."))


def ritual_actions(context: Context) -> list[Control]:
    if Verb.RITUAL not in context.legal:
        return []
    scene = context.state.scene
    declared = scene.call.act if scene.call else scene.held_act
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


def main_controls(table: Table, context: Context) -> Iterator[Control]:
    state, legal = context.state, context.legal
    if context.asked is Verb.DANGER and not state.scene.given(Verb.DANGER):
        yield danger_builder(table)
    if state.phase is Phase.PLAY:
        yield from (button(kind) for kind in CALLS if kind in legal)
    if is_undeclared(context):
        yield from ritual_actions(context)
    if Verb.ACCEPT in legal:
        kind = "lethal" if is_lethal(open_call(state)) else open_call(state).kind
        yield from (button(f"{v}_{kind}") for v in (Verb.ACCEPT, Verb.REFUSE) if v in legal)
    if Verb.ALLOW in legal:
        yield button(Verb.ALLOW)
    if Verb.CUT in legal and is_cut_proposed(context):
        yield button("agree_cut")
    if Verb.REDRAW in legal and not has_human_eye(state):
        yield button(Verb.REDRAW)


def more_controls(table: Table, context: Context) -> Iterator[Control]:
    state, legal = context.state, context.legal
    if Verb.JUDGE in legal and not state.scene.judging:
        yield button(Verb.JUDGE)
    if not is_undeclared(context):
        yield from ritual_actions(context)
    if Verb.BOTH in legal and state.phase is Phase.STAKES:
        yield button("raise")
    if Verb.AIM in legal and len(callable_actions(state, context.seat)) > 1:
        yield button(Verb.AIM)
    if Verb.CUT in legal and state.scene.cut_by is None:
        yield button(Verb.CUT)
    if Verb.REDRAW in legal and has_human_eye(state):
        yield button(Verb.REDRAW)
    yield from (button(verb) for verb in (Verb.WITHDRAW, Verb.VOLUNTEER) if verb in legal)
    for kind in ELEMENTS:
        if kind in legal and kind in state.scene.missing and kind is not context.asked:
            yield danger_builder(table) if kind is Verb.DANGER else form(kind)
    if Verb.STAKES in legal and state.phase is Phase.STAKES and context.asked is not Verb.STAKES:
        yield form(Verb.STAKES)
    told = (Verb.LETHAL, Verb.DETAIL, Verb.ADD, Verb.REPLACE)
    yield from (form(verb) for verb in told if verb in legal and verb is not context.asked)
    if Verb.ADD in legal and Verb.REPLACE not in legal:
        yield form("change")
