"""The mortals, animals, things and places of a story, and what is known of them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from facilitator.core.base import TextId
from facilitator.rulebook.oracle import SLOT, Kind, Person, Pronoun, Sort
from facilitator.text.words import capitalised, mentions

PRONOUNS = {
    "she": ("her", "her"),
    "he": ("him", "his"),
    "they": ("them", "their"),
    "it": ("it", "its"),
}
SENTENCE_START = re.compile(r"""(^|[.!?]["”]?\s+|^["“]|\s["“])$""")
# "The cuffs of Kasia" reads better as "Kasia's cuffs".
OF_WHOM = re.compile(
    r"\b[Tt]he (?!(?:sight|rest|likes|front|way|use|whole|better|gift|part|view|price|top|bottom"
    r"|edges?|side|length|outside|contents|sound|taste)\b)"
    r"([a-z]+(?: (?!of\b)[a-z]+)?) of \{who\}(?!['’])"
)


class Fact(NamedTuple):
    text: TextId
    trait: str
    value: str
    told: str  # The words in which it was settled.
    asked: str = ""  # The line that brought it about.
    question: str = ""
    is_open: bool = False  # It was handed back, and nobody has answered yet.

    def is_like(self, other: "Fact") -> bool:
        return (self.trait, self.question) == (other.trait, other.question)


@dataclass(eq=False)
class Entity:
    spelled: str  # Its noun, as first written.
    sort: Sort = "mortal"
    name: str = ""
    noun: str = ""  # The same for all synonyms.
    kind: Kind | None = None
    pronoun: Pronoun = "they"
    plural: bool = False
    text: TextId = 0  # Where it first comes up.
    is_own: bool = False  # A person made it up.
    is_part: bool = False  # As a lid is.
    is_here: bool = False
    is_gone: bool = False  # Dead, or gone for good.
    was_here: bool = False  # Earlier in this scene, before they went.
    row: Person | None = None
    other_names: set[str] = field(default_factory=set)
    facts: list[Fact] = field(default_factory=list)
    warmth: int = 0

    @property
    def label(self) -> str:
        """ "Abena", "the busker", "one of the sisters", "the keys"."""
        some = "one of " * (self.plural and self.sort == "mortal")
        return self.name or f"{some}the {self.spelled}"

    @property
    def title(self) -> str:
        """For a list: all of a group, and not one of them."""
        return self.name or f"the {self.spelled}"

    @property
    def is_alive(self) -> bool:
        return self.sort in ("mortal", "animal")

    @property
    def is_missed(self) -> bool:
        """Gone, and not on stage as they once were."""
        return self.is_gone and not self.is_here

    @property
    def is_small(self) -> bool:
        return bool(self.kind and self.kind.is_small)

    @property
    def stance(self) -> str:
        return "warm" if self.warmth > 0 else "cold" if self.warmth < 0 else "cool"

    def is_named_in(self, text: str) -> bool:
        return mentions(text, filter(None, (self.spelled, self.noun, self.name, *self.other_names)))

    def is_called_in(self, text: str) -> bool:
        """The same, or by the last part of the name alone."""
        return self.is_named_in(text) or mentions(text, self.name.split()[1:])

    def answers_to(self, label: str) -> bool:
        return label in (self.label, *self.other_names, *self.name.split()[1:])

    def rename(self, name: str) -> None:
        self.other_names |= {self.name} - {""}
        self.name = name

    def fill(self, line: str) -> str:
        is_many = self.plural and self.sort != "mortal" and not self.name
        is_it = self.sort != "mortal" and self.pronoun == "they" and not is_many
        them, their = PRONOUNS["it" if is_it else self.pronoun]

        def slot(match: re.Match[str]) -> str:
            known = {"who": self.label, "them": them, "their": their}
            word = known.get(match[1]) or match[1].split("|")[is_many]
            return capitalised(word) if SENTENCE_START.search(line[: match.start()]) else word

        if self.name or (self.is_alive and not self.plural):
            line = OF_WHOM.sub(r"{who}'s \1", line)
        filled = SLOT.sub(slot, line)
        return filled.replace(self.row.name, self.name) if self.row else filled


def drawn_mortal(row: Person, text: TextId = 0) -> Entity:
    return Entity(
        row.role,
        name=row.name,
        noun=row.role,
        pronoun=row.pronoun,
        text=text,
        is_here=True,
        row=row,
    )


def bystander() -> Entity:
    return Entity("nearest of them")
