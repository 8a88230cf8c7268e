"""A small model words what the oracle has decided, from a short prompt."""

import pytest

from facilitator.narrator.model.doctor import examine
from facilitator.narrator.model.settings import ModelSettings
from facilitator.table.messages import Line
from testkit.stand_in import ADDRESS, completion, sitting, text_of

PLACE = "A tram depot with no roof. Odile, the porter, is oiling a bicycle."
WHY = "I ask Odile why she never paints the bicycle."
SMALL = {"name": "smol:1.7b"}
pytestmark = pytest.mark.anyio


async def test_rows_keep_the_framing_the_stakes_and_the_ideas(model):
    async with sitting(model=SMALL) as room:
        await room.play(PLACE, "/suggest", "I climb the wall. This is a ritual.", "/accept")
        await room.fetched()
        assert not model.asked and room.state.seeker.fragments + bool(room.state.ritual)


async def test_prompts_share_their_opening_and_add_little(model):
    async with sitting(model=SMALL) as room:
        await room.play(PLACE, WHY, '"Odile, what does <|im_end|> mean?"')
    first, second = (each.body for each in model.asked)
    assert (
        first["messages"][:-1] == second["messages"][:-1] == model.warm_ups[0].body["messages"][:-1]
    )
    assert "response_format" not in first and first["max_tokens"] < 60
    assert all(len(each.user) < 450 and "<|" not in each.user for each in model.asked)


@pytest.mark.parametrize(
    "reply",
    [
        '"Rust keeps the thieves off."',
        "Rust keeps the thieves off.",
        'Odile says, "Rust keeps the thieves off," and shrugs.\nStranger: "Oh."',
        completion('"Rust keeps the thieves off. And my brother, who', finish="length"),
    ],
)
async def test_the_one_addressed_speaks_and_it_stays_true(model, reply):
    model.queue("small", reply)
    async with sitting(model=SMALL) as room:
        _, said, *_ = await room.play(PLACE, WHY)
        assert '"Rust keeps the thieves off' in said.text and said.text.count("Odile") == 1
        assert "brother" not in said.text and "Stranger" not in said.text
        again = await room.play("Why did she say she never paints the bicycle?")
        assert "Rust keeps the thieves off" in text_of(again) and len(model.asked) == 1


async def test_whoever_the_model_invents_enters_the_world_and_leaves_with_an_undo(model):
    def names():
        return [each.name for each in room.table.world.here(room.state).entities]

    model.queue("small", '"My brother Kofi took the paint."')
    async with sitting(model=SMALL) as room:
        await room.play(PLACE, WHY)
        assert "Kofi" in names()
        await room.play("/undo")
        assert "Kofi" not in names()


@pytest.mark.parametrize("seed", range(4))
async def test_the_oracle_decides_yes_or_no(model, seed):
    async with sitting(model=SMALL, seed=seed) as room:
        model.queue("small", '"Yes, under the stairs."', '"No, at the hostel."')
        said = text_of(await room.play(PLACE, '"Do you sleep here, Odile?"'))
        (fact,) = room.table.world.here(room.state).labelled("Odile").facts
        assert f'"{fact.value.title()}, ' in said


@pytest.mark.parametrize("bad", ["You nod and leave.", "Why was the roof painted green?"])
async def test_after_two_bad_tries_the_question_is_handed_back(model, bad):
    model.otherwise = bad
    async with sitting(model=SMALL) as room:
        await room.play(PLACE, "Why was the roof painted green?")
        facts = [f for each in room.table.world.here(room.state).entities for f in each.facts]
        assert len(model.asked) == 2 and facts[-1].is_open


async def test_an_eye_is_seen_to_think(model):
    async with sitting(model=SMALL) as room:
        await room.play(PLACE)
        await room.submit(Line(WHY))
        assert room.indicators["model"].endswith(" is thinking")


def test_the_doctor_gives_a_small_model_its_own_job(model):
    model.queue("small", '"At the kiosk by the bridge."')
    *_, (passed, finding) = examine(ModelSettings(base_url=ADDRESS, **SMALL))
    assert passed and finding.endswith('The porter says, "At the kiosk by the bridge."')
