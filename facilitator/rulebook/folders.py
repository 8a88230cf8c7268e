"""Which files of a folder make a pack. One that would be silently passed over is a fault."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from facilitator.errors import UserError
from facilitator.rulebook.book import ORACLE_FOLDER
from facilitator.rulebook.documents import refusal

MAX_FILES = 200
SUFFIX = ".toml"
FIXED = ("care.toml", "commands.toml", "refusals.toml", "sentences.toml")


def entries_of(folder: Path) -> list[Path]:
    found = list(islice(folder.iterdir(), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise refusal([f"{folder} holds more than {MAX_FILES} files, which is the limit."])
    # Editors and Macs leave hidden files, such as ._cards.toml, which are not TOML at all.
    visible = (path for path in found if not path.name.startswith((".", "~$")))
    return sorted(visible, key=lambda path: path.name.lower())


def is_toml(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def fault_in(path: Path, *, at_top: bool) -> str | None:
    name = path.name.lower()
    if path.is_symlink():
        wanted = is_toml(path) or name == ORACLE_FOLDER
        return "this is a link, and a pack must hold its own files" if wanted else None
    if name.endswith(f"{SUFFIX}.txt"):
        return "an editor has added .txt to this name. Rename it to end in .toml"
    if is_toml(path) and not path.is_file():
        return "this is not an ordinary file"
    if at_top and name in FIXED:
        return "a pack cannot change this file"
    unread = path.is_dir() and not (at_top and name == ORACLE_FOLDER)
    if unread and any(map(is_toml, islice(path.iterdir(), MAX_FILES))):
        return f"nothing here is read. Files go in the pack itself, or in its {ORACLE_FOLDER}/"
    return None


def walk(folder: Path) -> Iterator[Path]:
    for path in entries_of(folder):
        yield path
        if path.name.lower() == ORACLE_FOLDER and path.is_dir() and not path.is_symlink():
            yield from entries_of(path)


def pack_files(folder: Path) -> dict[str, Path]:
    """By their names within the pack, in lower case as on a system that ignores case."""
    files: dict[str, Path] = {}
    faults = []
    try:
        for path in walk(folder):
            name = path.relative_to(folder).as_posix().lower()
            if fault := fault_in(path, at_top=path.parent == folder):
                faults.append(f"{path}: {fault}")
            elif is_toml(path) and files.setdefault(name, path) != path:
                faults.append(f"{path}: this differs from {files[name].name} only in case")
    except (FileNotFoundError, NotADirectoryError) as error:
        raise refusal([f"There is no pack at {folder}. A pack is a folder."]) from error
    except OSError as error:
        raise refusal([f"{error.filename} cannot be read: {error.strerror}."]) from error
    if faults:
        raise refusal(faults)
    if not files:
        raise UserError(f"{folder} holds no {SUFFIX} files, so it is not a pack.")
    return files
