"""Getting a model ready while the table plays. Hanging up on a warm-up would abort the load."""

import asyncio
from collections.abc import Callable

from facilitator.narrator.model.backend import Backend
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.safety.guard import prepare

LONGEST_LOAD = 600  # Seconds, for a server. Ollama itself gives up after 300.


def backend_for(settings: ModelSettings, tell: Callable[[str], None] | None) -> Backend:
    """All that is slow the first time. With no `tell`, a download is shown on standard error."""
    from facilitator.narrator.model import prompting

    prompting.compile_all()
    prepare()
    if settings.local_source:
        from facilitator.narrator.model.local.engine import Engine

        return Engine(settings, tell)
    from facilitator.narrator.model.client import Client

    return Client(settings)


async def warm_up(backend: Backend, settings: ModelSettings) -> Trouble | None:
    from facilitator.narrator.model.prompting import opening

    try:
        async with asyncio.timeout(None if settings.local_source else LONGEST_LOAD):
            await backend.warm_up(opening(small=settings.is_small))
    except TimeoutError:
        return Trouble(Cause.TIMEOUT)
    except Exception as error:
        return as_trouble(error)
    return None


def as_trouble(error: Exception) -> Trouble:
    return error if isinstance(error, Trouble) else Trouble(Cause.BROKEN, type(error).__name__)


class Loader:
    """With `is_live`, people are waiting, and the oracle plays until a local model is ready."""

    def __init__(
        self,
        settings: ModelSettings,
        failed: Callable[[Trouble], None],
        tell: Callable[[str], None],
        *,
        is_live: bool,
    ) -> None:
        self._settings, self._failed = settings, failed
        self._sits_out = is_live and bool(settings.local_source)
        loop = asyncio.get_running_loop()
        self._backend = loop.run_in_executor(None, backend_for, settings, tell if is_live else None)
        self._warming = asyncio.create_task(self._warm_up())

    async def _warm_up(self) -> Trouble | None:
        await asyncio.wait([self._backend])
        if isinstance(error := self._backend.exception(), Exception):
            return as_trouble(error)
        trouble = await warm_up(self._backend.result(), self._settings)
        if trouble and self._settings.local_source:
            self._failed(trouble)  # No cue may be waiting to hear of it.
        return trouble

    @property
    def ready(self) -> Backend | None:
        is_warm = self._warming.done() and not self._warming.cancelled()
        return self._backend.result() if is_warm and not self._warming.result() else None

    @property
    def is_loading(self) -> bool:
        return not self._warming.done()

    @property
    def status(self) -> str:
        has_backend = self._backend.done() and not self._backend.exception()
        return self._backend.result().status if has_backend and self.is_loading else ""

    def may_be_asked(self) -> bool:
        """A warm-up that failed is begun again."""
        if not (self.is_loading or self.ready):
            self.again()
        return not (self._sits_out and self.is_loading)

    def again(self) -> None:
        """Also after a time-out: a server unloads a model that has lain idle."""
        if not self.is_loading:
            self._warming = asyncio.create_task(self._warm_up())

    def is_overdue(self) -> None:
        """One cue has waited in vain, and no other need."""
        self._sits_out = True

    async def loaded(self) -> None:
        """What no deadline counts."""
        await asyncio.wait([self._warming if self._settings.local_source else self._backend])

    async def warm(self) -> Backend:
        if trouble := await asyncio.shield(self._warming):
            raise trouble
        return self._backend.result()

    async def close(self) -> None:
        self._warming.cancel()
        await asyncio.wait([self._backend])
        if not self._backend.exception():
            await self._backend.result().close()
