"""Whatever goes wrong with a model, the oracle takes over and the table is told once."""

import logging
from email.utils import formatdate
from time import time

import httpx
import httpx2
import pytest

from facilitator.core.terms import Phase
from facilitator.narrator.model import troubles
from facilitator.narrator.model.doctor import examine
from facilitator.narrator.model.settings import ModelSettings
from facilitator.text.catalogue import entry
from testkit.stand_in import ADDRESS, SILENCE, completion, failure, sitting, text_of

PLACE, KEY = "A tram depot with no roof.", "sk-test-0123456789abcdef"
IN_PARTS = [
    {"type": "thinking", "thinking": [{"type": "text", "text": "The secret plan."}]},
    {"type": "text", "text": 'Odile says, "Not now."'},
]
TROUBLES = {
    "no answer in 0.5 seconds": SILENCE,
    "cannot be reached": httpx2.ConnectError("refused"),
    "refused the key (401)": failure(401, f"Incorrect API key: {KEY}"),
    "no model called stand-in (404)": failure(404),
    "rate limit": failure(429),
    "failed (500)": failure(500),
    "failed (503)": httpx.Response(503, text="<html>Down</html>"),
    "rejected the request (400)": failure(400),
    "not a chat completion": httpx.Response(200, text="<html>Welcome</html>"),
    "The model refused": completion(None, refusal="I cannot do that."),
    "model refused to": completion("I'm sorry, but I can't help with that."),
    "refused to answer": completion("A tram", finish="content_filter"),
    "reply was empty": completion(""),
    "was empty": completion("<think>Let me plan the scene"),
    "out of credit (402)": failure(402, "This request requires more credits."),
    "out of credit (429)": failure(429, "insufficient_quota"),
    "content filter refused": failure(403, 'The model requires moderation: flagged for "violence"'),
    "refused the key (403)": failure(403, "Forbidden"),
    "failed (502)": httpx.Response(200, json={"error": {"code": 502, "message": KEY}}),
    "is out of credit": httpx.Response(200, json={"choices": [{"error": {"code": 402}}]}),
    "refused the key (400)": httpx.Response(
        400, json=[{"error": {"message": "API key not valid"}}]
    ),
    "service's content filter": httpx.Response(
        200, json={"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}
    ),
    "key is not at fault": httpx.Response(200, json={"usage": {"total_tokens": 9}}),
    "longer than the model's context": failure(400, "The request exceeds the context size."),
    "is not a chat": httpx.Response(200, json={"status": "ok"}),
    "model's reply was": httpx.Response(200, json={"choices": []}),
}


def patience(reply):
    return {"deadline_seconds": 0.5 if reply is SILENCE else 60}


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(troubles, "monotonic", lambda: now[0])
    return now


@pytest.mark.anyio
@pytest.mark.parametrize("cause", TROUBLES)
async def test_the_oracle_takes_over_until_the_model_is_tried_again(model, clock, cause):
    model.otherwise = TROUBLES[cause]
    async with sitting(model=patience(TROUBLES[cause])) as room:
        await room.play(PLACE)
        assert room.state.phase is Phase.PLAY
        clock[0] += 1000
        await room.play("I wave.")
        assert room.shown.count(cause) == room.shown.count("stand in for now") == 1
        assert "leans on a" not in room.shown
        clock[0] += 1000
        model.otherwise, narrator = {}, room.table.scheduler.model
        narrator.deadline = 60
        assert "leans on a" in text_of(await room.play("What is in the office?"))


@pytest.mark.anyio
@pytest.mark.parametrize("as_date", [False, True])
async def test_nothing_is_sent_before_retry_after(model, clock, as_date):
    header = formatdate(time() + 900, usegmt=True) if as_date else "900"
    model.queue("frame", failure(429, **{"Retry-After": header}))
    async with sitting() as room:
        await room.play(PLACE)
        sent, clock[0] = len(model.asked), 800
        await room.play("I wave.", "/recap")
        await room.fetched()
        assert len(model.asked) == sent
        clock[0] = 901
        assert "leans on a" in text_of(await room.play("I wave again."))


@pytest.mark.anyio
@pytest.mark.parametrize("rejection", [failure(400), failure(500, "bad response_format")])
async def test_a_server_may_reject_response_format(model, rejection):
    model.otherwise = lambda asked: rejection if "response_format" in asked.body else {}
    async with sitting() as room:
        await room.fetched()
        assert text_of(await room.play(PLACE)).count("leans on a") == 3
        model.asked.clear()
        await room.play("I wave.")
        assert ["response_format" in each.body for each in model.of("respond")] == [False]
        assert "stand in" not in room.shown


@pytest.mark.anyio
async def test_one_unrelated_rejection_leaves_response_format_on(model):
    model.queue("frame", failure(400, "The upstream hiccuped."))
    async with sitting() as room:
        await room.play(PLACE, "I wave.")
        assert "response_format" in model.of("respond")[0].body


@pytest.mark.anyio
async def test_a_rejected_parameter_is_named(model):
    model.otherwise = failure(400, f"Unsupported value: 'temperature' for the key {KEY}")
    async with sitting(model={"parameters": {"top_p": 0.9, "temperature": 2}}) as room:
        await room.play(PLACE)
        assert "The parameter temperature was rejected" in room.shown and KEY not in room.shown
        assert all("response_format" in each.body for each in model.asked)


@pytest.mark.anyio
@pytest.mark.parametrize("content", [None, "", "<think>First, the scene"])
async def test_a_model_that_only_thinks_is_paid_once(model, clock, content):
    model.otherwise = completion(content, finish="length")
    async with sitting() as room:
        await room.fetched()
        for line in (PLACE, "I wave.", "What is in the office?"):
            clock[0] += 1000
            await room.play(line)
        assert len(model.asked) == 1 and room.shown.count("reasoning_effort") == 1


@pytest.mark.anyio
async def test_a_server_may_want_the_newer_name_for_the_limit(model):
    wrong = failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
    model.otherwise = lambda asked: wrong if "max_tokens" in asked.body else {}
    async with sitting(model={"parameters": {"reasoning_effort": "low"}}) as room:
        assert text_of(await room.play(PLACE)).count("leans on a") == 3
    sent = model.of("frame")[-1].body
    assert {"max_completion_tokens", "response_format", "reasoning_effort"} <= sent.keys()


@pytest.mark.anyio
@pytest.mark.parametrize(
    "reply",
    [
        'Odile says, "Not now."',
        'Sure! Here it is:\n```json\n{"line": "Odile says, \'Not now.\'"}\n```\nEnjoy!',
        '<think>Perhaps {"line": "The secret plan."}</think>{"line": "Odile says, \\"Not now.\\""}',
        'The secret plan is to stall.</think>\nOdile says, "Not now."',
        '{"line": "Odile says, \\"Not *now*.\\"", "second_line": null}<think>The secret plan',
        completion('Odile says, "Not now."', reasoning_content="The secret plan."),
        '<|channel|>analysis<|message|>{"line": "The secret plan."}<|end|><|start|>assistant'
        '<|channel|>final<|message|>Odile says, "Not now."<|return|>',
        'analysisTry {"line": "The secret plan."}assistantfinalOdile says, "Not now."',
        '<|channel>thought\n{"line": "The secret plan."}\n<channel|>Odile says, "Not now."',
        'Odile says, "Not now."<|channel>thought The secret plan',
        httpx.Response(200, json={"choices": [{"message": {"content": IN_PARTS}}]}),
        'Wick: Odile says, "Not now."',
        '**Narrator:** Odile says, "Not now."',
    ],
)
async def test_a_server_may_ignore_response_format_and_think_aloud(model, reply, tmp_path):
    model.queue("respond", reply)
    async with sitting(file=tmp_path / "a.game") as room:
        assert text_of(await room.play(PLACE, "I wave.")) == 'I wave.\nOdile says, "Not now."'
    assert b"secret plan" not in (tmp_path / "a.game").read_bytes()


@pytest.mark.anyio
@pytest.mark.parametrize(
    "reply",
    [
        '{"line": "Odile wa',
        '{"line": 7}',
        "[" * 5000 + "{",
        completion("Odile waves.", finish="length"),
    ],
)
async def test_a_broken_reply_gets_one_more_try(model, reply):
    model.queue("respond", reply, {"line": "A tram bell rings."})
    async with sitting() as room:
        assert "A tram bell rings." in text_of(await room.play(PLACE, "I wave."))
        assert "Odile" not in room.shown


@pytest.mark.anyio
async def test_the_table_hears_of_a_model_that_never_passes(model):
    model.otherwise = "{broken"
    async with sitting() as room:
        await room.play(PLACE, "I wave.", "I look around.", "What is in the office?")
        assert room.shown.count("keep failing the guard") == 1


@pytest.mark.anyio
async def test_the_key_is_sent_and_is_never_shown_logged_or_saved(
    model, monkeypatch, caplog, tmp_path
):
    monkeypatch.setenv("DEPOT_KEY", f"{KEY}\n")
    caplog.set_level(logging.DEBUG)
    model.queue("respond", failure(401, f"Incorrect API key: {KEY}"))
    async with sitting(file=tmp_path / "a.game", model={"key_variable": "DEPOT_KEY"}) as room:
        await room.play(PLACE, "I wave.", "/tokens")
    assert model.asked[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in room.shown + caplog.text
    assert KEY.encode() not in (tmp_path / "a.game").read_bytes()


@pytest.mark.anyio
async def test_with_no_key_nothing_goes_to_the_hosted_service(model):
    async with sitting(model={"base_url": None}) as room:
        await room.play(PLACE)
        assert "no usable one in OPENAI_API_KEY" in room.shown and not model.asked


@pytest.mark.anyio
async def test_tokens_are_counted_across_a_resume_up_to_the_cap(model, tmp_path):
    model.otherwise = lambda asked: completion(model.fair(asked), tokens=4000)
    capped = {"file": tmp_path / "a.game", "model": {"token_cap": 12_500}, "scripted": True}
    async with sitting(**capped) as room:
        await room.fetched()
        await room.play(PLACE)
        await room.fetched()
        await room.play("/undo")
    async with sitting(**capped) as room:
        await room.play(PLACE, "I wave.")
        assert room.shown.count("cap of 12,500 tokens") == 1 and "leans on a" not in room.shown
        assert "12,000 tokens used" in text_of(await room.play("/tokens"))
    assert len(model.asked) == 3


@pytest.mark.anyio
async def test_tokens_are_estimated_when_a_server_does_not_count(model):
    model.otherwise = lambda asked: completion(model.fair(asked), tokens=0)
    async with sitting() as room:
        await room.fetched()
        assert room.table.game.tally("tokens") > len(model.asked[0].system) / 4


def findings(**settings):
    return list(examine(ModelSettings(**{"name": "stand-in", "base_url": ADDRESS} | settings)))


def test_the_doctor_passes_a_working_model_and_no_model(model):
    assert findings(name=None) == [
        (True, "No language model is named, so nothing is sent anywhere.")
    ]
    assert not model.asked
    found = findings()
    assert all(passed for passed, _ in found) and "passed the guard" in found[-1][1]


@pytest.mark.parametrize("cause", TROUBLES)
def test_the_doctor_names_each_trouble_and_its_cure(model, cause, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    model.otherwise = TROUBLES[cause]
    *_, (passed, finding) = found = findings(**patience(TROUBLES[cause]))
    cures = [each["mend"][:20] for each in entry("model.troubles").values()]
    assert not passed and cause in finding and any(cure in finding for cure in cures)
    assert KEY not in str(found)


@pytest.mark.parametrize(
    "settings",
    [
        {"base_url": "localhost:11434"},
        {"base_url": "http://127.0.0.1:port/v1"},
        {"base_url": f"http://me:{KEY}@127.0.0.1/v1"},
        {"key_variable": KEY},
        {"deadline_seconds": 0},
        {"parameters": {"stream": True}},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        ModelSettings(**settings)
