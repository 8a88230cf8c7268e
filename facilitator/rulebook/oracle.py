"""The shapes of the oracle's tables in rules/oracle/."""

import re
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import AfterValidator

from facilitator.core.base import Frozen
from facilitator.core.rules import Wording
from facilitator.core.terms import Result

ANY = "any"
# "{is|are}" agrees with a subject that may be plural.
SLOT = re.compile(r"\{(who|them|their|[\w'’ ]*\|[\w'’ ]*)\}")
FRAME_SLOT = re.compile(r"\{(what|where|spark)\}")
Sort = Literal["mortal", "animal", "thing", "place"]
Pronoun = Literal["she", "he", "they"]
Age = Literal["child", "adult", "old"]
Mood = Literal["tender", "wry", "harsh", "eerie"]


def only_known_slots(text: str) -> str:
    if unknown := re.search(r"\{[^}]*\}", SLOT.sub("", text)):
        raise ValueError(f"{unknown[0]} is no slot; there are {{who}}, {{them}} and {{their}}")
    return text


def only_frame_slots(text: str) -> str:
    only_known_slots(FRAME_SLOT.sub("", text))
    return text


Line = Annotated[Wording, AfterValidator(only_known_slots)]


def key_of(text: str) -> str:
    """Names a row in a saved game without giving its words away."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


class Row(Frozen):
    text: Line
    mood: Mood | None = None
    topics: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # Words of which the place must have one.

    @cached_property
    def key(self) -> str:
        return key_of(self.text)


class Person(Row):
    name: Wording
    role: Wording
    pronoun: Pronoun = "they"
    says: tuple[Line, ...] = ()
    returns: Line | None = None


class Bizarre(Row):
    closer: Line | None = None


class Danger(Row):
    words: tuple[str, ...] = ()
    why: Line | None = None
    plea: Line | None = None
    worsens: tuple[Line, ...] = ()
    cost: Line | None = None
    peril: Line | None = None
    eases: Line | None = None
    strikes: Line | None = None
    tries: tuple[Line, ...] = ()  # What the Fetish might do about it, the gentlest first.
    on_fetish: bool = False  # Then {who} only stands by.


class Peril(Row):
    """What could kill, as it is first shown; and then the stakes."""

    deed: str = ANY
    lethal: Line


class Detail(Row):
    sense: Literal["sight", "sound", "smell", "touch"] = "sight"


class Deed(Frozen):
    name: Wording
    words: tuple[str, ...]
    call: Literal["difficult", "perilous"] | None = None


class StakesRow(Row):
    call: Literal["difficult", "perilous", "both"]
    deed: str = ANY
    lethal: bool = False


class MortalAction(Row):
    after: str | None = None
    risky: bool = False


class Aftermath(Row):
    result: Literal["success", "failure", "fragment", "death"]


class Answer(Row):
    to: Literal["yes", "no", "where", "when", "thing", "mind", "open"]


class DivineName(Row):
    name: Wording


class Plan(Row):
    goal: Wording
    components: tuple[Wording, ...]
    risk: Wording
    why: Wording
    functions: tuple[str, ...] = ()


class Preparation(Row):
    pick: str
    rite: bool = False  # For a lone mortal in the Search, not a Vessel.


class Omen(Row):
    risk: str = ANY


class Helper(Row):
    result: Result


class Kind(Frozen):
    """What can be said of anything that one of these nouns names. "a/b" are one thing's names."""

    name: Wording
    sort: Sort
    nouns: tuple[str, ...]
    pronoun: Pronoun = "they"
    age: Age = "adult"
    is_small: bool = False  # It might turn up somewhere else.
    looks: tuple[Line, ...] = ()
    feels: tuple[Line, ...] = ()
    sounds: tuple[Line, ...] = ()
    does: tuple[Line, ...] = ()
    greets: tuple[Line, ...] = ()
    bizarre: tuple[Line, ...] = ()
    holds: tuple[Wording, ...] = ()
    reads: tuple[Wording, ...] = ()
    materials: tuple[Wording, ...] = ()
    colours: tuple[Wording, ...] = ()


class Want(Row):
    value: Wording


class Truth(Want):
    """An answer that is made up once. `value` is how it is said aloud."""

    trait: str
    of: tuple[Sort, ...] = ()
    age: Age | None = None
    pronoun: Pronoun | None = None


class Reply(Row):
    to: str
    stance: Literal["warm", "cool", "cold"] = "cool"


class Frame(Row):
    text: Annotated[Wording, AfterValidator(only_frame_slots)]
    use: str


class OracleFile(Frozen):
    """Rows for one setting, which `words` recognise in a place; or for any place at all."""

    setting: str = ANY
    words: tuple[str, ...] = ()
    places: tuple[Row, ...] = ()
    people: tuple[Person, ...] = ()
    reunions: tuple[Row, ...] = ()
    bizarre: tuple[Bizarre, ...] = ()
    dangers: tuple[Danger, ...] = ()
    perils: tuple[Peril, ...] = ()
    details: tuple[Detail, ...] = ()
    events: tuple[Row, ...] = ()
    openings: tuple[Row, ...] = ()
    deeds: tuple[Deed, ...] = ()
    stakes: tuple[StakesRow, ...] = ()
    actions: tuple[MortalAction, ...] = ()
    aftermaths: tuple[Aftermath, ...] = ()
    answers: tuple[Answer, ...] = ()
    names: tuple[DivineName, ...] = ()
    plans: tuple[Plan, ...] = ()
    preparations: tuple[Preparation, ...] = ()
    visions: tuple[Row, ...] = ()
    omens: tuple[Omen, ...] = ()
    helpers: tuple[Helper, ...] = ()
    gatherings: tuple[Row, ...] = ()
    prices: tuple[Row, ...] = ()
    kinds: tuple[Kind, ...] = ()
    truths: tuple[Truth, ...] = ()
    replies: tuple[Reply, ...] = ()
    wants: tuple[Want, ...] = ()
    frames: tuple[Frame, ...] = ()
    sparks: tuple[Row, ...] = ()

    @property
    def rows(self) -> list[Row]:
        tables = (getattr(self, table) for table in type(self).model_fields)
        return [row for table in tables for row in table if isinstance(row, Row)]
