"""The third fragment's rite, and the ending."""

import pytest

from facilitator.core.asks import waiting_for
from facilitator.core.terms import Phase, Stage, Status
from testkit.tables import make_table, open_scene, play, reopen, said, say

SCENES = (
    ("A laundrette. Darlene folds sheets, and I have my brass key.", "I promise to come back."),
    ("A pier, where Big Terry mends a net.", "I haul the net in."),
    ("A car park.", "I sing to the ramps."),
)
RITE = ("Ana: /next", "Ana: /prepare meditation, movement")


def to_the_finale(players="Ana,Ben,Cy", **choices):
    table = make_table(players, rituals="finale", order="sequential", **choices)
    for place, deed in SCENES:
        play(table, f"Ana: /place {place}")
        play(open_scene(table), f"Ana: /narrate {deed}")
        if table.state.has_human_eye:
            play(table, "Ben: /call difficult", "Ben: /stakes It takes your coat.")
        else:
            play(table, "Ana: /narrate I wait.", "Ana: /narrate I hum a lullaby.")
        update = play(table, "Ana: /ritual", "Ana: /accept")
        while table.state.phase is Phase.CHOICE:
            update = play(table, "Ana: /accept")
    return table, said(update)


def test_only_the_third_fragment_opens_a_rite_and_it_is_built_from_the_story():
    table, heard = to_the_finale()
    assert (table.state.seeker.fragments, table.state.sheet.number) == (3, 1)
    assert all(map(heard.count, ("call back the name", "the key", "I promise to come back")))
    assert "Ben, Darlene comes to stand by" in heard


@pytest.mark.parametrize(
    ("dice", "who_pays"),
    [("6 6", "the key|the sheets"), ("1 1", "hard on the courier"), ("3 3", "Darlene|Big Terry")],
)
def test_its_dice_decide_only_the_price(dice, who_pays):
    table, _ = to_the_finale()
    play(table, *RITE, f"Ana: /roll {dice}")
    heard = said(play(table, f"Ana: /roll {dice}"))
    assert table.state.phase is Phase.TRANSCENDENCE and not table.state.seeker.marks
    assert any(map(heard.count, who_pays.split("|")))
    assert all(deed in heard for _, deed in SCENES)
    play(table, "Cy: /narrate The key melts.")
    assert "Paid: The key melts." in said(play(table, "Ana: /card"))


def test_it_offers_nothing_that_would_prepare_a_death():
    table, _ = to_the_finale(ending="walk-away")
    assert "blood" not in said(play(table, "Ana: /next"))
    assert say(table, "Ana: /prepare blood, drugs").reason == "pick_hidden"
    assert "walk away" in said(play(table, RITE[1], "/roll", "/roll", "/name Ash"))


def test_the_seekers_own_entry_replaces_the_oracles():
    table, _ = to_the_finale()
    sheet = said(play(table, "Ana: /component a candle", "/sheet"))
    assert "a candle" in sheet and "key" not in sheet


@pytest.mark.parametrize("players", ["Ana,Ben", "Ana,Ben,Cy,Dee", "Ana,Ben,Cy,Dee,Eli,Fay,Gus"])
def test_each_eye_has_a_part_and_nobody_is_waited_for(players):
    table, heard = to_the_finale(players)
    for line in (*RITE, "/roll", "/roll"):
        assert waiting_for(table.state) == ["Ana"]
        heard += said(play(table, line))
    assert all(f"{eye}, " in heard for eye in players.split(",")[1:])


def test_ai_eyes_tell_the_parts_and_the_fates():
    table, heard = to_the_finale("Ana", seed=2)
    assert "Darlene" in heard or "Big Terry" in heard
    update = play(table, *RITE, "/roll", "/roll", "/transcend Ash | It rains.")
    fates = {each.speaker: each.text for each in update.say if table.state.is_ai(each.speaker)}
    assert len(fates) == 3 and "Darlene" in " ".join(fates.values())


def test_optional_questions_come_one_at_a_time_and_can_be_passed_or_undone():
    table, heard = to_the_finale("Ana,Ben,Cy,Dee", is_live=True)
    assert "this rite is to" not in heard
    assert "this rite is to" in said(play(table, "She has brought her laundry bag."))
    assert table.game.texts.recent(1)[0].speaker == "Ben"
    heard = said(play(table, *RITE, "Ana: /roll", "Ana: /roll", "Ana: /transcend Ash | It rains."))
    assert heard.count("what becomes of") == 1 and table.floor.holder == "Cy"
    assert "what becomes of" in said(play(table, "Cy: I don't know"))
    play(table, "Dee: /suggest", "Dee: /use 1")
    assert "where is your Fetish" in said(table.move_on()) + said(play(table, "Ben: /status"))
    play(table, "/undo", "/undo")
    assert table.state.seat("Ana").status is Status.SEEKING and not table.floor.held


def test_a_finale_resumes_and_undoes(tmp_path):
    table, _ = to_the_finale(file=tmp_path / "a.game")
    table = reopen(table)
    assert table.state.sheet.stage is Stage.PLANNING and "the key" in said(say(table, "/sheet"))
    play(table, "/undo")
    assert (table.state.phase, table.state.seeker.fragments) == (Phase.CHOICE, 2)
    table.game.close()


def test_a_repeated_staged_rite_gets_a_new_plan():
    table, plans = make_table("Ana,Ben", order="sequential"), []
    for place in ("A car park.", "A shed, with a lantern on a hook."):
        play(table, f"/place {place}")
        play(open_scene(table), "/narrate I sing.", "Ben: /call difficult", "/stakes Your coat.")
        plans.append(said(play(table, "/ritual 1", "/accept", "/sheet")))
        ideas = said(play(table, "/next", "/suggest"))
        play(table, "/use 1")
        while table.state.ritual:
            made = table.state.sheet.roll_of("Ana")
            owed = " ".join(map(str, range(1, made.owed + 1))) if made else ""
            play(table, f"/choose {owed}" if owed else "/roll 6 6")
    assert "lantern" in plans[1] and "lantern" not in plans[0] and "the shed" in ideas
