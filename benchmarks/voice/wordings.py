"""Model-written commands: the moment, what is said, and the typed line that it must equal."""

from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).parents[1] / "data"


class Wording(NamedTuple):
    moment: str
    said: str
    typed: str


ONE_WORD = [
    Wording("play", f"{kind.title()}{mark}", f"Ben: /call {kind}")
    for kind in ("difficult", "perilous", "both")
    for mark in "!."
]


def wordings(name: str) -> list[Wording]:
    """ "tuning", "held-out", or "known": not fitted to, but their misses were read."""
    rows = (DATA / f"spoken-{name}.tsv").read_text("utf-8").splitlines()
    return [Wording(*row.split("\t")) for row in rows]
