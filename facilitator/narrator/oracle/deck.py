"""Drawing oracle rows that fit the place, keep the table's limits and have not been used."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from facilitator.core.base import chance
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.oracle import ANY, OracleFile, Row
from facilitator.safety.limits import crosses
from facilitator.text.story import Story, told
from facilitator.text.templates import spaced
from facilitator.text.words import mentions, words

PLURAL = re.compile(r"(?<=ch|sh|ss|us)es$|(?<!s|u)s$")
R = TypeVar("R", bound=Row)
# How much likelier a row is for each way in which it fits.
FOR_THIS_PLACE, FOR_THIS_SETTING, IN_THE_MOOD = 120, 60, 2


class Drawn(NamedTuple):
    text: str
    source: str


@lru_cache(maxsize=4096)
def nouns(text: str) -> str:
    """Singulars only, not stems: a drained pool is no drain."""
    return f" {spaced(PLURAL.sub('', word) for word in words(text))}"


def all_words(row: Row) -> str:
    fields = row.model_dump(exclude={"mood", "topics", "only"}).values()
    return " ".join(" ".join(each) if isinstance(each, tuple) else str(each) for each in fields)


class Deck:
    """The draws for one cue. They depend on the seed and the story so far, and on nothing else."""

    def __init__(self, rulebook: Rulebook, story: Story, state: State, *key: object) -> None:
        self.rulebook, self.story, self.state = rulebook, story, state
        self.key = (state.seed, "oracle", story.next_id, *key)
        self.dice = chance(*self.key)
        self.place = told(story, state.scene.given(Verb.PLACE))
        self._taken: set[str] = set()

    @cached_property
    def setting(self) -> str:
        """The setting whose words the place uses most; a tie goes to the one it names first."""
        fits: dict[str, tuple[int, int]] = {ANY: (0, 0)}
        said = nouns(self.place)
        for file in self.rulebook.oracle:
            if found := [at for word in file.words if (at := said.find(nouns(word))) >= 0]:
                fits[file.setting] = (len(found), -min(found))
        return max(fits, key=fits.__getitem__)

    def is_fresh(self, source: str) -> bool:
        return source not in self._taken and source not in self.story.drawn

    def allows(self, text: str, topics: Iterable[str] = ()) -> bool:
        return not crosses(text, self.state.limits, topics)

    def everything(self, table: Callable[[OracleFile], Sequence[R]]) -> list[R]:
        return [row for file in self.rulebook.oracle for row in table(file)]

    def draw(
        self,
        table: Callable[[OracleFile], Sequence[R]],
        wanted: Callable[[R], object] = bool,
        *,
        mood: str | None = None,
        anywhere: bool = False,
        needed: bool = False,
    ) -> R | None:
        """A row that the game needs may be a used one, once a long game has had them all."""
        weights = {}
        for file in self.rulebook.oracle:
            if anywhere or file.setting in (ANY, self.setting):
                for row in filter(wanted, table(file)):
                    if not row.only or mentions(self.place, row.only):
                        fit = FOR_THIS_SETTING if file.setting != ANY else 1
                        weight = FOR_THIS_PLACE if row.only else fit
                        weights[row.key] = row, weight * (IN_THE_MOOD if row.mood == mood else 1)
        fresh = {key: entry for key, entry in weights.items() if self.is_fresh(key)}
        unoffered = {key: entry for key, entry in weights.items() if key not in self._taken}
        return self._choose(fresh) or (self._choose(unoffered) if needed else None)

    def _choose(self, pool: dict[str, tuple[R, int]]) -> R | None:
        while pool:
            (key,) = self.dice.choices(list(pool), [weight for _, weight in pool.values()])
            row, _ = pool.pop(key)
            if not self.state.limits or self.allows(all_words(row), row.topics):
                self._taken.add(key)
                return row
        return None

    def follow_up(self, row: Row | None, field: str) -> Drawn | None:
        """The next unused line of one of a row's further fields, such as a danger's `worsens`."""
        lines = getattr(row, field, None) or ()
        for index, line in enumerate([lines] if isinstance(lines, str) else lines):
            source = f"{row and row.key}.{field}{index}"
            if row and self.is_fresh(source) and self.allows(line, row.topics):
                self._taken.add(source)
                return Drawn(line, source)
        return None


def drawn(row: Row | None) -> Drawn | None:
    return Drawn(row.text, row.key) if row else None
