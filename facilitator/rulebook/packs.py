"""A table's own packs, read into one rulebook with the shipped rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facilitator.errors import UserError
from facilitator.rulebook.book import (
    ORACLE_FOLDER,
    PACK_PREFIX,
    Rulebook,
    RuleFile,
    is_oracle,
    is_phrases,
    standard_rulebook,
)
from facilitator.rulebook.documents import Place, location, read_document, refusal, validated
from facilitator.rulebook.folders import pack_files
from facilitator.rulebook.oracle import OracleFile
from facilitator.rulebook.typed import typed_data, values

MAX_PACKS, MAX_TOTAL_BYTES, MAX_TOTAL_VALUES = 20, 2_000_000, 30_000
MAX_TOTAL_WORDS = 3_000  # Any of them may be looked for in each line of play.
STARTER = Path(__file__).with_name("starter")
Fault = tuple[Place, str]


@dataclass(frozen=True)
class Document:
    """One file. `key` is its name in a rulebook, and `shown` its name in an error."""

    key: str
    shown: str
    source: str
    data: dict[str, Any]
    content: RuleFile | OracleFile | None  # Phrases have their shape in the language layer.

    @property
    def is_from_pack(self) -> bool:
        return self.key.startswith(PACK_PREFIX)

    def explain(self, place: Place, cause: str) -> str:
        return f"{self.shown}: {location(place, self.data)}: {cause}"


def misplaced(key: str, data: dict[str, Any]) -> Iterator[str]:
    for table in data:
        if table in ("numbers", "reaches") and key.startswith(PACK_PREFIX):
            yield f"{table}: these are rules of the game, which a pack cannot change"
        elif is_oracle(key) or is_phrases(key) or table in RuleFile.model_fields:
            continue
        elif table in OracleFile.model_fields:
            yield f"{table}: this belongs in a file in the pack's {ORACLE_FOLDER}/ folder"


def document(key: str, shown: str, source: str) -> Document:
    data = typed_data(source, shown)
    if faults := [f"{shown}: {fault}" for fault in misplaced(key, data)]:
        raise refusal(faults)
    if is_phrases(key):
        return Document(key, shown, source, data, None)
    if is_oracle(key):
        return Document(key, shown, source, data, validated(OracleFile, data, shown))
    return Document(key, shown, source, data, validated(RuleFile, data, shown))


def too_much(what: str) -> UserError:
    return UserError(f"The packs hold more than {what} in all, which is the limit.")


def files_of(folders: Sequence[Path]) -> dict[str, Path]:
    """A pack that both the config and a flag name is read once."""
    if len(folders) > MAX_PACKS:
        raise UserError(f"{len(folders)} packs are named, and the limit is {MAX_PACKS}.")
    found = [(pack_files(folder), folder.resolve()) for folder in folders]
    distinct = {real: files for files, real in found}
    return {
        f"{PACK_PREFIX}{number}/{name}": path
        for number, files in enumerate(distinct.values(), 1)
        for name, path in files.items()
    }


def read_packs(folders: Sequence[Path]) -> list[Document]:
    """Each file is read by itself here; what they say of each other is for `references`."""
    files = files_of(folders)
    if sum(path.stat().st_size for path in files.values()) > MAX_TOTAL_BYTES:
        raise too_much(f"{MAX_TOTAL_BYTES:,} bytes")
    documents, faults = [], []
    for key, path in files.items():
        try:
            documents.append(document(key, str(path), read_document(path)))
        except UserError as error:
            faults += str(error).split("\n")
    if faults:
        raise refusal(faults)
    places = [place for each in documents for place, _ in values(each.data)]
    if len(places) > MAX_TOTAL_VALUES:
        raise too_much(f"{MAX_TOTAL_VALUES:,} values")
    if sum(place[-2:-1] in (("words",), ("only",)) for place in places) > MAX_TOTAL_WORDS:
        raise too_much(f"{MAX_TOTAL_WORDS:,} entries under `words` and `only`")
    return documents


def with_packs(documents: Sequence[Document]) -> Rulebook:
    return Rulebook(standard_rulebook().sources | {each.key: each.source for each in documents})
