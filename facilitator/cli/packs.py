"""Packs as every command takes them: checked in full, or refused with every fault named."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from facilitator.errors import UserError
from facilitator.files import replace_whole
from facilitator.rulebook.book import Rulebook, standard_rulebook
from facilitator.rulebook.documents import refusal
from facilitator.rulebook.packs import STARTER, Document, read_packs, with_packs


def faults_in(documents: Sequence[Document], rulebook: Rulebook) -> list[str]:
    from facilitator.reading.pack_check import language_faults
    from facilitator.rulebook.references import reference_faults

    return [*reference_faults(documents, rulebook), *language_faults(documents, rulebook)]


def checked(documents: Sequence[Document]) -> Rulebook:
    rulebook = with_packs(documents)
    if faults := faults_in(documents, rulebook):
        raise refusal(faults)
    return rulebook


def load_rulebook(packs: Sequence[Path]) -> Rulebook:
    """With no packs, nothing is parsed until it is used."""
    return checked(read_packs(packs)) if packs else standard_rulebook()


def contents(documents: Sequence[Document]) -> str:
    counts: Counter[str] = Counter()
    for document in documents:
        for table, entries in document.data.items():
            if table not in ("setting", "words"):
                counts[table] += len(entries)
    return ", ".join(f"{table} {count}" for table, count in counts.items() if count) or "nothing"


def start_pack(folder: Path) -> list[Path]:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UserError(f"{folder} is already there, and not empty. Name a new folder.")
        made = {path: folder / path.relative_to(STARTER) for path in STARTER.rglob("*.toml")}
        for source, target in made.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            replace_whole(target, source.read_bytes())
        return sorted(made.values())
    except OSError as error:
        raise UserError(f"{folder} cannot be written: {error.strerror}.") from error
