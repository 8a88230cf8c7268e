"""The intents of preparation, the rolls and their aftermath, as commands."""

import re
from itertools import product

from facilitator.core.commands import Adopt, Burden, Prepare, Recover, Report, Strike, Suffer
from facilitator.core.ritual.dice import FACES
from facilitator.core.ritual.preparation import picks_due
from facilitator.core.ritual.scars import HUNGER
from facilitator.core.rules import NOTHING, Effects
from facilitator.core.state import State
from facilitator.core.terms import Stat, Verb
from facilitator.reading.builders.basics import Builder
from facilitator.reading.builders.plans import LIST_BREAK, best_match, own_name, stat_in
from facilitator.reading.handles import handled
from facilitator.reading.meaning import Context, Doubt, Meaning, doing
from facilitator.text.catalogue import Note
from facilitator.text.numbers import dice_in, signed_numbers
from facilitator.text.phrases import Intent
from facilitator.text.story import held_as
from facilitator.text.words import mentions, named_in, words

BRIEF = 4  # Up to this many words, a line names its picks and describes nothing.
RULED_OUT = re.compile(r"\b(not|no|never|without|instead of|don.?t|won.?t)\b(?! prepar).*", re.I)
LONGEST_BURDEN = 200
EVERYDAY_PICKS = (NOTHING, "place")


def picks_in(state: State, text: str) -> list[tuple[str, Stat | None]]:
    """The picks that a line names, each with the stat named in its own clause."""
    found: dict[str, Stat | None] = {}
    for clause in LIST_BREAK.split(text.replace("place of power", "sacred place")):
        clause = RULED_OUT.sub("", clause)
        everyday = EVERYDAY_PICKS if len(words(clause)) > BRIEF else ()
        known = {p.name: (p.name, *p.words)[p.name in everyday :] for p in state.rules.picks}
        found |= dict.fromkeys(named_in(clause, known), stat_in(clause))
    return list(found.items())


def prepare(context: Context, text: str) -> Meaning | None:
    """A list, where every item must be a pick and the core names whatever is wrong."""
    items = [item for item in LIST_BREAK.split(text) if words(item)]
    offered = list(product((pick.name for pick in context.state.rules.picks), (*Stat, None)))

    def named(item: str) -> list[tuple[str, Stat | None]]:
        tapped = handled(item, offered)
        return [tapped] if tapped else picks_in(context.state, item) or [(item, None)]

    picks = [pick for item in items for pick in named(item)]
    return doing(Prepare(Verb.PREPARE, context.seat, tuple(picks))) if picks else None


def describe_preparation(context: Context, text: str) -> Meaning | None:
    """Free words, in which the picks are found. One pick of two waits for the other."""
    copied = (p for p in context.state.sheet.parts if mentions(text, [f"same as {p.name}"]))
    picks = picks_in(context.state, text) or [(p.name, None) for part in copied for p in part.picks]
    if not picks:
        return None
    if len(picks) < picks_due(context.state) and picks[0][0] != NOTHING:
        question = Note("doubt.one_more_pick", {"pick": picks[0][0]})
        so_far = f"{picks[0][0]} {picks[0][1] or ''},"
        return Meaning(doubt=Doubt(context.seat, question, begun=Intent("preparing", so_far)))
    return doing(Prepare(Verb.PREPARE, context.seat, tuple(picks)))


def roll(context: Context, text: str) -> Meaning | None:
    numbers = dice_in(text)
    return doing(Report(Verb.ROLL, context.seat, tuple(numbers))) if numbers or not text else None


def is_only_dice(context: Context, text: str) -> bool:
    spare = (word for word in words(text) if word not in context.book.lists["dice"])
    return bool(dice_in(text)) and all(map(signed_numbers, spare))


def real_dice(context: Context, text: str) -> Meaning | None:
    """One small number may be the first die of two, so it is asked about."""
    if not (numbers := dice_in(text)):
        return None
    if len(numbers) == 1 and context.book.has_shape(text, "bonus_added"):
        return Meaning(note=Note("reminder.dice_alone"))
    if len(numbers) == 1 and numbers[0] in FACES and not context.book.has_shape(text, "total"):
        die, question = str(numbers[0]), Note("doubt.other_die", {"die": numbers[0]})
        total = (Intent(Verb.ROLL, die),)
        return Meaning(doubt=Doubt(context.seat, question, total, Intent("dice", f"{die} and")))
    return roll(context, text)


def rolled(context: Context, text: str) -> Meaning | None:
    return real_dice(context, text) if is_only_dice(context, text) else None


def playbook_move(context: Context, text: str) -> Meaning | None:
    if not (name := own_name(text)):
        return None
    held = name if context.state.rules.function(name) else context.write(name)
    return doing(Adopt(Verb.MOVE, context.seat, held, stat_in(text)))


def recover(context: Context, text: str) -> Meaning:
    mind = mentions(text, ("mind",)) if mentions(text, ("mind", "harm", "body")) else None
    return doing(Recover(Verb.RECOVER, context.seat, mind))


def suffer(context: Context, text: str) -> Meaning | None:
    kind, _, what = text.partition(" ")
    amount, track = [*signed_numbers(text), 1][0], context.state.rules.numbers.track
    if words(kind) in (["debt"], ["condition"]) and (what := own_name(what, LONGEST_BURDEN)):
        is_debt, borne = words(kind) == ["debt"], context.state.seat(context.seat).conditions
        if not is_debt and held_as(context.story, what, borne):
            return doing(Suffer(Verb.SUFFER, context.seat))
        return doing(Burden(Verb.SUFFER, context.seat, context.write(what), is_debt))
    if abs(amount) > track or len(words(text)) > BRIEF:
        return None
    if mentions(text, ("mind",)):
        effects = Effects(mind_harm=amount)
    elif mentions(text, ("harm", HUNGER)):
        effects = Effects(hunger=amount) if mentions(text, (HUNGER,)) else Effects(harm=amount)
    else:
        return None
    return doing(Suffer(Verb.SUFFER, context.seat, effects))


def settle(context: Context, text: str) -> Meaning | None:
    seat = context.state.seat(context.seat)
    burdens = (HUNGER, *seat.debts, *seat.conditions)
    found = handled(text, burdens) or best_match(context, text, burdens)
    if found is None and seat.debts and mentions(text, ("debt",)):
        found = seat.debts[0]
    return None if found is None else doing(Strike(Verb.SETTLE, context.seat, found))


BUILDERS: dict[str, Builder] = {
    Verb.PREPARE: prepare,
    "preparing": describe_preparation,
    Verb.ROLL: roll,
    "rolled": rolled,
    "dice": real_dice,
    Verb.MOVE: playbook_move,
    Verb.RECOVER: recover,
    Verb.SUFFER: suffer,
    Verb.SETTLE: settle,
}
