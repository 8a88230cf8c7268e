"""The backend for `--model local`. Its slow work is done in threads, and can be given up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, TypeVar

from facilitator.narrator.model.backend import Prompt
from facilitator.narrator.model.replies import Completion
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.text.catalogue import word

if TYPE_CHECKING:
    from facilitator.narrator.model.local.fetching import Fetcher
    from facilitator.narrator.model.local.llama import Llama

T = TypeVar("T")


async def in_a_daemon(work: Callable[[], T]) -> T:
    """Nothing can interrupt a download, and quitting must not wait for one."""
    result = Future[T]()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


class Engine:
    def __init__(self, settings: ModelSettings, tell: Callable[[str], None] | None) -> None:
        self._settings, self._tell = settings, tell
        self._fetcher: Fetcher | None = None
        self._llama: Llama | None = None
        self._thread, self._given_up = ThreadPoolExecutor(1), Event()

    @property
    def status(self) -> str:
        return (self._fetcher and self._fetcher.status) or word("model.loading")

    def _file(self) -> Path:
        try:
            from facilitator.narrator.model.local import fetching, llama  # noqa: F401
        except (ImportError, RuntimeError):  # The second, if llama.cpp's library cannot be loaded.
            raise Trouble(Cause.NO_EXTRA) from None
        self._fetcher = fetching.Fetcher(self._settings.local_source or "", self._tell)
        fetching.check_memory((file := self._fetcher.file()).stat().st_size)
        return file

    def _load(self, file: Path) -> None:
        from facilitator.narrator.model.local.llama import Llama

        try:
            self._llama = Llama(file, self._settings.parameters, small=self._settings.is_small)
        except ValueError:
            raise Trouble(Cause.DAMAGED, file=file) from None

    def _start(self, work: Callable[[Event], T]) -> Future[T]:
        """In place of whatever is under way."""
        self._given_up.set()
        self._given_up = Event()
        return self._thread.submit(work, self._given_up)

    async def _run(self, work: Callable[[Event], T]) -> T:
        running, given_up = self._start(work), self._given_up
        try:
            return await asyncio.wrap_future(running)
        finally:
            given_up.set()

    @property
    def _loaded(self) -> "Llama":
        assert self._llama, "nothing is asked before the warm-up has ended"
        return self._llama

    async def warm_up(self, opening: Prompt) -> None:
        if not self._llama:
            file = await in_a_daemon(self._file)
            await self._run(lambda _: self._load(file))
        await self._run(lambda given_up: self._loaded.read(opening, given_up))

    def read_ahead(self, prompt: Prompt) -> None:
        self._start(lambda given_up: self._loaded.read(prompt, given_up))

    async def complete(self, prompt: Prompt) -> Completion:
        return await self._run(lambda given_up: self._loaded.complete(prompt, given_up))

    async def close(self) -> None:
        self._start(lambda _: self._llama.close() if self._llama else None)
        self._thread.shutdown(wait=False)
