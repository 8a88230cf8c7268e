"""A table's own packs."""

from collections.abc import Sequence
from pathlib import Path

from facilitator.rulebook.book import Rulebook, standard_rulebook


def load_rulebook(packs: Sequence[Path]) -> Rulebook:
    return standard_rulebook()
