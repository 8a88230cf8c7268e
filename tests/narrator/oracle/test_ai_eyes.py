from collections import Counter

import pytest

from facilitator.core import events as ev
from facilitator.core.terms import Phase, Verb
from facilitator.narrator.oracle.endings import PLANNED
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.reading.talk import slip_in
from facilitator.safety.limits import crosses, limits_from
from facilitator.table.messages import Kind
from testkit.tables import Bot, make_table, play, said, say

SEEDS = range(8)


def viewpoint(table):
    return Viewpoint(table.world, table.state)


def eye_lines(update):
    return [each.text for each in update.say if each.kind is Kind.STORY]


def solo(seed=1, place="A laundrette that never closes.", **choices):
    table = make_table("Ana", seed=seed, **choices)
    play(table, f"/place {place}")
    return table


@pytest.fixture(scope="module")
def games():
    return [Bot(make_table("Ana", seed=seed), seed).finish() for seed in SEEDS]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_danger_falls_on_someone_who_is_there_or_on_the_fetish(seed):
    scene = viewpoint(solo(seed))
    falls_on = "you" if scene.danger.on_fetish else scene.victim.label.lower()
    assert scene.victim.label in scene.element_text(Verb.PEOPLE)
    assert falls_on in scene.element_text(Verb.DANGER).lower()


@pytest.mark.parametrize(
    ("place", "setting"),
    [
        ("A laundrette.", "shops"),
        ("The CANAL towpath", "waterside"),
        ("Somewhere odd.", "any"),
        ("Two drained pools.", "leisure"),
    ],
)
def test_people_belong_in_the_place(place, setting):
    tables = [solo(seed, place) for seed in SEEDS]
    files = tables[0].game.rulebook.oracle
    local = {row.name for file in files if file.setting == setting for row in file.people}
    assert sum(viewpoint(table).cast[0].label in local for table in tables) >= len(SEEDS) - 2


def test_no_row_repeats_within_a_game(games):
    for table in games:
        told = table.game.texts.standing().values()
        lines = Counter(p.words for p in told if p.generated and p.source != PLANNED)
        assert lines.most_common(1)[0][1] == 1


def test_no_slot_is_left_unfilled_and_no_line_plays_the_fetish(games):
    state, files = solo().state, games[0].game.rulebook.oracle
    # Once a story is over, a mortal's mind may be told.
    epilogues = {r.key for f in files for r in f.frames if r.use.startswith(("fate", "mourns"))}
    for table in games:
        for passage in table.game.texts.standing().values():
            assert "{" not in passage.words
            if (
                passage.generated
                and passage.kind != Verb.STAKES
                and passage.source not in epilogues
            ):
                assert slip_in(state, passage.words) is None, passage.words


def test_known_mortals_and_marks_come_back(games):
    sources = [p.source for table in games for p in table.game.texts.standing().values()]
    assert any(".returns" in source for source in sources)
    echoes = {m.echo.split("{")[0] for t in games for m in t.state.seat("Ana").marks} - {""}
    lines = [p.words for table in games for p in table.game.texts.standing().values()]
    assert any(line.startswith(tuple(echoes)) for line in lines)


def test_at_most_one_call_in_six_is_both():
    table = make_table("Ana", seed=2)
    for _ in range(18):
        play(table, "/place A scrapyard.", "I wait.", "I wait.", "I punch the biggest man there.")
        play(table, "/accept")
    calls = [e.call for e in table.game.history()[1] if isinstance(e, ev.Resolved)]
    kinds = [call.kind for call in calls if call.actor == "Ana"]
    assert 0 < kinds.count(Verb.BOTH) <= len(kinds) / 6


@pytest.mark.parametrize("seed", SEEDS)
def test_a_scene_breathes_for_two_actions_then_a_risk_is_called(seed):
    table = solo(seed)
    for action in ("I climb the shelves.", "I leap at the window."):
        assert 1 <= len(eye_lines(play(table, action))) <= 2
        assert table.state.phase is Phase.PLAY
    play(table, "I jump from the counter.")
    assert table.state.phase is Phase.CHOICE


def test_the_danger_strikes_while_a_seeker_idles():
    table = solo()
    for _ in range(6):
        assert not viewpoint(table).has_struck
        play(table, "I wait.")
    assert viewpoint(table).has_struck and table.state.phase is Phase.PLAY


def test_naming_a_ritual_brings_a_call_at_once():
    table = solo()
    play(table, "I sit by the door. This is a ritual.")
    assert table.state.phase is Phase.CHOICE and table.state.scene.call.act is not None


def test_stakes_fit_the_deed():
    table = solo(place="Somewhere odd.")
    update = play(table, "I whistle.", "is that difficult?")
    rows = [row for file in table.game.rulebook.oracle for row in file.stakes]
    row = next(row for row in rows if row.key == table.game.texts.recent(1)[0].source)
    assert row.deed == "perform" and eye_lines(update)


def test_questions_are_answered_and_are_not_actions():
    table = solo()
    assert viewpoint(table).cast[0].label in eye_lines(play(table, "Who is that?"))[0]
    for question in ("Is there a back door?", "What can I smell?", "Why?", "what time is it"):
        assert len(eye_lines(play(table, question))) == 1
    assert table.state.scene.actions == ()


def test_an_ai_eye_answers_for_its_own_mortal_at_once():
    table = solo()
    play(table, "I wait.", "That's perilous.", "They will be seen.")
    assert table.state.phase is Phase.PLAY and table.state.scene.actions[-1].resolved


def test_another_redraws_the_latest_and_actually_replaces_it():
    table = solo()
    people, danger = (viewpoint(table).element_text(kind) for kind in (Verb.PEOPLE, Verb.DANGER))
    play(table, "another")
    assert viewpoint(table).element_text(Verb.PEOPLE) == people
    assert viewpoint(table).element_text(Verb.DANGER) != danger
    play(table, "Actually, the ceiling is about to fall on all of us.")
    assert (
        viewpoint(table).element_text(Verb.DANGER) == "The ceiling is about to fall on all of us."
    )


def test_a_second_x_card_reaches_past_the_eyes_new_lines():
    table = solo()
    play(table, "X-card")
    assert table.state.phase is Phase.PLAY and "laundrette" in said(say(table, "recap"))
    play(table, "X-card")
    assert table.state.phase is Phase.PLACE


@pytest.mark.parametrize("seed", range(3))
def test_generated_text_keeps_every_line_and_veil(seed):
    limits = (
        *limits_from("line", "death, children, fire, bicycles"),
        *limits_from("veil", "police"),
    )
    table = Bot(make_table("Ana", seed=seed, limits=limits), seed).finish()
    generated = [p.words for p in table.game.texts.standing().values() if p.generated]
    assert generated and not [words for words in generated if crosses(words, limits)]


def test_with_a_human_eye_the_ai_eyes_fill_the_frame_and_leave_the_calls():
    table = make_table("Ana,Ben", ai_eyes=2)
    play(table, "A pier.")
    assert len(eye_lines(play(table, "Ben: Two sisters gut fish."))) == 2
    assert viewpoint(table).victim.label == "one of the sisters"
    for _ in range(6):
        play(table, "Ana: I leap from the rail.")
    assert table.state.phase is Phase.PLAY


def test_the_same_seed_and_lines_give_the_same_game(games):
    again = Bot(make_table("Ana", seed=0), 0).finish()
    assert again.game.texts.standing() == games[0].game.texts.standing()
