"""The options of a move, as they are picked by number or in other words."""

from collections.abc import Callable

from facilitator.core.commands import Report
from facilitator.core.rules import Consequence, Effects
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.reading.builders.basics import Builder
from facilitator.reading.meaning import Context, Doubt, Meaning, doing
from facilitator.text.catalogue import Note
from facilitator.text.numbers import CARDINALS, positions_in
from facilitator.text.phrases import Intent
from facilitator.text.words import keywords, listed, words

# What the sentence model calls an option, by its effects.
SORTS: dict[str, Callable[[Effects], object]] = {
    "hurt": lambda effects: effects.harm,
    "others": lambda effects: effects.others_harm or effects.others_mind_harm,
    "mind": lambda effects: effects.mind_harm,
    "hunger": lambda effects: effects.hunger,
    "debt": lambda effects: effects.debt,
}


def options_before(state: State, seat: str) -> tuple[Consequence, ...]:
    made = state.ritual.roll_of(seat) if state.ritual else None
    return state.rules.move(made.move, made.stage).options if made and made.owed else ()


def owed_by(context: Context) -> int:
    made = context.state.ritual and context.state.ritual.roll_of(context.seat)
    return made.owed if made else 0


def holding(context: Context, said: set[str]) -> list[int]:
    """The options that have one of these keywords to themselves."""
    options, in_rite = options_before(context.state, context.seat), context.state.sheet.rite
    own = [keywords(option.mortal if in_rite else option.text) for option in options]
    holders = ([n for n, has in enumerate(own, 1) if word in has] for word in said)
    return sorted({each[0] for each in holders if len(each) == 1})


def options_meant(context: Context, text: str, sort: str) -> list[int]:
    options = options_before(context.state, context.seat)
    if sort == "number" and (places := positions_in(text, len(options))):
        return places
    named = holding(context, {word for word in keywords(text) if not word.isdigit()})
    if sort in SORTS and not context.state.sheet.rite:
        alike = [n for n, option in enumerate(options, 1) if SORTS[sort](option.effects)]
    else:
        alike = holding(context, keywords(" ".join(context.book.lists.get(sort, ()))))
    return [n for n in alike if n in named] or (alike if len(alike) == 1 else named)


def settled(context: Context, wanted: set[int], unwanted: set[int]) -> list[int]:
    """What is ruled out settles it, if just enough is left."""
    left = set(range(1, len(options_before(context.state, context.seat)) + 1)) - unwanted
    is_enough = len(wanted - unwanted) == owed_by(context)
    return sorted(left if not is_enough and len(left) == owed_by(context) else wanted - unwanted)


def choose(context: Context, text: str) -> Meaning | None:
    numbers = positions_in(text, len(options_before(context.state, context.seat)))
    return doing(Report(Verb.CHOOSE, context.seat, tuple(numbers))) if numbers else None


def is_only_places(context: Context, text: str) -> bool:
    small = context.book.lists["choosing"]
    return all(word in small or positions_in(word, 1) for word in words(text))


def name_choices(context: Context, text: str) -> Meaning | None:
    """By number ("the first and the third"), or by a word that only one option has."""
    if not (options := options_before(context.state, context.seat)):
        return None
    if not is_only_places(context, text):
        named = holding(context, keywords(text))
        is_whole = len(named) == owed_by(context)
        return doing(Report(Verb.CHOOSE, context.seat, tuple(named))) if is_whole else None
    places = set(positions_in(text, len(options)))
    if 0 < len(places) < owed_by(context):
        slots = {
            "taken": listed(map(str, places)),
            "more": CARDINALS[owed_by(context) - len(places)],
        }
        so_far = Intent("choosing", " and ".join(map(str, places)) + " and")
        return Meaning(doubt=Doubt(context.seat, Note("doubt.more_choices", slots), begun=so_far))
    return choose(context, text)


BUILDERS: dict[str, Builder] = {Verb.CHOOSE: choose, "choosing": name_choices}
