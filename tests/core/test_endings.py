"""Death, Ritual Actions, the rite and transcendence."""

import pytest

from testkit.tables import make_table, play, said
from tests.core.steps import called, in_play, refused, rite, roll, scene, staked, story, waiting


def ana(table):
    return table.state.seat("Ana")


def with_two_fragments(rituals):
    table = make_table(rituals=rituals, order="sequential")
    for _ in range(2):
        scene(table, ritual=True)
        if table.state.ritual:
            rite(table, 12)
    return table


def in_rite(kind="difficult", **options):
    return scene(make_table(), kind, ritual=True, **options)


@pytest.mark.parametrize("kind", ["perilous", "both"])
def test_a_seeker_dies_by_accepting_lethal_stakes(kind):
    assert ana(scene(make_table(), kind, lethal=True)).status == "dead"


def test_only_the_seekers_own_perilous_or_both_action_can_be_lethal():
    assert refused(called(in_play()), "Ben: /lethal You die.") == "cannot_be_lethal"
    table = in_play()
    play(table, "Ben: The busker dives in.", "Ana: /call perilous")
    assert refused(table, "Ana: /lethal He drowns.") == "cannot_be_lethal"


@pytest.mark.parametrize("kind", ["perilous", "both"])
def test_refused_lethal_stakes_are_stated_anew_and_cannot_be_lethal_again(kind):
    table = scene(make_table(), kind, lethal=True, answer="refuse")
    assert (table.state.phase, waiting(table)) == ("stakes", ["Ben"])
    assert refused(table, "Cy: /lethal You die.") == "cannot_be_lethal"
    play(table, "Ben: /withdraw", f"Ben: /call {kind}")
    assert refused(table, "Ben: /lethal You die.") == "cannot_be_lethal"
    play(table, "Ben: /stakes You break a leg.", "Ana: /accept")
    assert (ana(table).status, table.state.scene.number) == ("seeking", 2)


def test_lethal_stakes_that_are_changed_to_plain_ones_do_not_kill():
    table = staked(in_play(), "perilous", lethal=True)
    play(table, "Ben: /stakes You break a leg.", "Ana: /accept")
    assert ana(table).status == "seeking"


@pytest.mark.parametrize("reach", [called, staked])
def test_only_the_seeker_declares_a_ritual_action_in_stakes_or_choice(reach):
    table = reach(in_play())
    phase = table.state.phase
    assert refused(table, "Ben: /ritual") == "seeker_only"
    assert refused(table, "Ana: /ritual 3") == "no_such_act"
    play(table, "Ana: /ritual 2")
    assert (table.state.scene.call.act, table.state.phase) == (1, phase)


def test_a_mortals_action_is_never_a_ritual_action():
    table = in_play()
    play(table, "Ana: I hum.", "Ana: /ritual", "Ben: The busker dives in.", "Ana: /call difficult")
    assert table.state.scene.call.act is None
    assert refused(table, "Ana: /ritual") == "mortal_ritual"


def test_a_ritual_named_before_any_call_asks_for_one_and_is_held_for_it():
    table = in_play()
    play(table, "Ana: I light the stove.", "Ana: /ritual 1")
    assert (table.state.phase, table.state.scene.judging) == ("play", True)
    play(table, "Ben: /call difficult")
    assert table.state.scene.call.act == 0


@pytest.mark.parametrize(
    ("kind", "answer", "fragments"),
    [
        ("difficult", "accept", 1),
        ("perilous", "accept", 1),
        ("difficult", "refuse", 0),
        ("perilous", "refuse", 0),
        ("both", "accept", 0),
    ],
)
def test_a_ritual_action_counts_or_opens_a_rite_only_when_it_succeeds(kind, answer, fragments):
    quick = scene(make_table(rituals="quick"), kind, ritual=True, answer=answer)
    assert (ana(quick).fragments, quick.state.phase) == (fragments, "place")
    staged = in_rite(kind, answer=answer)
    assert (ana(staged).fragments, staged.state.phase) == (0, "ritual" if fragments else "place")


@pytest.mark.parametrize(("total", "fragments"), [(6, 0), (7, 1)])
def test_a_rite_counts_on_an_execution_roll_of_seven_and_its_close_ends_the_scene(total, fragments):
    table = in_rite()
    rite(table, total - ana(table).vision - 1, closing=2)
    assert (ana(table).fragments, table.state.ritual) == (fragments, None)
    assert (table.state.phase, table.state.scene.seeker) == ("place", "Ben")


def test_a_rites_sheet_is_filled_in_from_the_card_and_the_seekers_entry_replaces_the_cards():
    table = staked(make_table())
    play(table, "Ana: /ritual 2", "Ana: /accept")
    act, sheet = table.state.card.acts[1], table.state.sheet
    assert [entry.what for entry in sheet.entries] == [act.goal, act.component, act.risk]
    assert sheet.parts[0].function == act.function
    play(table, "Ana: /component nothing", "Ana: /next")
    assert [entry.what for entry in table.state.sheet.entries] == [act.goal, act.risk, "nothing"]


@pytest.mark.parametrize("line", ["/stats 3 3", "/npc Moth", "/need anchoring", "/recover"])
def test_a_rite_has_the_cards_stats_and_no_circle(line):
    assert refused(in_rite(), f"Ana: {line}") == "circle_only"


@pytest.mark.parametrize("line", ["/goal bind", "/function scrying", "/next", "/roll"])
def test_only_the_seeker_performs_a_rite_and_only_when_one_is_open(line):
    assert refused(in_rite(), f"Ben: {line}") == "seeker_only"
    assert refused(in_play(), f"Ana: {line}") == "no_ritual"


def test_time_is_short_when_the_call_was_perilous():
    assert [in_rite(kind).state.sheet.rushed for kind in ("difficult", "perilous")] == [False, True]


def test_a_rites_closing_follows_its_execution_and_its_choices_with_no_next():
    table = in_rite("perilous")
    play(table, "/function empowering", "/next", "/prepare movement", "/roll 6 6")
    assert table.state.sheet.stage == "execution"
    play(table, "/choose 2")
    assert (table.state.sheet.stage, table.state.sheet.outcome) == ("closing", "success")


def test_a_rites_prices_are_marks_that_never_harm_or_bar_a_later_rite():
    table = scene(make_table(order="sequential"), "perilous", ritual=True)
    play(table, "/function empowering", "/next", "/prepare movement")
    roll(roll(table, "Ana", 7), "Ana", 2)
    assert len(ana(table).marks) == 3
    assert not any(seat.harm or seat.burned_out for seat in table.state.seats)
    assert ana(rite(scene(table, ritual=True), 12)).fragments == 2


@pytest.mark.parametrize(("total", "fragments"), [(2, 0), (12, 1)])
def test_lethal_stakes_take_effect_after_the_rite(total, fragments):
    table = in_rite("perilous", lethal=True)
    assert ana(table).status == "seeking"
    assert (ana(rite(table, total)).status, ana(table).fragments) == ("dead", fragments)


@pytest.mark.parametrize("rituals", ["quick", "staged"])
def test_a_third_success_wins_over_death(rituals):
    table = scene(with_two_fragments(rituals), "perilous", ritual=True, lethal=True)
    if table.state.ritual:
        rite(table, 12)
    assert (table.state.phase, ana(table).status) == ("transcendence", "seeking")


def test_a_missed_third_rite_does_not_win_over_death():
    table = rite(scene(with_two_fragments("staged"), "perilous", ritual=True, lethal=True), 2)
    assert (ana(table).status, ana(table).fragments) == ("dead", 2)


def test_the_third_success_brings_back_the_name_and_then_what_the_city_sees():
    table = scene(with_two_fragments("quick"), ritual=True)
    assert (table.state.phase, waiting(table)) == ("transcendence", ["Ana"])
    assert refused(table, "Ben: /transcend Ash | It snows.") == "seeker_only"
    play(table, "Ana: /name Ash", "Ana: /name Ember", "Ana: The street lamps bow.")
    assert (ana(table).status, table.state.scene.seeker) == ("transcended", "Ben")
    assert story(table).endswith("hand. Ember The street lamps bow.")
    assert refused(table, "Ben: /transcend Ash | It snows.") == "not_now"


def test_a_table_may_choose_that_fetishes_walk_away():
    def last_question(ending):
        table = make_table(rituals="quick", order="sequential", ending=ending)
        for _ in range(3):
            scene(table, ritual=True)
        return said(play(table, "/name Ember"))

    assert last_question("veiled") != last_question("walk-away")
