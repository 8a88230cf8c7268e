"""The rule files that one game is played by."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Protocol, TypeVar

from facilitator.core.base import Frozen
from facilitator.core.rules import (
    Card,
    Function,
    Numbers,
    Pick,
    Question,
    Reach,
    Rules,
    Term,
    Wording,
)
from facilitator.rulebook.documents import SHIPPED, Model, parse
from facilitator.rulebook.oracle import Mood, OracleFile
from facilitator.rulebook.typed import parse_typed

RULE_FILES = ("game.toml", "sheet.toml", "cards.toml", "functions.toml", "eyes.toml")
ORACLE_FOLDER = "oracle"
PHRASES_FILE = "phrases.toml"
PACK_PREFIX = "pack-"  # A pack's files are kept under "pack-1/", whatever its folder was called.


class Eye(Frozen):
    name: Wording
    mood: Mood
    temperament: Wording


class RuleFile(Frozen):
    numbers: Numbers | None = None
    cards: tuple[Card, ...] = ()
    functions: tuple[Function, ...] = ()
    goals: tuple[Term, ...] = ()
    components: tuple[Term, ...] = ()
    risks: tuple[Term, ...] = ()
    picks: tuple[Pick, ...] = ()
    questions: tuple[Question, ...] = ()
    reaches: tuple[Reach, ...] = ()
    eyes: tuple[Eye, ...] = ()


class Named(Protocol):
    @property
    def name(self) -> str: ...


Entry = TypeVar("Entry", bound=Named)


def merged(lists: Iterable[Iterable[Entry]]) -> tuple[Entry, ...]:
    """A later file's entry replaces an earlier one of the same name."""
    return tuple({each.name.casefold(): each for entries in lists for each in entries}.values())


def is_oracle(file: str) -> bool:
    return ORACLE_FOLDER in file.split("/")[-2:-1]


def is_phrases(file: str) -> bool:
    return file.split("/")[-1] == PHRASES_FILE and not is_oracle(file)


def parse_source(shape: type[Model], source: str, file: str) -> Model:
    return (parse_typed if file.startswith(PACK_PREFIX) else parse)(shape, source, file)


# Rulebooks with different packs still share the shipped tables, which are slow to parse.
@lru_cache(maxsize=64)
def oracle_file(source: str, file: str) -> OracleFile:
    return parse_source(OracleFile, source, file)


class Rulebook:
    """Kept as TOML text, which a saved game stores whole; each part is parsed when first used."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = dict(sources)

    @cached_property
    def _files(self) -> list[RuleFile]:
        names = (name for name in self.sources if not is_oracle(name) and not is_phrases(name))
        return [parse_source(RuleFile, self.sources[name], name) for name in names]

    @cached_property
    def rules(self) -> Rules:
        files = self._files
        return Rules(
            numbers=next(file.numbers for file in files if file.numbers),
            cards=merged(file.cards for file in files),
            functions=merged(file.functions for file in files),
            goals=merged(file.goals for file in files),
            components=merged(file.components for file in files),
            risks=merged(file.risks for file in files),
            picks=merged(file.picks for file in files),
            questions=tuple(question for file in files for question in file.questions),
            reaches=next(file.reaches for file in files if file.reaches),
        )

    @cached_property
    def eyes(self) -> tuple[Eye, ...]:
        """A pack's Eyes take their seats first, since only the first few ever get one."""
        order = [eye.name.casefold() for file in reversed(self._files) for eye in file.eyes]
        eyes = merged(file.eyes for file in self._files)
        return tuple(sorted(eyes, key=lambda eye: order.index(eye.name.casefold())))

    @cached_property
    def oracle(self) -> list[OracleFile]:
        """An older game is lent the shipped files that it was saved without."""
        sources = self.sources | {
            n: s for n, s in shipped_sources().items() if n not in self.sources
        }
        return [oracle_file(sources[name], name) for name in sources if is_oracle(name)]

    @property
    def phrase_sources(self) -> tuple[tuple[str, str], ...]:
        """A pack's own phrases, by file name."""
        return tuple((name, text) for name, text in self.sources.items() if is_phrases(name))

    def eye(self, name: str) -> Eye | None:
        return next((eye for eye in self.eyes if eye.name == name), None)


@cache
def shipped_sources() -> dict[str, str]:
    tables = sorted(file.name for file in SHIPPED.joinpath(ORACLE_FOLDER).iterdir())
    names = [*RULE_FILES, *(f"{ORACLE_FOLDER}/{name}" for name in tables if name.endswith(".toml"))]
    return {name: SHIPPED.joinpath(name).read_text("utf-8") for name in names}


@cache
def standard_rulebook() -> Rulebook:
    return Rulebook(shipped_sources())
