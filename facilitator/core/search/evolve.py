"""How the Search's events change the state."""

from facilitator.core import events as ev
from facilitator.core.base import Name, TextId
from facilitator.core.search.scene import Action, Call, Scene
from facilitator.core.state import State
from facilitator.core.terms import Role, Verb


def evolve_scene(state: State, event: ev.SceneEvent) -> State:
    scene = state.scene
    match event:
        case ev.SceneBegan():
            began = Scene(number=event.number, seeker=event.seeker, lead=event.lead)
            state = remember_people(state)
            return state.but(
                scene=began, round=event.round, have_sought=event.have_sought, passed=()
            )
        case ev.Contributed(contribution=new):
            state = state.with_scene(contributions=(*scene.contributions, new)).but(price_due=None)
            return told(state, new.by, new.texts)
        case ev.Added():
            return told(state.but(scene=added(scene, event)), event.by, (event.text,))
        case ev.Struck():
            state = without_texts(state, event.texts)
            return state.with_scene(answered=False) if event.redraw else state
        case ev.Narrated(role=Role.ACTION | Role.REMARK):
            return told(narrated(state, event), event.by, (event.text,))
        case ev.Narrated():
            return state.with_scene(fresh=())
        case ev.CutProposed():
            return state.with_scene(cut_by=event.by)
        case ev.FragmentWon():
            whole = event.fragments >= state.rules.numbers.fragments
            state = state.with_seat(event.name, fragments=event.fragments)
            return state.with_scene(transcending=whole)
        case ev.FragmentLost():
            return state.with_seat(event.name, deeds=state.seat(event.name).deeds[:-1])
        case ev.PriceTold():
            prices = (*state.seat(event.name).prices, event.text)
            state = state.with_seat(event.name, prices=prices[-state.rules.numbers.remembered :])
            return state.but(price_due=None)
        case ev.NameSpoken():
            return state.with_seat(event.name, divine_name=event.text).but(
                passed=(), price_due=None
            )
        case ev.StoryEnded():
            return state.with_seat(event.name, status=event.status)
        case _:
            return evolve_call(state, event)


def evolve_call(state: State, event: ev.SceneEvent) -> State:
    scene, call = state.scene, state.scene.call
    match event:
        case ev.JudgementAsked():
            return state.with_scene(judging=True, held_act=event.act)
        case ev.Allowed():
            return state.with_scene(judging=False, held_act=None)
        case ev.Called():
            return state.with_scene(call=event.call, fresh=(), answered=True).but(passed=())
        case ev.Withdrawn():
            return state.with_scene(call=None, fresh=()).but(passed=())
        case ev.StakesStated(stakes=stakes) if call:
            return told(state.with_scene(call=call.but(stakes=stakes)), stakes.by, stakes.texts)
        case ev.RitualDeclared() if call:
            return state.with_scene(call=call.but(act=event.act))
        case ev.Spared() if call:
            return state.with_scene(actions=flagged(scene, call, spared=True))
        case ev.Resolved(call=call):
            since = 0 if call.kind is Verb.BOTH else state.calls_since_both + 1
            return (
                remember_outcome(state, event)
                .but(calls_since_both=since)
                .with_scene(
                    call=None, uncalled=0, fresh=(), actions=flagged(scene, call, resolved=True)
                )
            )
        case _:
            return state


def flagged(scene: Scene, call: Call, **flags: bool) -> tuple[Action, ...]:
    return tuple(each.but(**flags) if each.text == call.action else each for each in scene.actions)


def told(state: State, by: Name, texts: tuple[TextId, ...]) -> State:
    """An AI Eye's words stay open to a redraw until a person builds on them."""
    fresh = (*state.scene.fresh, *texts) if state.is_ai(by) else ()
    passed = tuple(name for name in state.passed if name != by)
    return state.with_scene(fresh=fresh).but(passed=passed)


def added(scene: Scene, event: ev.Added) -> Scene:
    if (call := scene.call) and call.stakes and event.to in call.stakes.texts:
        stakes = call.stakes.but(texts=(*call.stakes.texts, event.text))
        return scene.but(call=call.but(stakes=stakes))
    contributions = (
        each.but(texts=(*each.texts, event.text)) if event.to in each.texts else each
        for each in scene.contributions
    )
    return scene.but(contributions=tuple(contributions))


def narrated(state: State, event: ev.Narrated) -> State:
    scene, by_seeker = state.scene, event.by == state.scene.seeker
    scene = scene.but(answered=not by_seeker, latest=event.text if by_seeker else scene.latest)
    if event.role is Role.ACTION:
        actions = (*scene.actions, Action(by=event.by, text=event.text))
        kept = actions[-state.rules.numbers.recent_actions :]
        # However much the Eyes narrate, the Seeker's latest action stays open to a call.
        seekers = [action for action in actions if action.by == scene.seeker][-1:]
        scene = scene.but(
            actions=(*(action for action in seekers if action not in kept), *kept),
            uncalled=scene.uncalled + 1,
            seeker_actions=scene.seeker_actions + by_seeker,
            cut_by=None,
        )
    return state.but(scene=scene)


def remember_people(state: State) -> State:
    if state.scene.seeker is None or not (people := state.scene.given(Verb.PEOPLE)):
        return state
    met = (*state.seeker.met, people.texts[0])[-state.rules.numbers.remembered :]
    return state.with_seat(state.seeker.name, met=met)


def remember_outcome(state: State, event: ev.Resolved) -> State:
    seeker, call, danger = state.seeker, event.call, state.scene.given(Verb.DANGER)
    if call.actor != seeker.name:
        return state
    paid = call.stakes.texts[:1] if call.stakes and event.accepted else ()
    failed = danger.texts[:1] if danger and not event.success else ()
    most = state.rules.numbers.remembered
    return state.with_seat(
        seeker.name,
        costs=(*seeker.costs, *paid)[-most:],
        failures=(*seeker.failures, *failed)[-most:],
        deeds=(*seeker.deeds, *[call.action] * (event.success and call.act is not None)),
    )


def without_texts(state: State, gone: tuple[TextId, ...]) -> State:
    """Whatever the open scene needed of these texts is missing again."""

    def kept(texts: tuple[TextId, ...]) -> tuple[TextId, ...]:
        return tuple(text for text in texts if text not in gone)

    scene, call = state.scene, state.scene.call
    if call and call.action in gone:
        call = None
    elif call and call.stakes:
        texts = kept(call.stakes.texts)
        call = call.but(stakes=call.stakes.but(texts=texts) if texts else None)
    if scene.transcending and state.seeker.divine_name in gone:
        state = state.with_seat(state.seeker.name, divine_name=None)
    contributions = (each.but(texts=kept(each.texts)) for each in scene.contributions)
    actions = tuple(action for action in scene.actions if action.text not in gone)
    lost = sum(action.by == scene.seeker for action in scene.actions if action.text in gone)
    return state.with_scene(
        call=call,
        contributions=tuple(each for each in contributions if each.texts),
        actions=actions,
        seeker_actions=scene.seeker_actions - lost,
        judging=scene.judging and not lost,
        held_act=None if lost else scene.held_act,
        latest=None if scene.latest in gone else scene.latest,
        fresh=kept(scene.fresh),
    )
