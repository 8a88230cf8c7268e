"""Either narrator may take either step, and an Eye's cue goes first."""

import asyncio

import pytest

from facilitator.core.terms import Verb
from facilitator.narrator.cues import Cue, Job
from facilitator.narrator.protocol import Beat, proposal
from facilitator.table.scheduler import Scheduler
from testkit.tables import make_table

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("anyio_backend", ["asyncio"])]


class Oracle:
    def decide(self, cue):
        return Beat(cue, Verb.DIFFICULT)

    def word(self, beat):
        return [proposal("Wick", beat.does, "the oracle's words")] if beat.does else []


class Model:
    deadline = 60

    def __init__(self, *, decides=None, words=None):
        self._decides, self._words, self.at_work = decides, words, []

    def takes(self, cue):
        return True

    def expect(self, state):
        pass

    def shown(self, lines):
        pass

    async def loaded(self):
        pass

    async def decide(self, cue):
        self.at_work.append(cue.job)
        try:
            await asyncio.sleep(60 if cue.job is Job.SUGGEST else 0.001)
        finally:
            self.at_work.remove(cue.job)
        return self._decides and Beat(cue, self._decides)

    async def word(self, beat):
        return [proposal("Wick", beat.does, self._words)] if self._words else []


@pytest.fixture
def cue():
    return Cue(Job.JUDGE, "Wick", make_table("Ana").state)


@pytest.mark.parametrize(
    ("decides", "words", "told"),
    [
        (Verb.PERILOUS, "the model's words", (Verb.PERILOUS, "the model's words")),
        (Verb.PERILOUS, None, (Verb.PERILOUS, "the oracle's words")),
        (None, "the model's words", (Verb.DIFFICULT, "the model's words")),
        (None, None, (Verb.DIFFICULT, "the oracle's words")),
    ],
)
async def test_the_oracle_takes_whichever_step_the_model_leaves(cue, decides, words, told):
    scheduler = Scheduler(Oracle(), Model(decides=decides, words=words), scripted=False)
    assert scheduler.must_wait(cue)
    await scheduler.landed.wait()
    assert not scheduler.must_wait(cue)
    assert next(filter(None, scheduler.answers(cue)))[0].intents == (told,)


async def test_fetching_ahead_gives_way_to_a_cue_and_starts_again_after_it(cue):
    scheduler = Scheduler(Oracle(), model := Model(), scripted=False)

    async def at_work():
        scheduler.look_ahead(cue.state, lambda: {("ideas",): Cue(Job.SUGGEST, "Ana", cue.state)})
        await asyncio.sleep(0)
        return model.at_work

    assert await at_work() == [Job.SUGGEST]
    scheduler.must_wait(cue)
    assert await at_work() == [Job.JUDGE]
    while scheduler.must_wait(cue):
        await asyncio.sleep(0.001)
    list(scheduler.answers(cue))
    assert await at_work() == [Job.SUGGEST]
    scheduler.drop(ahead_too=True)
