"""From flags and config to a room, with the front ends that were asked for."""

import asyncio
import sys
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from facilitator.chat.json_lines import write_json
from facilitator.chat.pipe import read_lines
from facilitator.chat.screen import write_plain
from facilitator.config import Config, load_config
from facilitator.core.terms import Ending, Mode, Order, Rituals
from facilitator.errors import UserError
from facilitator.language.care import limits_from
from facilitator.language.names import names_from
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.room import Manners, Room
from facilitator.table.shelf import Choices, Shelf

Task = Coroutine[object, object, None]


@dataclass(frozen=True)
class Flags:
    mode: Mode
    players: str | None = None
    first: str | None = None
    order: Order = Order.ALTERNATING
    rituals: Rituals = Rituals.STAGED
    ending: Ending = Ending.VEILED
    ai_eyes: int | None = None
    seed: int | None = None
    game: Path | None = None
    pack: list[Path] | None = None
    model: str | None = None
    base_url: str | None = None
    voice: bool = False
    audio: Path | None = None
    whisper: str | None = None
    json: bool = False
    config: Path | None = None


def choices_from(flags: Flags, config: Config) -> Choices:
    lines, veils = ", ".join(config.table.lines), ", ".join(config.table.veils)
    choices = Choices(
        mode=flags.mode,
        players=() if flags.players is None else names_from(flags.players),
        first=flags.first,
        order=flags.order,
        rituals=flags.rituals,
        ending=flags.ending,
        ai_eyes=flags.ai_eyes,
        limits=(*limits_from("line", lines), *limits_from("veil", veils)),
        file=flags.game,
    )
    return choices if flags.seed is None else replace(choices, seed=flags.seed)


def make_room(flags: Flags, config: Config) -> Room:
    shelf = Shelf(config.table.games_folder, standard_rulebook())
    seconds = 0 if flags.json else config.table.nudge_seconds
    return Room(
        shelf, choices_from(flags, config), Manners(seconds, config.table.help_line, flags.json)
    )


def keyboard(room: Room, flags: Flags) -> Task:
    if not flags.json and sys.stdin.isatty() and sys.stdout.isatty():
        from facilitator.chat.terminal import Terminal

        terminal = Terminal(room)
        room.subscribe(terminal.show)
        return terminal.run()
    room.subscribe(partial(write_json, room) if flags.json else write_plain)
    return read_lines(room)


async def until_one_ends(tasks: list[Task]) -> None:
    running = [asyncio.create_task(task) for task in tasks]
    try:
        done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    for task in done:
        task.result()


async def play_in(room: Room, flags: Flags, config: Config) -> None:
    typing = keyboard(room, flags)
    try:
        await room.begin()
        if flags.json and not room.table:
            raise UserError(
                "--json asks no set-up questions. Give --players, or a --game that exists."
            )
    except BaseException:
        typing.close()
        raise
    await until_one_ends([typing, room.run()])


def run_session(flags: Flags) -> None:
    config = load_config(flags.config)
    room = make_room(flags, config)
    try:
        asyncio.run(play_in(room, flags, config))
    finally:
        if room.table and not flags.json:
            print(f"Saved in {room.table.game.path}", file=sys.stderr)
        room.close_game()
