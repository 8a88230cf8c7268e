"""A model's file: the one that was named, or one that is fetched from the hub once and kept."""

import errno
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub as hub
import psutil
from filelock import FileLock
from huggingface_hub.errors import HfHubHTTPError
from platformdirs import user_cache_path
from tqdm import tqdm

from facilitator.narrator.model.local import converting
from facilitator.narrator.model.troubles import Cause, Trouble
from facilitator.text.catalogue import word

SUFFIX = ".gguf"
HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:/(\w[\w./-]*\.gguf))?")
PREFERRED = ("q4_0", "q4_k_m", "q4", "q5", "q8")
CONVERTED_SHARE = 0.31  # Of the published weights' size.
MEMORY_SHARE, SPARE_MEMORY = 1.3, 200e6  # For the engine's caches, beside the file.
BAR = "{desc} {bar:20} {percentage:3.0f}%"


def gigabytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB"


def models_folder() -> Path:
    return user_cache_path("facilitator", appauthor=False) / "models"


def check_memory(file_size: float) -> None:
    needed, free = file_size * MEMORY_SHARE + SPARE_MEMORY, psutil.virtual_memory().available
    if free < needed:
        raise Trouble(Cause.MEMORY, needed=gigabytes(needed), free=gigabytes(free))


class Fetcher:
    """With no `tell`, it reports on standard error."""

    def __init__(self, source: str, tell: Callable[[str], None] | None) -> None:
        self._source, self._tell, self.status = source, tell, ""
        self._folder, self._needed = models_folder(), 0.0
        self.kept = self._folder / f"{source.removesuffix(SUFFIX).replace('/', '--')}{SUFFIX}"

    def file(self) -> Path:
        if (named := Path(self._source).expanduser()).is_file():
            return named
        if not (parts := HUB_NAME.fullmatch(self._source)) or parts[1].endswith(SUFFIX):
            raise Trouble(Cause.NO_FILE)
        if self.kept.is_file():
            return self.kept
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / "lock"):  # Another game may be fetching too.
                self._fetch_once(parts[1], parts[2])
        except Trouble:
            raise
        except Exception as error:  # The hub's client lets its HTTP library's errors through.
            raise self._trouble_in(error) from None
        finally:
            self.status = ""
        return self.kept

    def _trouble_in(self, error: Exception) -> Trouble:
        number = getattr(error, "errno", None)
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            return Trouble(Cause.NO_SUCH_MODEL, error.response.status_code)
        if number in (errno.ENOSPC, errno.EDQUOT):
            return self._no_room()
        if number in (errno.EACCES, errno.EROFS, errno.ENOTDIR, errno.EEXIST):
            return Trouble(Cause.FOLDER, folder=self._folder)
        if isinstance(error, MemoryError):
            return Trouble(Cause.MEMORY, needed="more", free="too little")
        return Trouble(Cause.DOWNLOAD, type(error).__name__)

    def _no_room(self) -> Trouble:
        return Trouble(Cause.DISK, needed=gigabytes(self._needed), folder=self._folder)

    def _fetch_once(self, repository: str, inside: str | None) -> None:
        """The file takes its name only when it is whole. A killed fetch is cleared by the next."""
        partial = self._folder / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        try:
            if not self.kept.is_file():
                self._fetch(repository, inside or self._best_file(repository), partial)
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    @staticmethod
    def _best_file(repository: str) -> str:
        listed = [each.rfilename for each in hub.model_info(repository).siblings or ()]
        ready = [each for each in listed if each.endswith(SUFFIX) and "mmproj" not in each]
        liked = [each for kind in PREFERRED for each in ready if kind in each.lower()]
        if found := [*liked, *ready, *{converting.WEIGHTS}.intersection(listed)]:
            return found[0]
        raise Trouble(Cause.UNSUPPORTED)

    def _fetch(self, repository: str, name: str, partial: Path) -> None:
        def download(name: str, label: str = "") -> Path:
            bar = self._bar(label)
            return Path(hub.hf_hub_download(repository, name, local_dir=partial, tqdm_class=bar))

        if converts := name == converting.WEIGHTS:
            download(converting.CONFIG)
            if not converting.is_convertible(partial):
                raise Trouble(Cause.UNSUPPORTED)
        size = hub.get_hf_file_metadata(hub.hf_hub_url(repository, name)).size or 0
        self._needed = size * (1 + CONVERTED_SHARE * converts)
        if shutil.disk_usage(self._folder).free < self._needed:
            raise self._no_room()
        check_memory(size * (CONVERTED_SHARE if converts else 1))
        slots = {"name": repository, "size": gigabytes(size)}
        if self._tell:
            self._tell(f"{word('model.downloading', **slots)} {word('model.meanwhile')}")
        else:
            print(word("model.downloading", **slots), file=sys.stderr)
        file = download(name, word("model.download_bar", **slots))
        if converts:
            for each in converting.SMALL_FILES:
                download(each)
            with self._bar(word("model.convert_bar"))(total=1) as bar:
                for share in converting.convert(partial, file := partial / self.kept.name):
                    bar.update(share - bar.n)
        file.replace(self.kept)
        if self._tell:
            self._tell(word("model.downloaded"))

    def _bar(self, label: str) -> Any:
        fetcher = self

        class Bar(tqdm):  # type: ignore[misc]
            def __init__(self, total: float | None = None, initial: int = 0, **_: object) -> None:
                shape = {"bar_format": BAR, "mininterval": 0.2 if fetcher._tell else 1}
                own = {"file": Status(fetcher), "ascii": "░█"} if fetcher._tell else {}
                super().__init__(
                    None, label, total, initial=initial, disable=not label, **shape, **own
                )

        return Bar


class Status:
    """Takes a bar's output, as a terminal's last line would."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher

    def write(self, text: str) -> None:
        self._fetcher.status = text.strip() or self._fetcher.status

    def flush(self) -> None:
        """There is no buffer."""
