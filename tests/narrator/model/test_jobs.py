"""Each of the model's jobs, from the request that is sent to the line that is shown."""

import asyncio

import pytest

from facilitator.core.terms import Mode, Phase, Rituals, Verb
from facilitator.narrator.oracle import judging
from facilitator.table.messages import Kind, Line
from testkit.stand_in import sitting, text_of, until

pytestmark = pytest.mark.anyio
PLACE = "A tram depot with no roof."
PEOPLE = "Odile, a porter in a paper hat, is counting wet tickets."
BIZARRE = "One tram's bell swings hard and makes no sound."
DANGER = "Odile will be sacked tonight, because the inspector has found her cot in the office."
COST = "The gate will take your coat, and the letter in its pocket."
BY_PEOPLE = (
    PLACE,
    "Ben: /people Two porters share a cigarette.",
    "Cy: /bizarre The clock runs backwards.",
    "/danger a boy | he may fall | the rail is loose",
)
BREATHING = (PLACE, "I wave.", "I look at the trams.")


def story(says):
    return [(say.speaker, say.text) for say in says if say.kind is Kind.STORY]


async def test_one_request_frames_the_scene_for_every_eye(model):
    model.queue("frame", {"people": PEOPLE, "bizarre": BIZARRE, "danger": DANGER})
    async with sitting(ai_eyes=4) as room:
        *elements, detail = story(await room.play(PLACE))
        assert elements == [("Moth", PEOPLE), ("Rook", BIZARRE), ("Wick", DANGER)]
        assert detail[0] == "Thistle" and "leans on a" in detail[1]
        assert room.state.phase is Phase.PLAY
    (asked,) = model.of("frame")
    assert asked.facts["scene"]["place"] == PLACE
    assert "blunt" in asked.facts["speakers"]["bizarre"]["temperament"]


async def test_the_oracle_fills_only_the_element_that_failed_twice(model):
    bad = {"people": PEOPLE, "bizarre": "You weep at the sight of it.", "danger": DANGER}
    model.queue("frame", bad, bad)
    async with sitting() as room:
        told = text_of(await room.play(PLACE))
        assert PEOPLE in told and DANGER in told and "You weep" not in told
        assert room.state.phase is Phase.PLAY
    assert len(model.of("frame")) == 2


async def test_a_danger_goes_with_the_people_whom_it_named(model):
    model.queue("frame", *[{"people": "Odile secretly hates the depot.", "danger": DANGER}] * 2)
    async with sitting() as room:
        assert "Odile" not in text_of(await room.play(PLACE))


async def test_two_eyes_answer_an_action_and_then_stop(model):
    model.queue("respond", {"line": "Odile waves back.", "second_line": "A car door slams."})
    async with sitting() as room:
        told = story(await room.play(PLACE, "I wave."))
        assert [text for _, text in told] == ["Odile waves back.", "A car door slams."]
        assert told[0][0] != told[1][0]
        await room.fetched()
    assert len(model.of("respond")) == 1


async def test_the_answer_to_a_question_is_no_action(model):
    model.queue("respond", {"line": "The office has one window, and it is open."})
    async with sitting() as room:
        assert len(story(await room.play(PLACE, "Is there a way in?"))) == 1
        assert "one window" in room.shown and not room.state.scene.actions


async def test_a_call_comes_with_its_stakes(model):
    async with sitting() as room:
        await room.play(*BREATHING)
        model.queue("respond", {"call": "Difficult", "stakes": COST})
        assert COST in text_of(await room.play("I climb the gate."))
        assert (room.state.phase, room.state.scene.call.kind) == (Phase.CHOICE, Verb.DIFFICULT)
    assert not model.of("stakes")


async def test_the_model_keeps_the_pacing_of_calls(model):
    async with sitting() as room:
        model.otherwise = {"call": "perilous", "stakes": COST}
        await room.play(*BREATHING)
        assert room.state.phase is Phase.PLAY
        model.otherwise = {"call": "both", "stakes": COST}
        await room.play("I climb the gate.")
        assert room.state.scene.call.kind is not Verb.BOTH
        assert "not open to you now" in model.of("respond")[-1].system


async def test_a_model_that_never_calls_cannot_stall_a_scene(model):
    model.otherwise = {"call": "none"}
    async with sitting() as room:
        await room.play(PLACE, *(f"I count tram number {n}." for n in range(6)))
        assert room.state.scene.cut_by  # The danger has struck.


async def test_early_stakes_are_never_lethal(model):
    deadly = {"call": "perilous", "stakes": "You will die under the wheels.", "lethal": "yes"}
    model.queue("judge", deadly, deadly | {"lethal": "no"})
    async with sitting() as room:
        await room.play(PLACE, "I run across the rails.", "/judge")
        assert "under the wheels" not in room.shown and not room.state.scene.call.stakes.lethal


async def test_stakes_may_be_lethal_once_a_peril_is_shown_and_a_refusal_brings_new_ones(
    model, monkeypatch
):
    monkeypatch.setattr(judging, "ON_A_HASTY_RITUAL", (1, 1, 1))
    model.queue("stakes", {"stakes": "You will die under the wheels.", "lethal": True})
    model.queue("stakes", {"stakes": COST})
    async with sitting() as room:
        await room.play(PLACE, "I run across the rails. This is a ritual.")
        assert room.state.scene.call.stakes.lethal and "under the wheels" in room.shown
        assert COST in text_of(await room.play("/refuse"))
        assert "lethal" not in model.of("stakes")[1].fields


async def test_judging_may_let_an_action_stand(model):
    model.queue("judge", {"call": "none"})
    async with sitting() as room:
        await room.play(PLACE, "I jump aboard the moving tram.", "/judge")
        assert room.state.phase is Phase.PLAY and not room.state.scene.judging


async def test_a_rite_has_a_last_image_and_a_price(model):
    model.queue("aftermath", {"line": "Odile folds her hat and pockets it."})
    model.queue("price", {"line": "A white streak has come into your hair."})
    async with sitting(rituals=Rituals.QUICK) as room:
        told = text_of(await room.play(PLACE, "I shout. This is a ritual.", "/accept"))
        assert told.index("Odile folds") < told.index("white streak")
        assert room.latest.say[-1].kind is Kind.PROMPT


async def test_beside_people_an_ai_eye_speaks_only_when_addressed(model):
    async with sitting("Ana,Ben", ai_eyes=2) as room:
        await room.play(*BY_PEOPLE[:2])
        for number in range(4):
            assert not story(await room.play(f"Ana: I climb pole number {number}."))
        assert len(story(await room.play("Ana: Moth, what is under the tram?"))) == 1
    assert "call" not in model.of("respond")[0].fields


@pytest.mark.parametrize("lines", [0, 1, 2, 3])
async def test_suggestions_fit_what_is_asked_and_can_be_taken(model, lines):
    async with sitting("Ana,Ben,Cy") as room:
        await room.play("/status", *BY_PEOPLE[:lines])
        await room.fetched()
        assert text_of(await room.play("/suggest")).count("leans on a") == 3
        await room.play("/use 2")
        assert "leans on a" in room.table.game.texts.recent(1)[0].words


async def test_more_suggestions_are_new_ones(model):
    async with sitting() as room:
        await room.play(PLACE)
        model.queue("suggest", {"first": "I offer Odile my dry socks."})
        await room.fetched()
        assert "my dry socks" in text_of(await room.play("/suggest"))
        model.queue("suggest", {"first": "I offer Odile my dry socks."})
        await room.fetched()
        assert "my dry socks" not in text_of(await room.play("/suggest"))
        assert "I offer Odile my dry socks." in model.of("suggest")[-1].facts["already_offered"]


async def test_stakes_are_suggested_for_the_action_called(model):
    async with sitting("Ana,Ben,Cy") as room:
        await room.play(*BY_PEOPLE, "Ana: I climb the gate.", "Ben: /call difficult")
        model.queue("suggest", {"first": COST})
        await room.fetched()
        await room.play("Ben: /suggest", "Ben: /use 1")
        assert room.state.phase is Phase.CHOICE and COST in room.shown
        assert "I climb the gate." in [each.facts.get("action") for each in model.of("suggest")]


async def test_a_divine_name_is_suggested_with_what_the_city_sees(model):
    async with sitting(rituals=Rituals.QUICK) as room:
        await room.play(*(PLACE, "I shout. This is a ritual.", "/accept") * 3)
        model.queue("suggest", {"first_name": "The Last Bell", "first": "Every tram runs on time."})
        await room.fetched()
        assert "The Last Bell. Every tram runs on time." in text_of(await room.play("/suggest"))
        await room.play("/use 1")
        assert room.state.phase is Phase.OVER


async def test_a_circle_gets_a_plan_a_vision_and_a_price(model):
    plan = {"first_goal": "bind the bell", "first_component": "salt, a tram ticket"}
    model.queue("plan", plan | {"first_risk": "be seen", "first_why": "the depot has cameras"})
    model.queue("vision", {"line": "A locker, number nine, with frost on its key."})
    model.queue("price", {"line": "Every camera in the depot swings round."})
    async with sitting("Ana,Ben", mode=Mode.CIRCLE) as room:
        await room.fetched()
        await room.play("Ana: /suggest", "Ana: /use 1")
        sheet = text_of(await room.play("/sheet"))
        assert "salt and a tram ticket" in sheet and "because the depot has cameras" in sheet
        await room.play("Ana: /function scrying", "Ben: /function empowering", "/next")
        await room.play(*(f"{name}: /prepare meditation, movement" for name in ("Ana", "Ben")))
        assert "number nine" in text_of(await room.play("Ana: /roll 6 6"))
        assert "swings round" in text_of(await room.play("Ben: /roll 1 1"))
    assert "be seen" in model.of("price")[0].facts["risk_come_true"]


async def test_a_recap_follows_the_plain_one_and_invents_nothing(model):
    invented = {"recap": "Pirates boarded a submarine, then sang until morning."}
    model.queue("recap", invented, {"recap": "Ana came to the tram depot."})
    async with sitting() as room:
        told = text_of(await room.play(PLACE, "/recap"))
        assert told.index(PLACE) < told.index("Ana came to the tram depot.")
        assert "Pirates" not in told


async def test_a_resumed_game_prompts_first_and_recalls_after(model, tmp_path):
    async with sitting(file=tmp_path / "a.game") as room:
        await room.play(PLACE)
    model.queue("recap", {"recap": "Ana came to the tram depot."})
    async with sitting(file=tmp_path / "a.game") as room:
        assert room.latest.say[-1].kind is Kind.PROMPT
        await room.settled()
        assert text_of(room.latest.say) == "Previously: Ana came to the tram depot."


@pytest.mark.parametrize(("answer", "phase"), [("yes", Phase.STAKES), ("no", Phase.PLAY)])
async def test_a_call_that_the_phrases_miss_becomes_a_question(model, answer, phase):
    model.queue("reading", {"call": "perilous"})
    async with sitting("Ana,Ben,Cy") as room:
        await room.play(*BY_PEOPLE, "Ana: I climb the gate.")
        await room.submit(Line("Ben: Her shins are going to remember that for a while."))
        before = room.state
        await room.settled()
        assert "Ben, are you calling that Perilous?" in room.shown and room.state is before
        await room.play(f"Ben: {answer}")
        assert room.state.phase is phase


async def test_clear_lines_are_not_read_and_a_late_reading_is_dropped(model):
    gate = asyncio.Event()
    async with sitting("Ana,Ben,Cy") as room:
        await room.play(*BY_PEOPLE, "Ana: I climb the gate.", "Ben: Perilous!", "Ben: /withdraw")
        assert not model.of("reading")
        model.otherwise = {"call": "both"}
        model.queue("reading", gate)
        await room.submit(Line("Ben: Her shins are going to remember that for a while."))
        await until(lambda: model.of("reading"))
        await room.play("Ana: I drop down on the far side.")
        gate.set()
        await room.fetched()
        assert "are you calling" not in room.shown
