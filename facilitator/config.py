"""The config file. config.example.toml shows every key."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_config_path, user_data_path
from pydantic import AfterValidator, Field

from facilitator.core.base import Frozen
from facilitator.narrator.model.settings import ModelSettings
from facilitator.rulebook.documents import parse, read_document
from facilitator.table.table import HELP_LINE
from facilitator.voice.settings import VoiceSettings

APP = "facilitator"


def printable(path: Path) -> Path:
    if not str(path).isprintable():
        raise ValueError("a backslash here makes a control character. Use single quotes")
    return path


Folder = Annotated[Path, AfterValidator(printable)]


class TableSettings(Frozen):
    nudge_seconds: float = Field(default=25, ge=0, le=3600)
    help_line: str = HELP_LINE
    lines: tuple[str, ...] = ()
    veils: tuple[str, ...] = ()
    packs: tuple[Folder, ...] = ()
    games_folder: Folder = Field(default_factory=lambda: user_data_path(APP, appauthor=False))


class Config(Frozen):
    table: TableSettings = Field(default_factory=TableSettings)
    model: ModelSettings = Field(default_factory=ModelSettings)
    voice: VoiceSettings = Field(default_factory=VoiceSettings)


def config_path(named: Path | None) -> Path:
    return named or user_config_path(APP, appauthor=False) / "config.toml"


def load_config(named: Path | None) -> Config:
    """Only a file that was asked for by name has to exist. Paths in it are relative to it."""
    path = config_path(named)
    if not named and not path.exists():
        return Config()
    config = parse(Config, read_document(path), str(path))
    packs = tuple(path.parent / pack.expanduser() for pack in config.table.packs)
    folder = path.parent / config.table.games_folder.expanduser()
    return config.but(table=config.table.but(packs=packs, games_folder=folder))
