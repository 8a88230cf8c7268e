"""From intents to commands. Slash commands, plain words and AI Eyes all pass through here."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from facilitator.core.terms import Phase, Stage, Verb
from facilitator.language import (
    call_intents,
    move_intents,
    plan_intents,
    table_intents,
    telling_intents,
)
from facilitator.language.numbers import positions_in
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Reading, Request
from facilitator.language.text import keywords, words

BUILDERS = {
    **telling_intents.BUILDERS,
    **call_intents.BUILDERS,
    **table_intents.BUILDERS,
    **plan_intents.BUILDERS,
    **move_intents.BUILDERS,
}
# Intents that are another way to say a verb, and so are legal when it is.
STANDS_FOR = {
    "take": Verb.FUNCTION,
    "wish": Verb.GOAL,
    "want": Verb.COMPONENT,
    "fear": Verb.RISK,
    "rating": Verb.STATS,
    "rolled": Verb.ROLL,
    "lack": Verb.NEED,
    "because": Verb.RISK,
    "dice": Verb.ROLL,
    "choosing": Verb.CHOOSE,
    "preparing": Verb.PREPARE,
    "remark": Verb.NARRATE,
    "line": Verb.LIMIT,
    "veil": Verb.LIMIT,
}
# In these stages the words are meant even when the step is not allowed, so the core says why.
TRIED_IN: dict[str, tuple[Stage, ...]] = {
    Verb.NEXT: (Stage.PLANNING, Stage.EXECUTION),
    Verb.FUNCTION: (Stage.PLANNING,),
    Verb.NPC: (Stage.PLANNING,),
    Verb.ROLL: (Stage.PLANNING, Stage.PREPARATION, Stage.EXECUTION, Stage.CLOSING),
}
ANY_SUGGESTION = "any"
REQUESTS = frozenset(Request)


def could_mean(context: Context, intent: str) -> bool:
    """Whether everyday words for this intent should be taken at face value now."""
    if intent == "picking":
        return bool(context.offered)
    if intent == "surprise":
        return Verb.PASS in context.legal
    if intent in (Request.SUGGEST, Request.HELP):
        return context.asked is not None
    if intent in (Request.SHEET, Request.ODDS):
        return context.state.phase is Phase.RITUAL
    if intent == Verb.REFUSE:  # A "no" to Both deserves an explanation, not silence.
        return Verb.ACCEPT in context.legal
    verb, sheet = STANDS_FOR.get(intent, intent), context.state.ritual
    if sheet and sheet.stage in TRIED_IN.get(verb, ()) and not context.state.paused:
        return not sheet.rite or context.seat == context.state.scene.seeker
    if intent == "change":
        return bool({Verb.ADD, Verb.REPLACE} & context.legal)
    return intent in REQUESTS or verb in context.legal


def phrases_in(context: Context, text: str) -> Iterator[Intent]:
    return context.book.matches(text, partial(could_mean, context))


def gists_in(context: Context, text: str) -> Iterator[Intent]:
    return context.book.gists(text, partial(could_mean, context))


def first_of(readings: Iterable[Reading | None]) -> Reading | None:
    return next(filter(None, readings), None)


def pick_suggestion(context: Context, text: str) -> Reading | None:
    """ "The second one, but it's snowing" picks one; "Two sisters mend a tent" does not."""
    head, *change = re.split(r"[,.;:]\s+|\s+(?=(?:but|except|and)\s)", text, maxsplit=1)
    offered, small = context.offered, context.book.lists["choosing"]
    telling = [word for word in words(head) if word not in small and not positions_in(word, 1)]
    places = positions_in(head, len(offered))
    if telling:
        named = "the" in words(head)[:2] and len(telling) <= 2 and not change
        wanted = keywords(" ".join(telling))
        places = [
            n for n, each in enumerate(offered, 1) if named and wanted and wanted <= keywords(each)
        ]
    if len(places) != 1:
        return None
    return Reading(request=Request.USE, argument=" ".join([str(places[0]), *change]))


def build(context: Context, intent: Intent) -> Reading | None:
    if intent.name == "picking":
        return pick_suggestion(context, intent.text)
    if intent.name == "surprise":
        return Reading(request=Request.USE, argument=ANY_SUGGESTION)
    if intent.name in REQUESTS:
        return Reading(request=Request(intent.name), argument=intent.text)
    return BUILDERS[intent.name](context, intent.text)


def together(*readings: Reading | None) -> Reading:
    """Several readings as one line, which is accepted whole or not at all."""
    found = [reading for reading in readings if reading]
    decisive = next((each for each in found if each.problem or each.request), None)
    commands = tuple(command for reading in found for command in reading.commands)
    doubt = next((reading.doubt for reading in found if reading.doubt), None)
    note = next((reading.note for reading in found if reading.note), None)
    return decisive or Reading(commands, doubt=doubt, note=note)


def build_all(context: Context, intents: Iterable[Intent]) -> Reading:
    """Each is built for the state that those before it will have left."""
    readings = []
    for intent in intents:
        readings.append(reading := build(context, intent))
        context = context.after(reading.commands if reading else ())
    return together(*readings)
