"""Opening a scene: the Seeker's place, the three elements, and no silent Eye."""

from collections import Counter
from functools import partial

from facilitator.core.base import Name
from facilitator.core.commands import Tell, TellDanger
from facilitator.core.events import Contributed, Event, Struck
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.search.scene import Contribution
from facilitator.core.search.seats import seats_after
from facilitator.core.state import Seat, State
from facilitator.core.terms import DANGER_PARTS, ELEMENTS, Phase, Verb

MAX_DETAILS_EACH = 3


def asking_order(state: State) -> list[Seat]:
    """People from this scene's lead, then AI Eyes, who also take turns to go first."""
    *others, lead = seats_after(state, state.scene.lead)
    eyes = {eye.name for eye in state.eyes}
    people = [seat for seat in (lead, *others) if seat.name in eyes and not seat.ai]
    machines = [seat for seat in state.eyes if seat.ai]
    shift = (state.scene.number - 1) % max(len(machines), 1)
    return people + machines[shift:] + machines[:shift]


def deal(state: State) -> list[tuple[Name, Verb]]:
    """What each Eye still owes: the missing elements, then a detail from anyone left silent."""
    scene, eyes = state.scene, asking_order(state)
    load = Counter({eye.name: scene.elements_from(eye.name) for eye in eyes})
    owed: dict[Verb, Name] = {}
    if (begun := scene.given(Verb.DANGER)) and not begun.whole and begun.by in load:
        owed[Verb.DANGER] = begun.by
        load[begun.by] += 1
    detailed = {each.by for each in scene.contributions if each.kind is Verb.DETAIL}
    for kind in scene.missing:
        if kind not in owed:
            eye = min(eyes, key=lambda e: (load[e.name], e.ai, e.name in detailed))
            owed[kind] = eye.name
            load[eye.name] += 1
    silent = [eye for eye in eyes if not load[eye.name] and not scene.given_by(eye.name)]
    asks = [(owed[kind], kind) for kind in scene.missing]
    asks += [(eye.name, Verb.DETAIL) for eye in silent]
    return sorted(asks, key=lambda ask: state.is_ai(ask[0]))


def still_framing(state: State) -> Refusal | None:
    """What was given can be changed until somebody has acted on it."""
    if state.phase is Phase.PLACE:
        return Refusal.PLACE_FIRST
    untouched = state.phase is Phase.PLAY and not state.scene.actions
    return None if untouched or state.phase is Phase.FRAMING else Refusal.SCENE_UNDER_WAY


def may_give_place(state: State, by: Name) -> Refusal | None:
    if by != state.scene.seeker:
        return Refusal.SEEKER_ONLY
    return None if state.phase is Phase.PLACE else still_framing(state)


def may_frame(state: State, by: Name) -> Refusal | None:
    return Refusal.EYES_ONLY if by == state.scene.seeker else still_framing(state)


def may_give_element(kind: Verb, state: State, by: Name) -> Refusal | None:
    if refusal := may_frame(state, by):
        return refusal
    scene = state.scene
    if (given := scene.given(kind)) and given.by == by:
        return None
    if kind not in scene.missing:
        return Refusal.ELEMENT_ALREADY_GIVEN
    if scene.elements_from(by) and len(state.eyes) >= len(ELEMENTS):
        return Refusal.ONE_ELEMENT_EACH
    return None


def in_place_of(old: Contribution | None, new: Contribution) -> list[Event]:
    struck: list[Event] = [Struck(texts=old.texts)] if old else []
    return [*struck, Contributed(contribution=new)]


def give(state: State, command: Tell | TellDanger) -> Decision:
    if isinstance(command, TellDanger):
        texts, needs = command.parts, len(DANGER_PARTS)
    else:
        texts, needs = (command.text,), 1
    new = Contribution(kind=command.verb, by=command.by, texts=texts, needs=needs)
    events = in_place_of(state.scene.given(command.verb), new)
    if command.verb is not Verb.DANGER and len(state.eyes) >= len(ELEMENTS):
        # One element each: a danger that this Eye had only begun goes back into the deal.
        begun = [each for each in state.scene.given_by(command.by) if not each.whole]
        events += [Struck(texts=each.texts) for each in begun]
    return events


def give_detail(state: State, command: Tell) -> Decision:
    details = [each for each in state.scene.given_by(command.by) if each.kind is Verb.DETAIL]
    if len(details) >= MAX_DETAILS_EACH:
        return Refusal.LIST_FULL
    detail = Contribution(kind=Verb.DETAIL, by=command.by, texts=(command.text,))
    return [Contributed(contribution=detail)]


LAWS: Laws = {
    Verb.PLACE: Law(may_give_place, give),
    **{kind: Law(partial(may_give_element, kind), give) for kind in ELEMENTS},
    Verb.DETAIL: Law(may_frame, give_detail),
}
