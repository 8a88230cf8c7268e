"""A mock model behind the client and transport that users run, and a room to seat it in."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import httpx
import httpx2
import respx

from facilitator.narrator.model.settings import ModelSettings
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.room import Room, RoomSettings

ADDRESS = "http://127.0.0.1:9/v1"
SILENCE = object()
# A phrase from each template, by which a request's job is known.
JOBS = {
    "frame": "now set the scene",
    "respond": "answer_this",
    "judge": "Judge the Seeker's action",
    "suggest": "A shy player",
    "stakes": "action has been called",
    "plan": "planning its ritual",
    "aftermath": "last image",
    "vision": "granted a vision",
    "price": "price",
    "recap": "Remind the table",
    "reading": "passes judgement",
    "small": "You write one line",
}


def completion(content, *, finish="stop", tokens=100, **message):
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    usage = {"usage": {"total_tokens": tokens}} if tokens else {}
    return httpx.Response(200, json={"choices": [choice], **usage})


def failure(status, message="No.", **headers):
    return httpx.Response(status, json={"error": {"message": message}}, headers=headers)


@dataclass
class Asked:
    body: dict
    headers: httpx.Headers

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def facts(self):
        return json.loads(self.user)

    @property
    def job(self):
        if self.body.get("max_tokens") == 1:
            return "warm_up"
        return next(job for job, phrase in JOBS.items() if phrase in self.system)

    @property
    def fields(self):
        """As a model that is given no schema would read them, from the prompt's last line."""
        return json.loads(self.system.splitlines()[-1])


class StandIn:
    """Gives the replies queued for a job, and otherwise a fair reply that repeats nothing.

    A reply is a dict of fields to change, raw text, a response, an error, SILENCE, an event to
    wait for, or a function from the request to one of these. Warm-ups are kept apart in `warm_ups`.
    """

    def __init__(self, delay=0.0):
        self.asked, self.delay, self.otherwise = [], delay, {}
        self.warm_ups, self.given_up, self.most_at_once, self._under_way = [], [], 0, 0
        self._queued, self._lines = defaultdict(deque), count()

    def queue(self, job, *replies):
        self._queued[job].extend(replies)

    def of(self, job):
        return [each for each in self.asked if each.job == job]

    def line(self):
        dice = Random(next(self._lines))
        one, two, three, four, five = (
            "zo" + "".join(dice.choices("bdkmnprtv", k=5)) + "o" for _ in range(5)
        )
        return f"A {one} from the {two} leans on a {three} beside the {four} and its {five}."

    def fair(self, asked):
        if asked.job in ("small", "warm_up"):
            return {}
        notes = {"names": "Odile, the porter", "threatened": "Odile", "newcomer": ""}
        notes["thread"] = "Odile still has the brass key"
        return {
            name: notes.get(name, self.line() if among == "..." else among.split(" or ")[0])
            for name, among in asked.fields.items()
        }

    async def respond(self, request):
        asked = Asked(json.loads(request.content), request.headers)
        (self.warm_ups if asked.job == "warm_up" else self.asked).append(asked)
        self._under_way += 1
        self.most_at_once = max(self.most_at_once, self._under_way)
        try:
            return await self._reply_to(asked)
        except asyncio.CancelledError:
            self.given_up.append(asked.job)
            raise
        finally:
            self._under_way -= 1

    async def _reply_to(self, asked):
        queued = self._queued[asked.job]
        if asked.job == "warm_up" and not queued:
            return completion("Hi", finish="length")
        reply = queued.popleft() if queued else self.otherwise
        reply = reply(asked) if callable(reply) else reply
        await asyncio.sleep(self.delay)
        if reply is SILENCE or isinstance(reply, asyncio.Event):
            await (asyncio.Event() if reply is SILENCE else reply).wait()
            reply = self.otherwise if isinstance(self.otherwise, dict) else {}
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, httpx.Response):
            return reply
        if isinstance(reply, dict):
            reply = self.fair(asked) | reply or self.line()
        return completion(reply)

    @contextmanager
    def serving(self):
        """openai sends through httpx2, which respx does not patch, so the router goes under it."""
        router = respx.Router()
        router.post(f"{ADDRESS}/chat/completions").mock(side_effect=self.respond)

        async def handle(_transport, request):
            sent = httpx.Request(
                request.method,
                str(request.url),
                headers=request.headers.raw,
                content=request.content,
            )
            got = await router.async_handler(sent)
            return httpx2.Response(got.status_code, headers=got.headers.raw, content=got.content)

        with patch.object(httpx2.AsyncHTTPTransport, "handle_async_request", handle):
            yield self


class Sitting(Room):
    """A room that keeps what it publishes."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.updates = []
        self.subscribe(self.updates.append)

    @property
    def state(self):
        return self.table.state

    @property
    def shown(self):
        return "\n".join(say.text for update in self.updates for say in update.say)

    async def play(self, *lines):
        """Lines that must be accepted. Gives all that was said in answer to the last."""
        for line in lines:
            before = len(self.updates)
            update = await self.submit(Line(line))
            assert update.accepted, f"{line!r} was refused as {update.reason}"
            await self.settled()
        return [say for update in self.updates[before:] for say in update.say]

    async def fetched(self):
        """Waits for whatever is being fetched ahead."""
        await asyncio.gather(*self.table.scheduler._ahead.values())
        await asyncio.sleep(0)


@asynccontextmanager
async def sitting(
    players="Ana", *, scripted=False, is_live=False, file=Path(":memory:"), model=None, **choices
):
    names = tuple(players.split(","))
    chosen = Choices(**{"seed": 1, "first": names[0], "players": names, "file": file} | choices)
    settings = ModelSettings(**{"name": "stand-in", "base_url": ADDRESS} | (model or {}))
    games = GamesFolder(file.parent, standard_rulebook())
    room = Sitting(games, chosen, RoomSettings(scripted=scripted, model=settings, is_live=is_live))
    with patch.object(GamesFolder, "remember"):
        await room.begin()
    try:
        yield room
    finally:
        room.close_game()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.001)


def text_of(says):
    return "\n".join(say.text for say in says)
