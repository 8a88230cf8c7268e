"""The talk is shared round, rarely and briefly, and not at all when nudges are off."""

import pytest

from facilitator.core.terms import Phase
from testkit.tables import make_table, open_scene, play, said

CHATTER = [f"/narrate A porter drops crate number {number}." for number in range(12)]


def heard_in(table, lines):
    return "\n".join(said(play(table, line)) for line in lines)


@pytest.mark.parametrize("coaches", [True, False])
def test_a_seeker_who_is_talked_over_gets_the_floor_once(coaches):
    table = open_scene(make_table(coaches=coaches))
    lines = (f"{('Ben', 'Cy')[at % 2]}: {line}" for at, line in enumerate(CHATTER))
    assert heard_in(table, lines).count("Ana, what does your Fetish do?") == coaches


@pytest.mark.parametrize("coaches", [True, False])
def test_a_quiet_eye_gets_one_small_question_about_the_scene(coaches):
    table = open_scene(make_table(coaches=coaches))
    lines = (f"{('Ana', 'Ben')[at % 2]}: {line}" for at, line in enumerate(CHATTER))
    asked = [each for each in heard_in(table, lines).splitlines() if each.startswith("Cy, ")]
    labels = [each.label for each in table.world.here(table.state).entities]
    assert len(asked) == coaches and all(any(map(each.count, labels)) for each in asked)


def test_the_first_both_comes_with_a_warning_and_can_be_changed():
    table = open_scene(make_table(coaches=True))
    assert "the action fails" in said(play(table, "Ana: I climb the fence.", "Ben: Both"))
    play(table, "Ben: Difficult", "Ben: yes")
    assert table.state.scene.call.kind == "difficult"
    assert "the action fails" not in said(play(table, "Ben: /call both"))


@pytest.mark.parametrize(("deed", "is_told"), [("I kindle the stove.", True), ("I run.", False)])
def test_an_action_that_fits_the_card_is_pointed_out(deed, is_told):
    table = make_table(
        coaches=True, rituals="quick", order="sequential", cards={"Ana": "The Furnace"}
    )
    for line, answer in (("I sing.", ["/ritual", "/accept"]), (deed, [])):
        play(open_scene(table), f"/narrate {line}", "Ben: /call difficult")
        update = play(table, "/stakes Your coat.", *answer)
    assert table.state.phase is Phase.CHOICE and ("this is a ritual" in said(update)) == is_told


@pytest.mark.parametrize(
    ("line", "reminder"),
    [
        ("You run over to her.", "for Ana alone"),
        ("Ana's guy runs over and grabs the bag.", "for Ana alone"),
        ("Ana’s character quickly dashes for the door.", "for Ana alone"),
        ("The Fetish decides to help.", "for Ana alone"),
        ("The busker wonders whether his mother was right.", "from outside"),
        ("Deep down she regrets ever coming here.", "from outside"),
        ("The busker runs over to Ana's guy.", None),
        ("The water reaches your knees.", None),
    ],
)
def test_a_slip_gets_one_gentle_reminder(line, reminder):
    table = open_scene(make_table())
    first, second = (said(play(table, f"Ben: {line}")) for _ in range(2))
    assert (reminder in first if reminder else "reminder" not in first) and "reminder" not in second


def test_a_jump_of_years_is_invited_now_and_then():
    table, invited = make_table("Ana,Ben", order="sequential"), []
    for _ in range(8):
        heard = said(play(open_scene(table), "Ana: /cut", "Ben: /cut"))
        invited.append("years or cities" in heard or "another city" in heard)
    assert sum(invited) == 2
