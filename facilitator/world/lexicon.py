"""The nouns that the oracle's tables know, and the kind of thing that each names."""

import re
from functools import lru_cache
from typing import NamedTuple

from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.oracle import Kind, Sort
from facilitator.text.phrases import ear, phrasebook
from facilitator.text.words import SMALL_WORDS, stem, words

ALIVE = ("mortal", "animal")
LONGEST_NOUN, SHORTEST_PART = 3, 3
LONGEST_COMPOUND = 30  # Letters. Trying each split of a longer word would hold up the table.
COMMON_ENDINGS = ("woman", "keeper", "board", "house", "yard", "room", "boat", "book", "light")
IRREGULAR = {
    "children": "child",
    "people": "person",
    "geese": "goose",
    "mice": "mouse",
    "teeth": "tooth",
}
ENDINGS = (("men", "man"), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", ""))


class Noun(NamedTuple):
    name: str  # The same for all its synonyms.
    kind: Kind
    plural: bool = False


def is_plural(word: str) -> bool:
    """Not a thermos, an atlas or a bus."""
    return word in IRREGULAR or bool(re.search("[^saiou]s$", word))


def singulars(word: str) -> list[str]:
    regular = (re.sub(f"{many}$", one, word) for many, one in ENDINGS if word.endswith(many))
    return [IRREGULAR[word]] if word in IRREGULAR else list(regular)


class Lexicon:
    def __init__(self, rulebook: Rulebook) -> None:
        kinds = [kind for file in rulebook.oracle for kind in file.kinds]
        self._general = {kind.sort: kind for kind in reversed(kinds) if not kind.nouns}
        roles = {row.role for file in rulebook.oracle for row in file.people}
        others = roles | phrasebook(rulebook.phrase_sources).lists["mortals"]
        self._nouns = {tuple(words(each)): Noun(each, self.general("mortal")) for each in others}
        self._synonyms: dict[str, list[str]] = {}
        self._living = {*self._nouns, *((each,) for each in ear().lists["also_mortals"])}
        for kind in kinds:
            for names in (entry.split("/") for entry in kind.nouns):
                self._living |= {tuple(words(name)) for name in names if kind.sort in ALIVE}
                self._nouns |= {tuple(words(name)): Noun(names[0], kind) for name in names}
                self._synonyms[names[0]] = names

    def general(self, sort: Sort) -> Kind:
        """What fits anything of the sort."""
        return self._general[sort]

    def noun(self, *said: str) -> Noun | None:
        if exact := self._nouns.get(said):
            return exact._replace(plural=is_plural(said[-1]))
        found = (self._nouns.get((*said[:-1], single)) for single in singulars(said[-1]))
        return next((each._replace(plural=True) for each in found if each), None) or (
            self._by_its_ending(said[0])
            if len(said) == 1 and len(said[0]) <= LONGEST_COMPOUND
            else None
        )

    def unlisted(self, spelled: str, sort: Sort) -> Noun:
        return Noun(" ".join(words(spelled)), self.general(sort), is_plural(words(spelled)[-1]))

    def noun_of(self, spelled: str, sort: Sort) -> Noun:
        """By as many of its last words as are listed, if they agree that it is alive or not."""
        said = words(spelled)[-LONGEST_NOUN:]
        listed = filter(None, (self.noun(*said[at:]) for at in range(len(said))))
        fitting = (each for each in listed if (each.kind.sort in ALIVE) == (sort in ALIVE))
        return next(fitting, None) or self.unlisted(spelled, sort)

    def lifeless(self, spelled: str) -> Sort | None:
        """Its sort, if it is listed only as a thing or a place."""
        said = words(spelled)[-LONGEST_NOUN:]
        lasts = [said[-1], *singulars(said[-1])]
        keys = [(*said[at:-1], last) for at in range(len(said)) for last in lasts]
        listed = (self._nouns[key].kind.sort for key in keys if key in self._nouns)
        return next(listed, None) if self._living.isdisjoint(keys) else None

    def _by_its_ending(self, word: str) -> Noun | None:
        """A ferrywoman is a woman, and a scoreboard a board."""
        single = word if word.endswith("ss") else word.removesuffix("s")
        for at in range(SHORTEST_PART, len(single) - SHORTEST_PART + 1):
            is_compound = (single[:at],) in self._nouns or single[at:] in COMMON_ENDINGS
            if is_compound and (found := self._nouns.get((single[at:],))):
                return Noun(single, found.kind, single != word)
        return None

    def synonyms(self, noun: str) -> list[str]:
        return self._synonyms.get(noun, [])

    def gist(self, text: str) -> set[str]:
        """Its keywords, with one word for all the names of a thing."""
        said = (word for word in words(text) if word not in SMALL_WORDS)
        return {stem(noun.name if (noun := self.noun(word)) else word) for word in said}


lexicon_of = lru_cache(maxsize=8)(Lexicon)
