"""The controls for each verb of a ritual that is legal now."""

from collections.abc import Iterator

from facilitator.core.commands import Command
from facilitator.core.game import decide
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.dice import FACES
from facilitator.core.ritual.planning import droppable
from facilitator.core.ritual.preparation import open_picks, picks_due
from facilitator.core.ritual.scars import HUNGER
from facilitator.core.rules import NOTHING, OWN_FUNCTION
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Stat, Verb
from facilitator.reading.builders.plans import terms_for
from facilitator.reading.handles import handle
from facilitator.reading.meaning import Context
from facilitator.table.views.controls import Control, Field, Option, button, form, one_of, plain
from facilitator.text.catalogue import word
from facilitator.text.story import label
from facilitator.text.words import signed
from facilitator.wording.prompts import option_texts

STATS = Field(tuple(Option(stat.title(), stat) for stat in Stat), count=1)


def entry_form(state: State, kind: Verb, *, unfolded: bool = False) -> Control:
    terms = (t for t in terms_for(state.rules, kind) if not state.banned_topics & set(t.topics))
    return form(kind, Field(plain(term.name for term in terms)), unfolded=unfolded)


def functions(state: State) -> Field:
    def option(name: str, does: str, stat: Stat) -> Option:
        holders = [part.name for part in state.sheet.parts if part.function == name]
        remarks = [does, *holders, *["needed"] * (name in state.sheet.untaken)]
        return Option(
            name.title(), handle(name), " · ".join(remarks), f"Executes with {stat.title()}"
        )

    known = sorted(state.rules.functions, key=lambda each: each.stat)
    return Field(tuple(option(f.name, f.does, f.stat) for f in known if f.name != OWN_FUNCTION), 1)


def preparations(state: State) -> Field:
    """A pick that suits either stat is listed under both, or in a rite under the first roll's."""
    picks, is_rite = open_picks(state), state.sheet.rite is not None
    default = state.sheet.parts[0].stat if is_rite else None
    options = [
        Option(
            pick.name + " (a debt)" * bool(pick.debt and not is_rite),
            handle((pick.name, stat)),
            group=f"{signed(pick.bonus)} {stat.title()}",
        )
        for stat in Stat
        for pick in picks
        if pick.bonus > 0 and (pick.stat or default or stat) is stat
    ]
    options += [
        Option(
            f"{p.name} ({'heals 1' if p.heals else 'alone, at a penalty'})",
            handle((p.name, None)),
            group="Or",
            alone=p.name == NOTHING,
        )
        for p in picks
        if p.bonus <= 0 and not (p.heals and state.sheet.rite)
    ]
    return Field(tuple(options), picks_due(state))


def choices(context: Context) -> Field:
    made, texts = (
        context.state.sheet.roll_of(context.seat),
        option_texts(context.state, context.seat),
    )
    numbered = tuple(Option(text, str(number)) for number, text in enumerate(texts, 1))
    return Field(numbered, made.owed if made else 0)


def entries(context: Context) -> Field:
    options = (
        Option(
            label(context.story, what), handle((kind, what)), group=word(f"controls.lists.{kind}")
        )
        for kind, what in droppable(context.state.sheet)
    )
    return Field(tuple(options), 1)


def main_controls(context: Context) -> Iterator[Control]:
    state, legal, asked = context.state, context.legal, context.asked
    if asked and asked in SHEET_LISTS and asked in legal:
        yield entry_form(state, asked, unfolded=True)
    if Verb.FUNCTION in legal and not state.sheet.part(context.seat):
        yield form(Verb.FUNCTION, functions(state), unfolded=asked is Verb.FUNCTION)
    if Verb.PREPARE in legal:
        yield form(Verb.PREPARE, preparations(state), unfolded=True)
    if Verb.ROLL in legal:
        yield button(Verb.ROLL)
        yield form("dice", one_of(FACES), one_of(FACES))
    if Verb.CHOOSE in legal:
        yield form(Verb.CHOOSE, choices(context), unfolded=True)
    if not isinstance(decide(state, Command(Verb.NEXT, context.seat)), Refusal):
        yield button("next_rite" if state.sheet.rite else f"next_{state.sheet.stage}")
    if Verb.STATS in legal:
        span = range(state.rules.numbers.min_stat, state.rules.numbers.max_stat + 1)
        yield form(Verb.STATS, *[one_of(list(map(signed, span)))] * len(Stat))
    if asked is Verb.RECOVER and asked in legal:
        yield button(Verb.RECOVER)
    if Verb.AGAIN in legal:
        yield button(Verb.AGAIN)


def more_controls(context: Context) -> Iterator[Control]:
    state, legal, sheet = context.state, context.legal, context.state.sheet
    seat = state.seat(context.seat)
    yield from (entry_form(state, k) for k in SHEET_LISTS if k in legal and k is not context.asked)
    if Verb.FUNCTION in legal:
        yield from [form(Verb.FUNCTION, functions(state))] * bool(sheet.part(seat.name))
        yield form("own_function", Field(), STATS)
    if Verb.NEED in legal:
        yield form(Verb.NEED, functions(state))
    if Verb.NPC in legal:
        yield form(Verb.NPC)
    if Verb.DROP in legal:
        yield form(Verb.DROP, entries(context))
    if Verb.RUSHED in legal and not sheet.rushed:
        yield button(Verb.RUSHED)
    if Verb.MOVE in legal:
        yield form(Verb.MOVE, Field(), STATS)
    hurt = seat.harm or seat.mind_harm or seat.burned_out
    if Verb.RECOVER in legal and hurt and context.asked is not Verb.RECOVER:
        yield button(Verb.RECOVER)
    burdens = dict.fromkeys([*[HUNGER] * bool(seat.hunger), *seat.debts, *seat.conditions])
    if Verb.SETTLE in legal and burdens:
        options = (Option(label(context.story, each), handle(each)) for each in burdens)
        yield form(Verb.SETTLE, Field(tuple(options), 1))
    if Verb.SUFFER in legal:
        yield form(Verb.SUFFER, one_of(["1 harm", "1 mind harm", "1 Hunger"]))
    if sheet.parts and sheet.outcome is None:
        yield button("odds")
