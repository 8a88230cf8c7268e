"""Drawing oracle rows that fit the place, keep the table's limits and have not been used."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from facilitator.core.base import chance
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.settings import (
    is_out_of_place,
    is_outdoors,
    needs_a_room,
    setting_of,
)
from facilitator.rulebook.oracle import ANY, FRAME_SLOT, SLOT, Frame, OracleFile, Row, key_of
from facilitator.safety.limits import crosses
from facilitator.text.story import told
from facilitator.text.words import capitalised, mentions
from facilitator.world.entities import SENTENCE_START
from facilitator.world.mentions import mentions_in
from facilitator.world.world import World

NO_BRACES = str.maketrans("{}", "()")
LAST_WITH_A_SPARK = re.compile(r"(?:(?<=[.?])|(?<=\{what\})) [A-Z][^.?{]*\{spark\}[^.?{]*[.?]$")
R = TypeVar("R", bound=Row)
T = TypeVar("T")
# How much likelier a row is for each way in which it fits.
FOR_THIS_PLACE, FOR_THIS_SETTING, IN_THE_MOOD = 120, 60, 2
MISFITS_PASSED_OVER = 8
TEXTS_SEARCHED, TELLTALE = 200, 24  # Texts, and letters.


class Drawn(NamedTuple):
    text: str
    source: str

    def then(self, more: "Drawn | None") -> "Drawn":
        """After a colon, a sentence goes on in lower case."""
        if not more:
            return self
        goes_on = self.text.endswith(":") and not more.text.startswith(("{", '"'))
        text = more.text[0].lower() + more.text[1:] if goes_on else more.text
        return Drawn(f"{self.text} {text}", f"{self.source} {more.source}".strip())


def all_words(row: Row) -> str:
    fields = row.model_dump(exclude={"mood", "topics", "only"}).values()
    return " ".join(" ".join(each) if isinstance(each, tuple) else str(each) for each in fields)


@lru_cache(maxsize=8192)
def telltale(text: str) -> str:
    """A run of its words that is the same whoever fills the slots, if it has one long enough."""
    run = max(SLOT.split(text)[::2], key=len).strip(" .").lower()
    return run[: 2 * TELLTALE] if len(run) >= TELLTALE else ""


class Deck:
    """The draws for one cue. They depend on the seed and the story so far, and on nothing else."""

    def __init__(self, world: World, state: State, *key: object) -> None:
        self.world, self.rulebook, self.state = world, world.rulebook, state
        self.story = story = world.story
        self.key = (state.seed, "oracle", story.next_id, *key)
        self.dice = chance(*self.key)
        self._taken: set[str] = set()

    @cached_property
    def place(self) -> str:
        """Its words, and then the other names of what it holds: a laundromat is a laundrette."""
        said, lexicon = told(self.story, self.state.scene.given(Verb.PLACE)), self.world.lexicon
        named = (each.noun.name for each in mentions_in(lexicon, said) if each.noun)
        return " ".join([said, *(name for noun in named for name in lexicon.synonyms(noun))])

    @cached_property
    def setting(self) -> str:
        return setting_of(self.world, told(self.story, self.state.scene.given(Verb.PLACE)))

    @cached_property
    def _is_outdoors(self) -> bool:
        return is_outdoors(told(self.story, self.state.scene.given(Verb.PLACE)))

    @cached_property
    def _typed(self) -> str:
        last = self.story.next_id - 1
        texts = self.story.between(max(last - TEXTS_SEARCHED, 1), last)
        return " ".join(each.words for each in texts if not each.source).lower()

    def _was_typed(self, row: Row) -> bool:
        """An idea that is edited or read out comes back as a player's own words, with no source."""
        return bool(run := telltale(row.text)) and run in self._typed

    def is_fresh(self, source: str) -> bool:
        return source not in self._taken and source not in self.story.drawn

    def allows(self, text: str, topics: Iterable[str] = ()) -> bool:
        return not crosses(text, self.state.limits, topics)

    def everything(self, table: Callable[[OracleFile], Sequence[T]]) -> list[T]:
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
        """A row that the game needs may be the one used longest ago, once it has had them all."""
        weights = {}
        for file in self.rulebook.oracle:
            if anywhere or file.setting in (ANY, self.setting):
                for row in filter(wanted, table(file)):
                    if self._is_outdoors and not anywhere and needs_a_room(row.text):
                        continue
                    if not row.only or mentions(self.place, row.only):
                        fit = FOR_THIS_SETTING if file.setting != ANY else 1
                        weight = FOR_THIS_PLACE if row.only else fit
                        weights[row.key] = row, weight * (IN_THE_MOOD if row.mood == mood else 1)
        fresh = {
            key: (row, weight)
            for key, (row, weight) in weights.items()
            if self.is_fresh(key) and not self._was_typed(row)
        }
        if (found := self._choose(fresh)) or not needed:
            return found
        stalest = sorted(weights.keys() - self._taken, key=lambda k: (self.world.last_use(k), k))
        return next(filter(None, (self._choose({key: weights[key]}) for key in stalest)), None)

    def draw_for_the_place(
        self,
        table: Callable[[OracleFile], Sequence[R]],
        wanted: Callable[[R], object] = bool,
        *,
        mood: str | None = None,
    ) -> R | None:
        """Only what is drawn is checked against the place, since a check reads the whole row."""
        for _ in range(MISFITS_PASSED_OVER):
            row = self.draw(table, wanted, mood=mood)
            if not row or row.only or not is_out_of_place(self.world.lexicon, row.text, self.place):
                break
        else:
            row = None
        return row or self.draw(table, wanted, mood=mood, needed=True)

    def one_of(self, *piles: Sequence[str], needed: bool = False) -> Drawn | None:
        """An unused line of the first pile that has one, or else the one used longest ago."""
        fit = [[line for line in pile if self.allows(line)] for pile in piles]
        fresh = ([line for line in pile if self.is_fresh(key_of(line))] for pile in fit)
        used = sorted(chain(*fit), key=lambda line: self.world.last_use(key_of(line)))
        if not (pool := next(filter(None, fresh), used[:needed])):
            return None
        self._taken.add(key_of(line := self.dice.choice(pool)))
        return Drawn(line, key_of(line))

    def frame(self, use: str, *, needed: bool = True, **slots: str) -> Drawn | None:
        """A sentence to hold other words. They may be a player's, so no slot is left in them."""

        def text_of(row: Frame) -> str:
            return row.text if slots.get("spark") else LAST_WITH_A_SPARK.sub("", row.text)

        def fits(row: Frame) -> bool:
            return row.use == use and (bool(slots.get("spark")) or "{spark}" not in text_of(row))

        if not (row := self.draw(lambda file: file.frames, fits, needed=needed)):
            return None

        def slot(match: re.Match[str]) -> str:
            words = slots.get(match[1], "").translate(NO_BRACES)
            return capitalised(words) if SENTENCE_START.search(row.text[: match.start()]) else words

        return Drawn(FRAME_SLOT.sub(slot, text_of(row)), row.key)

    def _choose(self, pool: dict[str, tuple[R, int]]) -> R | None:
        while pool:
            (key,) = self.dice.choices(list(pool), [weight for _, weight in pool.values()])
            row, _ = pool.pop(key)
            if not self.state.limits or self.allows(all_words(row), row.topics):
                self._taken.add(key)
                return row
        return None

    def follow_up(self, row: Row | None, field: str, *, last: bool = False) -> Drawn | None:
        """The next unused line of one of a row's further fields, such as a danger's `worsens`."""
        lines = getattr(row, field, None) or ()
        numbered = list(enumerate([lines] if isinstance(lines, str) else lines))
        for index, line in numbered[::-1] if last else numbered:
            source = f"{row and row.key}.{field}{index}"
            if row and self.is_fresh(source) and self.allows(line, row.topics):
                self._taken.add(source)
                return Drawn(line, source)
        return None


def drawn(row: Row | None) -> Drawn | None:
    return Drawn(row.text, row.key) if row else None


def verbatim(text: str) -> Drawn:
    """Words that are no row's. They may be a player's, so no slot is left in them."""
    return Drawn(text.translate(NO_BRACES), "")
