"""From flags and config to a room, with the front ends that were asked for."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from os.path import isfile

from facilitator.chat.json_lines import write_json
from facilitator.chat.pipe import read_lines
from facilitator.chat.screen import write_plain
from facilitator.cli.options import Flags
from facilitator.cli.packs import load_rulebook
from facilitator.config import Config, load_config
from facilitator.core.terms import Mode, Rituals
from facilitator.errors import UserError
from facilitator.rulebook.documents import validated
from facilitator.safety.limits import limits_from
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.room import Room, RoomSettings
from facilitator.text.catalogue import taught
from facilitator.text.names import names_from

Task = Coroutine[object, object, object]


def is_live(flags: Flags) -> bool:
    """Scripts keep the defaults and the set-up questions that they were written for."""
    return not flags.json and (flags.port is not None or flags.voice or sys.stdin.isatty())


def choices_from(flags: Flags, config: Config) -> Choices:
    lines, veils = ", ".join(config.table.lines), ", ".join(config.table.veils)
    choices = Choices(
        mode=Mode.CIRCLE if flags.circle else Mode.SEARCH,
        players=() if flags.players is None else names_from(flags.players),
        first=flags.first,
        order=flags.order,
        rituals=flags.rituals or (Rituals.FINALE if is_live(flags) else Rituals.STAGED),
        ending=flags.ending,
        ai_eyes=flags.ai_eyes,
        limits=(*limits_from("line", lines), *limits_from("veil", veils)),
        file=flags.game,
    )
    return choices if flags.seed is None else replace(choices, seed=flags.seed)


def overridden(
    config: Config, model: str | None, base_url: str | None, whisper: str | None
) -> Config:
    """Flags outrank the config, and pass the same checks."""

    def given(**flags: str | None) -> dict[str, str]:
        return {key: value for key, value in flags.items() if value is not None}

    settings = config.model_dump()
    settings["model"] |= given(name=model, base_url=base_url)
    settings["voice"] |= given(whisper=whisper)
    return validated(Config, settings, "A flag")


def make_room(flags: Flags, config: Config) -> Room:
    # A saved game holds its own rules, so a pack that has since gone must not stop it.
    resuming = flags.game and isfile(flags.game) and flags.game.stat().st_size  # noqa: PTH113
    rulebook = load_rulebook([] if resuming else [*config.table.packs, *(flags.pack or ())])
    seconds = 0 if flags.json else config.table.nudge_seconds
    settings = RoomSettings(
        seconds, config.table.help_line, flags.json, config.model, is_live(flags)
    )
    return Room(
        GamesFolder(config.table.games_folder, rulebook), choices_from(flags, config), settings
    )


def keyboard(room: Room, flags: Flags, *, alone: bool) -> Task:
    """The end of piped input ends the game only when nothing else is listening."""
    if not flags.json and sys.stdin.isatty() and sys.stdout.isatty():
        from facilitator.chat.terminal import Terminal

        terminal = Terminal(room)
        room.subscribe(terminal.show)
        return terminal.run()
    room.subscribe(partial(write_json, room) if flags.json else write_plain)

    async def read() -> None:
        await read_lines(room)
        if not alone:
            await room.closed.wait()

    return read()


def front_ends(room: Room, flags: Flags, config: Config) -> Iterator[Task]:
    """Each fails here, if it is going to, before any game is made."""
    listening = flags.voice or flags.audio is not None
    if flags.port is not None:
        from facilitator.web.server import prepare as prepare_web

        speaks = listening and bool(config.voice.voices and find_spec("piper"))
        yield prepare_web(room, port=flags.port, lan=flags.lan, speaks=speaks)
    if listening:
        from facilitator.voice.session import prepare as prepare_voice

        yield prepare_voice(room, config.voice, flags.audio)
    if flags.port is None or listening or flags.json:
        yield keyboard(room, flags, alone=flags.port is None and not listening)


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
    with ExitStack() as unstarted:
        tasks = [unstarted.enter_context(closing(each)) for each in front_ends(room, flags, config)]
        await room.begin()
        if flags.json and not room.table:
            raise UserError("--json asks no set-up questions. Give --players, or an old --game.")
        await until_one_ends([*tasks, room.run(), room.closed.wait()])


def run_session(flags: Flags) -> None:
    config = overridden(load_config(flags.config), flags.model, flags.base_url, flags.whisper)
    room = make_room(flags, config)
    # Windows' default loop closes a listening socket if one caller resets it (CPython gh-93821).
    loop = None if flags.port is None else asyncio.SelectorEventLoop
    try:
        with asyncio.Runner(loop_factory=loop) as runner:
            runner.run(play_in(room, flags, config))
    finally:
        game = room.table and room.table.game
        room.close_game()
        if game and (game.file.news or not flags.json):
            print(*map(taught, game.file.news), f"Saved in {game.path}", sep="\n", file=sys.stderr)
