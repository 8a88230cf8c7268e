"""How long a table waits on a slow model, how prompts grow, and what no model costs.

python -m benchmarks.model
python -m benchmarks.model --model NAME --base-url URL    plays a solo game on a real server
"""

import argparse
import asyncio
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from facilitator.core.terms import Phase, Rituals
from facilitator.table.messages import Kind, Line
from testkit.stand_in import StandIn, sitting, text_of
from testkit.tables import Bot, make_table

DELAY, THINKING_TIME = 2.0, 3.0
PLACE = "A tram depot with no roof, where the last three trams have been left to rust."
PLACES = (PLACE, "A drained swimming pool behind a shut hotel.", "A night market under a flyover.")
ACTIONS = ("I ask the nearest of them what is wrong.", "I step in and shout as loudly as I can.")


async def suggestions_wait() -> float:
    with StandIn(DELAY).serving():
        async with sitting("Ana,Ben,Cy") as room:
            await asyncio.sleep(THINKING_TIME)
            await room.play(PLACE)
            await asyncio.sleep(THINKING_TIME)
            began = perf_counter()
            offered = text_of(await room.play("/suggest"))
            assert offered.count("leans on a") == 3, "the suggestions were not the model's"
            return perf_counter() - began


async def framing_wait(typing_time: float) -> float:
    with StandIn(DELAY).serving():
        async with sitting() as room:
            await asyncio.sleep(typing_time)
            began = perf_counter()
            told = [say for say in await room.play(PLACE) if say.kind is Kind.STORY]
            assert ["leans on a" in say.text for say in told] == [True] * 3
            return perf_counter() - began


async def queued_wait() -> float:
    """An Eye's, among four players, at a server that takes one request at a time."""
    model, one_at_a_time = StandIn(DELAY), asyncio.Lock()
    respond = model.respond

    async def in_turn(request: object) -> object:
        async with one_at_a_time:
            return await respond(request)

    model.respond = in_turn
    with model.serving():
        async with sitting("Ana,Ben,Cy,Di", ai_eyes=1) as room:
            await room.play(
                PLACE, "/people A porter.", "/bizarre A cold fire.", "/danger a | b | c"
            )
            await asyncio.sleep(DELAY / 2)
            began = perf_counter()
            told = await room.play(f"Ana: {room.state.seats[-1].name}, what is in the office?")
            assert "leans on a" in text_of(told), "the answer was not the model's"
            return perf_counter() - began


async def prompt_sizes() -> dict[int, float]:
    """The mean size of the Eyes' prompts in each scene, for a Seeker who never wins a fragment."""
    sizes: dict[int, list[int]] = {}
    with StandIn().serving() as model:
        async with sitting(rituals=Rituals.QUICK) as room:
            bot = Bot(room.table, ritual_share=0)
            while (scene := room.state.scene.number) <= 50:
                model.asked.clear()
                await room.submit(Line(bot.next_line()))
                await room.settled()
                asked = (each for each in model.asked if each.job != "suggest")
                sizes.setdefault(scene, []).extend(len(a.system + a.user) for a in asked)
    return {scene: mean(found) for scene, found in sizes.items()}


async def room_against_table() -> float:
    """The room is all that a model's code touches, so with none it must add nothing to a line."""
    bare, through_room = 0.0, 0.0
    for seed in range(20):
        table = make_table("Ana,Ben,Cy", seed=seed)
        bot = Bot(table, seed)
        async with sitting("Ana,Ben,Cy", model={"name": None}, seed=seed) as room:
            while not bot.finished:
                line = Line(bot.next_line())
                room.table.preview(line)  # Fills the caches that both will read.
                began = perf_counter()
                table.step(line)
                between = perf_counter()
                await room.submit(line)
                bare, through_room = bare + between - began, through_room + perf_counter() - between
    return through_room / bare


def start_up(*flags: str) -> tuple[float, str]:
    """Seconds to the first prompt, and the list of modules imported on the way."""
    with TemporaryDirectory() as folder, Path(folder, "imports").open("w+") as imports:
        game = ["--players", "Ana", "--json", "--game", f"{folder}/start.game", *flags]
        command = [sys.executable, "-X", "importtime", "-m", "facilitator", *game]
        began = perf_counter()
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=imports
        ) as process:
            assert process.stdout and json.loads(process.stdout.readline())["accepted"]
            took = perf_counter() - began
        imports.seek(0)
        return took, imports.read()


def report(measure: str, value: float, target: str, meets: Callable[[float], bool]) -> None:
    print(f"{measure:62}{value:7.3f}  {target:14}{'met' if meets(value) else 'MISSED'}")


async def measure() -> None:
    cold = await framing_wait(0) / DELAY
    report(
        "suggestions asked 3 s after the prompt, over the delay",
        await suggestions_wait() / DELAY,
        "under 0.1",
        lambda x: x < 0.1,
    )
    report(
        "three AI Eyes frame a scene, over the delay",
        await framing_wait(THINKING_TIME) / DELAY,
        "at most 1.3",
        lambda x: x <= 1.3,
    )
    print(f"  with the place given at once, while the client still loads: {cold:.2f}")
    report(
        "an Eye of four players at a one-at-a-time server, likewise",
        await queued_wait() / DELAY,
        "at most 1.2",
        lambda x: x <= 1.2,
    )
    sizes = await prompt_sizes()
    report(
        "prompt size at scene 50, over scene 5",
        sizes[50] / sizes[5],
        "at most 1.5",
        lambda x: x <= 1.5,
    )
    print(f"  characters: {sizes[5]:,.0f} and {sizes[50]:,.0f}")
    cost = await room_against_table()
    print(f"a line with no model, through the room over the table alone: {cost:.2f}")
    runs = [start_up() for _ in range(5)]
    heavy = sum(
        name in runs[0][1] for name in (" openai", " jinja2", "model.narrator", "safety.guard")
    )
    report("model modules imported when none is named", heavy, "none", lambda x: x == 0)
    print(f"  start-up: {median(took for took, _ in runs):.2f} s")


async def real_game(name: str, address: str, max_tokens: int) -> None:
    """The player leaves time for suggestions to come, and names a ritual in every scene."""
    model = {"name": name, "base_url": address, "deadline_seconds": 600}
    model |= {"parameters": {"max_tokens": max_tokens}}
    async with sitting(model=model, rituals=Rituals.QUICK) as room:
        room.subscribe(
            lambda update: print(
                *(f"{s.speaker}: {s.text}" for s in update.say), sep="\n", flush=True
            )
        )
        bot = Bot(room.table, ritual_share=1)
        while not bot.finished:
            await room.fetched()
            scene, phase = room.state.scene, room.state.phase
            if phase is Phase.PLACE:
                await room.play(PLACES[scene.number % len(PLACES)])
            elif phase is Phase.PLAY:
                opening = scene.number == 1 and not scene.latest
                await room.play(ACTIONS[0] if opening else f"{ACTIONS[1]} This is a ritual.")
            else:
                await room.play("/accept" if phase is Phase.CHOICE else bot.next_line())
        print(room.table.usage())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--max-tokens", type=int, default=300)
    flags = parser.parse_args()
    if bool(flags.model) != bool(flags.base_url):
        parser.error("give both --model and --base-url, or neither")
    asyncio.run(
        real_game(flags.model, flags.base_url, flags.max_tokens) if flags.model else measure()
    )
