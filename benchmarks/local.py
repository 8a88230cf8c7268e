"""The solo scenes with a model on this machine: its replies to be graded, and what they cost.

python -m benchmarks.local [--model local] [--scenes tuning] [--first 20] [--rival] [--games 10]

A reply marked * is the model's own. --rival gives the same model one game-master prompt and the
chat so far. --games plays whole games, and counts the model's lines in them.
"""

import argparse
import asyncio
import json
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any
from unittest.mock import AsyncMock, patch

from facilitator.core.terms import Phase, Rituals
from facilitator.narrator.model import loading
from facilitator.narrator.model.backend import Prompt, Turn
from facilitator.narrator.model.local import llama
from facilitator.narrator.model.local.engine import Engine
from facilitator.narrator.model.requester import Requester
from facilitator.narrator.model.settings import ModelSettings
from facilitator.table.messages import UNSAID, Kind, Line
from testkit.stand_in import Sitting, sitting
from testkit.tables import Bot

Scene = dict[str, Any]
COLD_TOKENS, RIVAL_TOKENS, TYPING_SECONDS = 940, 64, 0.8
GAME_MASTER = (
    "You are the game master of a story game. The player is a fallen god, now mortal and "
    "powerless, in a run-down modern city. The player describes a place; add its people, one "
    "bizarre thing and a danger. Then answer each line of theirs in one or two sentences, as the "
    "world or as the character spoken to. Never act or speak for the player. Keep to what is "
    "established."
)


class Tally:
    def __init__(self) -> None:
        self.waits: list[float] = []
        self.asked = self.passed = 0

    async def play(self, room: Sitting, text: str) -> None:
        model, before, began = room.table.scheduler.model, len(room.updates), perf_counter()
        await room.submit(Line(text))
        is_asked = room.table.scheduler.busy
        await room.settled()
        took = perf_counter() - began
        said = [say for each in room.updates[before:] for say in each.say]
        said = [say for say in said if say.kind not in (*UNSAID, Kind.PROMPT)]
        is_own = is_asked and bool(said) and said[0].text in model.said
        for number, say in enumerate(said):
            print(
                f"  {'*' if is_own and not number else ' '} {say.speaker}: {say.text}", flush=True
            )
        self.asked, self.passed = self.asked + is_asked, self.passed + is_own
        self.waits += [took] * is_asked


async def cold_wait(engine: Engine) -> float:
    """For a reply of the same kind, with nothing read before."""
    words, dice, reader = GAME_MASTER.split(), Random(), engine._loaded
    said: list[str] = []
    while len(reader._tokens(prompt := Prompt((Turn("system", " ".join(said)),)))) < COLD_TOKENS:
        said.append(dice.choice(words))
    began = perf_counter()
    await engine.complete(prompt)
    return perf_counter() - began


async def play_scenes(scenes: list[Scene], model: dict[str, Any], tally: Tally) -> None:
    for scene in scenes:
        async with sitting(model=model, rituals=Rituals.QUICK, seed=scene["id"]) as room:
            await room.table.scheduler.model.loaded()
            print(f"=== {scene['id']}. {scene['place']}")
            await tally.play(room, scene["place"])
            await asyncio.sleep(TYPING_SECONDS)
            for number, line in enumerate(scene["lines"], 1):
                print(f"{scene['id']}.{number} [{line['kind']}] {line['text']}")
                if room.state.phase is Phase.PLAY:
                    await tally.play(room, line["text"])


async def play_games(scenes: list[Scene], model: dict[str, Any], tally: Tally, games: int) -> None:
    for seed in range(games):
        async with sitting(model=model, rituals=Rituals.FINALE, seed=seed) as room:
            await room.table.scheduler.model.loaded()
            bot, lines = Bot(room.table, seed, ritual_share=1), []
            print(f"=== game {seed}")
            while not bot.finished:
                if room.state.phase is Phase.PLACE:
                    scene = scenes.pop()
                    lines = [scene["place"], *(each["text"] for each in scene["lines"])]
                is_free = lines and room.state.phase in (Phase.PLACE, Phase.PLAY)
                print(">", text := lines.pop(0) if is_free else bot.next_line())
                await tally.play(room, text)


async def play_rival(scenes: list[Scene], engine: Engine) -> None:
    """It stops where it likes, and a sentence that the limit cuts off is dropped."""
    from facilitator.narrator.model.replies import plain_line

    with patch.multiple(llama, PLAIN_TOKENS=RIVAL_TOKENS, SAID_ENOUGH=llama.re.compile("(?!)")):
        for scene in scenes:
            turns = [Turn("system", GAME_MASTER)]
            for number, text in enumerate([scene["place"], *(e["text"] for e in scene["lines"])]):
                print(f"{scene['id']}.{number} {text}" if number else f"=== {scene['id']}. {text}")
                turns.append(Turn("user", text))
                reply = (await engine.complete(Prompt(tuple(turns)))).raw
                reply = plain_line(" ".join(reply.split()), is_speech=False)
                turns.append(Turn("assistant", reply))
                print(f"    GM: {reply}", flush=True)


async def main(given: argparse.Namespace) -> None:
    file = Path(__file__).parent / "data" / f"solo-{given.scenes}.json"
    scenes = json.loads(file.read_text("utf-8"))[given.skip :][: given.first]
    model = {"name": given.model, "base_url": None, "parameters": {"seed": 1}}
    engine, tally = loading.backend_for(settings := ModelSettings(**model), None), Tally()
    assert isinstance(engine, Engine) and not await loading.warm_up(engine, settings)
    if given.rival:
        return await play_rival(scenes, engine)
    cold = await cold_wait(engine)
    await loading.warm_up(engine, settings)
    # One engine serves every scene, as it would in one long game.
    with (
        patch.object(loading, "backend_for", lambda *_: engine),
        patch.object(Requester, "close", AsyncMock()),
    ):
        await (
            play_games(scenes, model, tally, given.games)
            if given.games
            else play_scenes(scenes, model, tally)
        )
    wait = median(tally.waits)
    print(f"passed the guard in two tries: {tally.passed} of {tally.asked} (target: 85% or more)")
    print(f"median wait {wait:.2f} s, cold {cold:.1f} s: {wait / cold:.3f} (target: at most 0.15)")
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="local")
    parser.add_argument("--scenes", default="held-out", help="which benchmarks/data/solo-*.json")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--first", type=int)
    parser.add_argument("--rival", action="store_true")
    parser.add_argument("--games", type=int, default=0)
    asyncio.run(main(parser.parse_args()))
