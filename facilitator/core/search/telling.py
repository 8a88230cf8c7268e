"""Free narration, and adding to, redrawing or replacing what was told."""

from facilitator.core.base import ORACLE, Name, TextId
from facilitator.core.commands import Narrate, Point, Replace, Tell
from facilitator.core.events import (
    Added,
    Amended,
    Contributed,
    Event,
    Narrated,
    PriceTold,
    StakesStated,
    Struck,
)
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.search.framing import still_framing
from facilitator.core.state import State
from facilitator.core.terms import Phase, Role, Verb


def may_narrate(state: State, by: Name) -> Refusal | None:
    if state.phase is Phase.FRAMING:
        return Refusal.SCENE_NOT_OPEN
    if state.phase is Phase.PLACE and (by == state.scene.seeker or state.scene.number == 1):
        return Refusal.PLACE_FIRST
    return None


def narrate(state: State, command: Narrate) -> Decision:
    if state.phase in (Phase.PLACE, Phase.OVER):
        role = Role.CLOSING
    elif state.phase is not Phase.PLAY or command.by == ORACLE:
        role = Role.ASIDE
    else:
        role = Role.ACTION if command.is_action else Role.REMARK
    told: list[Event] = [Narrated(by=command.by, text=command.text, role=role)]
    if state.price_due and command.by != state.price_due:
        told.append(PriceTold(name=state.price_due, text=command.text))
    return told


def own_words(state: State, by: Name) -> tuple[TextId, ...]:
    """The texts of whatever this seat gave last and may still add to."""
    scene = state.scene
    if state.phase is Phase.CHOICE and scene.call and scene.call.stakes:
        return scene.call.stakes.texts if scene.call.stakes.by == by else ()
    given = sorted(scene.given_by(by), key=lambda each: not each.whole)
    return given[-1].texts if given and not still_framing(state) else ()


def may_add(state: State, by: Name) -> Refusal | None:
    return None if own_words(state, by) else Refusal.NOTHING_TO_ADD_TO


def add(state: State, command: Tell) -> Decision:
    texts = own_words(state, command.by)
    if len(texts) >= state.rules.numbers.max_entries:
        return Refusal.LIST_FULL
    return [Added(by=command.by, to=texts[0], text=command.text)]


def may_redraw(state: State, _: Name) -> Refusal | None:
    return None if state.scene.fresh else Refusal.NOTHING_TO_REDRAW


def redraw(state: State, command: Point) -> Decision:
    if not command.texts or not set(command.texts) <= set(state.scene.fresh):
        return Refusal.NOTHING_TO_REDRAW
    return [Struck(texts=command.texts, redraw=True)]


def replace(state: State, command: Replace) -> Decision:
    """A person's words stand in for an AI Eye's, in the same slot and under the same name."""
    scene, old, new = state.scene, command.old, command.text
    if old not in scene.fresh:
        return Refusal.NOTHING_TO_REDRAW
    told: Event = Narrated(by=ORACLE, text=new, role=Role.ASIDE)
    gone: tuple[TextId, ...] = (old,)
    if scene.call and scene.call.stakes and old in scene.call.stakes.texts:
        gone = scene.call.stakes.texts
        told = StakesStated(stakes=scene.call.stakes.but(texts=(new,), lethal=False))
    elif action := scene.action(old):
        told = Narrated(by=action.by, text=new, role=Role.ACTION)
    elif given := next((each for each in scene.contributions if old in each.texts), None):
        gone = given.texts
        told = Contributed(contribution=given.but(texts=(new,), needs=1))
    return [Struck(texts=gone), told]


def amend(_: State, command: Tell) -> Decision:
    return [Amended(text=command.text)]


LAWS: Laws = {
    Verb.AMEND: Law(lambda _state, _by: None, amend),
    Verb.NARRATE: Law(may_narrate, narrate),
    Verb.ADD: Law(may_add, add),
    Verb.REDRAW: Law(may_redraw, redraw),
    Verb.REPLACE: Law(may_redraw, replace),
}
