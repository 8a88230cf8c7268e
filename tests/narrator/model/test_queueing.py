"""A server at home loads slowly, and takes one request at a time."""

import asyncio

import httpx2
import pytest

from facilitator.core.terms import Phase
from facilitator.narrator.model.doctor import examine
from facilitator.narrator.model.settings import ModelSettings
from testkit.stand_in import ADDRESS, SILENCE, sitting, text_of, until

PLACE, HASTY = "A tram depot with no roof.", {"deadline_seconds": 0.2}


@pytest.mark.anyio
async def test_an_eyes_cue_takes_the_place_of_what_is_fetched_ahead(model):
    model.otherwise = lambda asked: SILENCE if asked.job == "suggest" else {}
    async with sitting("Ana,Ben,Cy,Di", ai_eyes=1) as room:
        await room.play(PLACE)
        await until(lambda: model.of("suggest"))
        await room.play("/people A porter.", "/bizarre A cold fire.")
        told = await room.play("/danger a boy | a fall | rust")
        assert "leans on a" in text_of(told) and "suggest" in model.given_up
        assert model.most_at_once == 1


@pytest.mark.anyio
async def test_a_server_that_can_take_several_is_sent_several(model):
    model.otherwise = SILENCE
    async with sitting("Ana,Ben,Cy,Di", model={"requests_at_once": 2}) as room:
        await room.play(PLACE)
        await until(lambda: model.most_at_once > 1)
        assert model.most_at_once == 2 and not model.warm_ups


@pytest.mark.anyio
async def test_a_slow_load_is_never_given_up_and_the_model_then_speaks(model):
    model.queue("warm_up", has_loaded := asyncio.Event())
    async with sitting(model=HASTY) as room:
        await room.play(PLACE, "I wave.")
        assert room.state.phase is Phase.PLAY and room.shown.count("still loading") == 1
        assert not model.asked and not model.given_up
        has_loaded.set()
        narrator = room.table.scheduler.model
        await until(lambda: narrator.loader.ready)
        narrator.deadline = 60
        assert "leans on a" in text_of(await room.play("What is in the office?"))
        assert len(model.warm_ups) == 1


@pytest.mark.anyio
async def test_a_model_that_times_out_is_warmed_again(model):
    model.queue("frame", SILENCE)
    async with sitting(model=HASTY) as room:
        await room.fetched()
        await room.play(PLACE)
        await until(lambda: len(model.warm_ups) == 2)


@pytest.mark.anyio
async def test_a_server_that_is_started_late_is_warmed_then(model, monkeypatch):
    model.queue("warm_up", httpx2.ConnectError("refused"))
    async with sitting() as room:
        await room.fetched()
        monkeypatch.setattr("facilitator.narrator.model.troubles.monotonic", lambda: 1e12)
        assert "leans on a" in text_of(await room.play(PLACE)) and len(model.warm_ups) == 2


def test_the_doctor_waits_past_the_deadline_for_a_load(model):
    def slowly(_):
        model.delay = 1.5
        asyncio.get_running_loop().call_later(0.1, setattr, model, "delay", 0)
        return {}

    model.queue("warm_up", slowly)
    found = list(examine(ModelSettings(name="stand-in", base_url=ADDRESS, deadline_seconds=1)))
    assert all(passed for passed, _ in found) and not model.given_up


@pytest.mark.parametrize(
    ("settings", "source", "is_small"),
    [
        ({"name": "local"}, "HuggingFaceTB/SmolLM2-1.7B-Instruct", True),
        ({"name": "Local:some/Model-GGUF", "small": False}, "some/Model-GGUF", False),
        ({"name": "C:/models/big-70B.gguf"}, "C:/models/big-70B.gguf", True),
        ({"name": "local", "base_url": ADDRESS}, None, False),
        ({"name": "llama3.2:3b", "base_url": ADDRESS}, None, True),
        ({"name": "SmolLM2-360M-Instruct", "base_url": ADDRESS}, None, True),
        ({"name": "gemma3:12b", "base_url": ADDRESS}, None, False),
        ({"name": "qwen3-30b-a3b", "base_url": ADDRESS}, None, False),
        ({"name": "localish"}, None, False),
    ],
)
def test_a_name_says_where_a_model_runs_and_how_large_it_is(settings, source, is_small):
    read = ModelSettings(**settings)
    assert (read.local_source, read.is_small) == (source, is_small)


def test_local_is_only_a_name_at_a_server_from_the_environment(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", ADDRESS)
    assert ModelSettings(name="local").local_source is None
