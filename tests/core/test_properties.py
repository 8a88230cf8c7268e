"""What holds over random legal and illegal commands."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facilitator.core import events as ev
from facilitator.core.asks import asks
from facilitator.core.game import decide, fold, legal, obstacle
from facilitator.core.refusals import Refusal
from facilitator.core.terms import ELEMENTS, Phase, Stage, Verb
from facilitator.rulebook.book import standard_rulebook
from facilitator.rulebook.documents import shipped
from facilitator.store import records
from tests.core.walk import Walk

SEEDS, MODES = st.integers(0, 10**6), st.sampled_from(["search", "search", "circle"])
STAGES = list(Stage)
WALKS, STEPS = 48, 500


@pytest.fixture(scope="module")
def walks():
    started = (Walk(seed, "search" if seed % 4 else "circle") for seed in range(WALKS))
    return [(walk, walk.wander(STEPS)) for walk in started]


@pytest.fixture(scope="module")
def steps(walks):
    return [step for _, taken in walks for step in taken]


def test_play_never_starts_with_an_element_missing_or_an_eye_silent(steps):
    for before, _, decision, _ in steps:
        told = [] if isinstance(decision, Refusal) else decision
        if any(isinstance(e, ev.Called) or getattr(e, "role", "") == "action" for e in told):
            given = before.scene.contributions
            whole = [each.kind for each in given if len(each.texts) >= each.needs]
            assert all(whole.count(kind) == 1 for kind in (Verb.PLACE, *ELEMENTS))
            assert {eye.name for eye in before.eyes} <= {each.by for each in given}


def test_nobody_calls_their_own_action_and_only_the_seekers_can_be_a_ritual_or_lethal(steps):
    for scene in (step.after.scene for step in steps if step.after.scene.call):
        call, action = scene.call, scene.action(scene.call.action)
        assert action.by == call.actor != call.caller and not action.resolved
        assert scene.seeker in (call.actor, call.caller)
        if call.act is not None or (call.stakes and call.stakes.lethal):
            assert call.actor == scene.seeker


def test_there_is_a_seeker_and_an_eye_until_nobody_can_seek(steps):
    for state in (step.after for step in steps if step.after.mode == "search"):
        assert (state.phase is Phase.OVER) != any(seat.can_seek for seat in state.seats)
        assert state.phase is Phase.OVER or (state.seeker.can_seek and state.eyes)


def test_some_move_is_always_legal_until_the_game_is_over(steps):
    for state in (step.after for step in steps if step.after is not step.before):
        if state.paused:
            wanted = [(state.seats[0].name, Verb.RESUME)]
        elif state.phase is Phase.PLAY:
            wanted = [(state.scene.seeker, Verb.NARRATE)]
        elif state.ritual and state.ritual.stage is Stage.DONE:
            wanted = [(state.present[0].name, Verb.AGAIN)]
        else:
            wanted = asks(state)
        assert wanted or state.phase is Phase.OVER
        assert not any(obstacle(state, seat, verb) for seat, verb in wanted)


def test_a_refusal_changes_nothing_and_a_decision_is_the_same_twice(steps):
    for before, command, decision, _ in steps[::10]:
        copy = before.model_dump()
        assert decide(before, command) == decision and before.model_dump() == copy


def test_legal_names_exactly_the_verbs_that_decide_can_accept(walks):
    accepted = set()
    for number, (_, taken) in enumerate(walks):
        probe = Walk(number, "search")
        one_of_each_phase = {step.after.phase: step for step in taken}
        for step in (*taken[::20], *one_of_each_phase.values()):
            probe.state = step.after
            asked = [ask.seat for ask in asks(step.after)]
            seat = probe.dice.choice([*asked, probe.dice.choice(step.after.seats).name])
            allowed = legal(probe.state, seat)
            accepted.update(allowed)
            for verb in Verb:
                decision = decide(probe.state, probe.fitting(seat, verb))
                if decision not in (Refusal.LIST_FULL, Refusal.NAME_TAKEN):
                    assert (verb in allowed) != isinstance(decision, Refusal), (verb, decision)
    assert accepted == set(Verb)


@given(SEEDS, MODES, st.integers(0, 300))
def test_every_game_and_ritual_can_reach_its_end_whatever_befell_it(seed, mode, count):
    walk = Walk(seed, mode)
    walk.wander(count)
    for _ in range(3000):
        if walk.has_ended:
            return
        assert not isinstance(walk.take(walk.onward()), Refusal)
    pytest.fail(f"no end was reached: {walk.state}")


def test_loading_the_events_or_a_snapshot_gives_the_live_state(walks):
    for walk, taken in walks:
        assert fold(walk.start, records.load_events(records.dump_events(walk.events))) == walk.state
        for step in taken[::25]:
            snapshot = records.dump_state(step.after)
            assert records.load_state(snapshot, standard_rulebook()) == step.after


def test_stages_never_skip_or_go_back(steps):
    for old, new in ((step.before.ritual, step.after.ritual) for step in steps):
        if old and new and old.number == new.number:
            assert STAGES.index(new.stage) - STAGES.index(old.stage) in (0, 1)
        else:
            assert not old or old.stage is (Stage.CLOSING if old.rite else Stage.DONE)
            assert not new or new.stage is Stage.PLANNING


def test_closing_uses_the_other_stat(steps):
    for sheet in filter(None, (step.after.ritual for step in steps)):
        executed = {roll.name: roll.stat for roll in sheet.rolls_in(Stage.EXECUTION)}
        assert all(roll.stat != executed[roll.name] for roll in sheet.rolls_in(Stage.CLOSING))


def test_tracks_run_from_nought_to_six(steps):
    assert {seat.harm for step in steps for seat in step.after.seats} == set(range(7))


def test_every_event_class_survives_being_stored(walks):
    """The walks must reach every class, which also shows that they go everywhere."""
    examples = {type(event).__name__: event for walk, _ in walks for event in walk.events}
    assert examples.keys() == ev.EVENT_TYPES.keys()
    assert records.load_events(records.dump_events(examples.values())) == list(examples.values())


def test_every_refusal_has_a_sentence():
    assert set(Refusal) <= shipped("refusals.toml").keys()
