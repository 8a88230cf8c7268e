"""Finding Whisper models and Piper voices: on disk, else by name, downloaded once."""

import re
import sys
from pathlib import Path

from facilitator.errors import UserError

WHISPER_FILES = ["*.json", "model.bin", "vocabulary.*"]
PIPER_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")


def whisper_folder(name: str) -> Path:
    from faster_whisper.utils import _MODELS

    folder = Path(name).expanduser()
    if not folder.is_dir():
        if name not in _MODELS and not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
            raise UserError(
                f"There is no Whisper model or folder called {name!r}. Give --whisper a folder, "
                f"or one of: {', '.join(_MODELS)}."
            )
        # Not faster-whisper's own download, which hides its progress.
        folder = _fetch(_MODELS.get(name, name), WHISPER_FILES, ["model.bin", "tokenizer.json"])
    for needed in ("model.bin", "tokenizer.json"):
        if not (folder / needed).is_file():
            raise UserError(
                f"{folder} has no {needed}. --whisper needs a model in CTranslate2's format, "
                "with its tokenizer: see docs/voice.md."
            )
    return folder


def piper_file(name: str) -> Path:
    if (file := Path(name).expanduser()).is_file():
        return file
    if not (parts := PIPER_NAME.fullmatch(name)):
        raise UserError(
            f"There is no Piper voice called {name!r}. Under [voice], give `voices` names such as "
            "'en_US-john-medium', or .onnx files."
        )
    region, language, person, quality = parts.groups()
    inside = f"{language}/{region}/{person}/{quality}/{name}.onnx"
    return _fetch("rhasspy/piper-voices", [], [f"{inside}.json", inside], name) / inside


def _cached(repository: str, needed: list[str]) -> Path | None:
    """The newest snapshot that has them all.

    The hub's client looks only in the commit that it saw last, which moves on whenever another
    file of the repository is fetched.
    """
    from huggingface_hub import constants

    kept = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}")
    whole = (f for f in kept.glob("snapshots/*") if all((f / file).is_file() for file in needed))
    return max(whole, key=lambda folder: folder.stat().st_mtime, default=None)


def _fetch(repository: str, wanted: list[str], needed: list[str], label: str = "") -> Path:
    """The folder of a hub repository's files. Once they are here, the network is never asked."""
    import huggingface_hub as hub

    if folder := _cached(repository, needed):
        return folder
    label = label or repository
    print(f"Downloading {label}. This happens once.", file=sys.stderr)
    try:
        if wanted:
            hub.snapshot_download(repository, allow_patterns=wanted)
        first, *_ = [hub.hf_hub_download(repository, file) for file in needed]
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise UserError(
            f"Could not download {label} ({type(error).__name__}). Check the name and the "
            "connection, or fetch it elsewhere and give its path instead of its name."
        ) from error
    return Path(first).parents[needed[0].count("/")]
