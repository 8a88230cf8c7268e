"""The table plays on while a model thinks, and a script gets one update for each line."""

import asyncio
import json
import subprocess
import sys

import pytest

from facilitator.core.terms import Phase
from facilitator.table.messages import Kind, Line
from testkit.stand_in import SILENCE, sitting, text_of, until

PLACE = "A tram depot with no roof."


@pytest.mark.anyio
async def test_a_line_returns_at_once_and_a_spinner_shows_the_wait(model):
    model.queue("frame", gate := asyncio.Event())
    async with sitting() as room:
        await room.submit(Line(PLACE))
        first = room.indicators["model"]
        await until(lambda: room.indicators["model"] != first)
        assert (await room.submit(Line("/status"))).accepted
        assert room.state.phase is Phase.FRAMING
        gate.set()
        await room.settled()
        assert room.state.phase is Phase.PLAY and "model" not in room.indicators
        assert room.latest.say[-1].kind is Kind.PROMPT and len(model.of("frame")) == 1


@pytest.mark.anyio
@pytest.mark.parametrize("line", ["I walk away.", "/undo", "/x", "/pause", "/line trams"])
async def test_a_reply_that_comes_after_the_game_has_moved_on_is_dropped(model, line):
    async with sitting() as room:
        await room.play(PLACE)
        model.queue("respond", gate := asyncio.Event())
        await room.submit(Line("I wave."))
        await until(lambda: model.of("respond"))
        await room.play(line)
        before, model.otherwise = room.state, {"line": "Odile waves back, too late."}
        gate.set()
        await room.fetched()
        await room.settled()
        assert room.state is before and "too late" not in room.shown


@pytest.mark.anyio
async def test_an_answer_held_up_by_a_pause_comes_on_resuming(model):
    async with sitting() as room:
        await room.submit(Line(PLACE))
        await room.play("/pause")
        assert text_of(await room.play("/resume")).count("leans on a") == 3


@pytest.mark.anyio
async def test_suggestions_that_are_not_ready_come_from_the_oracle(model):
    model.otherwise = SILENCE
    async with sitting() as room:
        update = await room.submit(Line("/suggest"))
        assert "3. " in text_of(update.say)


@pytest.mark.anyio
async def test_framing_is_fetched_while_people_are_still_answering(model):
    async with sitting("Ana,Ben,Cy", ai_eyes=1) as room:
        await room.play(PLACE, "/people Two porters share a cigarette.")
        await room.fetched()
        assert "porters" in model.of("frame")[0].facts["scene"]["people"]
        assert "leans on a" in text_of(await room.play("/bizarre The clock runs backwards."))
        assert room.state.phase is Phase.PLAY and len(model.of("frame")) == 1


@pytest.mark.anyio
async def test_a_game_closed_during_a_wait_resumes_it(model, tmp_path):
    model.queue("frame", SILENCE)
    async with sitting(file=tmp_path / "a.game") as room:
        await room.submit(Line(PLACE))
        await until(lambda: model.of("frame"))
    async with sitting(file=tmp_path / "a.game", scripted=True) as room:
        assert len(room.updates) == 1 and room.state.phase is Phase.PLAY


@pytest.mark.anyio
@pytest.mark.parametrize("reply", [{}, SILENCE])
async def test_a_script_gets_one_update_for_each_line(model, reply):
    model.otherwise = reply
    lines = [PLACE, "/recap", "/nonsense", "I shout. This is a ritual.", "/accept", "/tokens"]
    deadline = {"deadline_seconds": 0.2 if reply is SILENCE else 60}
    async with sitting(scripted=True, model=deadline) as room:
        phases = []
        room.subscribe(lambda _: phases.append(room.state.phase))
        await asyncio.gather(*(room.submit(Line(line)) for line in lines))
        await room.fetched()
        assert [update.line.text for update in room.updates[1:]] == lines
        assert phases == ["play", "play", "play", "choice", "ritual", "ritual"]
        assert ("leans on a" in text_of(room.updates[1].say)) == (reply is not SILENCE)


@pytest.mark.anyio
async def test_a_script_waits_for_a_reading_only_when_a_line_weighs_the_odds(model):
    model.otherwise = {"call": "perilous"}
    async with sitting("Ana,Ben", scripted=True) as room:
        framing = ("/people A porter.", "/bizarre A cold fire.", "/danger a boy | a fall | rust")
        await room.play(PLACE, *framing, "Ana: I climb the gate.", "Ben: A porter looks up.")
        assert not model.of("reading")
        told = await room.play("Ben: Her shins are going to remember that for a while.")
        assert "are you calling that Perilous" in text_of(told)


def test_with_no_model_named_its_code_is_never_imported(tmp_path):
    game = ["--players", "Ana", "--json", "--game", str(tmp_path / "a.game")]
    command = [sys.executable, "-X", "importtime", "-m", "facilitator", *game]
    done = subprocess.run(command, input=f"{PLACE}\n", capture_output=True, text=True, check=True)
    assert json.loads(done.stdout.splitlines()[-1])["state"]["phase"] == "play"
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "facilitator.table.room" in imported
    assert not imported & {"openai", "jinja2", "facilitator.narrator.model.narrator"}
