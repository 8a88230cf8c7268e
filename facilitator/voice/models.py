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


def _fetch(repository: str, optional: list[str], needed: list[str], label: str = "") -> Path:
    """The folder of a hub repository's files. Once they are here, the network is never asked."""
    import huggingface_hub as hub

    found = [hub.try_to_load_from_cache(repository, file) for file in needed]
    if not all(isinstance(file, str) for file in found):
        label = label or repository
        print(f"Downloading {label}. This happens once.", file=sys.stderr)
        try:
            if optional:
                hub.snapshot_download(repository, allow_patterns=optional)
            found = [hub.hf_hub_download(repository, file) for file in needed]
        except Exception as error:  # The hub's client lets its HTTP library's errors through.
            raise UserError(
                f"Could not download {label} ({type(error).__name__}). Check the name and the "
                "connection, or fetch it elsewhere and give its path instead of its name."
            ) from error
    return Path(str(found[0]).removesuffix(str(Path(needed[0]))))
