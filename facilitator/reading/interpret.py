"""What a text may mean, whoever says it and whatever is legal. Each text is interpreted once."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.reading.parts import Part, parts_of
from facilitator.text.encoder import scored
from facilitator.text.phrases import Intent, Phrasebook
from facilitator.text.words import keywords

AMENDMENTS = ("change", Verb.ADD)  # "Actually" also leads into "actually, that's perilous".
ALIKE = 0.6  # The cosine from which a line means the same as a pack's example.


def without_names(line: str, names: tuple[Name, ...]) -> str:
    """Takes out a name that opens or closes a clause: "Ana, that's perilous", "difficult, Ana"."""
    name = rf"(?:{'|'.join(map(re.escape, names))})"
    return re.sub(rf"^{name}\b(?!['’])|\b{name}(?=\s*(?:[,.!?]|$))", "", line, flags=re.I).strip()


class Reading(NamedTuple):
    intent: Intent
    if_legal: str | None = None  # Everyday words count only while this intent could be meant.


@dataclass(frozen=True)
class Interpretation:
    """Each way of reading is tried when it is first needed, and then kept."""

    book: Phrasebook
    text: str
    spoken: bool = False

    @cached_property
    def _matches(self) -> list[Reading]:
        found = self.book.matches(self.text, spoken=self.spoken)
        return [Reading(intent, None if always else intent.name) for intent, always in found]

    @cached_property
    def phrases(self) -> list[Reading]:
        """Templates, then cues."""
        exact = [each for each in self._matches if each.intent.name not in AMENDMENTS]
        return exact + [Reading(*found) for found in self.book.gists(self.text)]

    @property
    def amendments(self) -> list[Reading]:
        return [each for each in self._matches if each.intent.name in AMENDMENTS]

    @cached_property
    def likenesses(self) -> list[Reading]:
        """The model knows nothing of a pack's examples, so half their words must be there too."""
        said, found = keywords(self.text), []
        for intent, example in self.book.examples:
            wanted = keywords(example)
            if wanted and 2 * len(said & wanted) >= max(len(wanted), len(said)):
                found.append((float(scored(example).meaning @ scored(self.text).meaning), intent))
        return [
            Reading(Intent(name), name) for alike, name in sorted(found)[::-1] if alike >= ALIKE
        ]

    def parts(self, moment: str) -> list[Part]:
        return parts_of(self.text, moment)


interpret = lru_cache(maxsize=256)(Interpretation)
