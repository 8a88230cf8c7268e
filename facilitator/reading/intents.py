"""From intents to commands. Slash commands, plain words and AI Eyes all pass through here."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from facilitator.core.terms import CALLS, Phase, Trait, Verb
from facilitator.reading.builders import calls, choices, moves, plans, players, telling
from facilitator.reading.builders.basics import Builder, plainly, tell
from facilitator.reading.interpret import Reading
from facilitator.reading.meaning import Context, Meaning, Request
from facilitator.reading.talk import is_question, slip_in
from facilitator.text.catalogue import Note
from facilitator.text.numbers import positions_in
from facilitator.text.phrases import Intent
from facilitator.text.words import keywords, sentences, words

# A verb needs a builder of its own only if it carries more than its name, or one text.
BUILDERS: dict[str, Builder] = {
    **{
        verb: partial(tell if Trait.TOLD.fits(verb) else plainly, verb)
        for verb in Verb
        if verb not in (*CALLS, Verb.REPLACE, Verb.AMEND, Verb.ERASE, Verb.LIMIT)  # Said otherwise.
    },
    **telling.BUILDERS,
    **calls.BUILDERS,
    **players.BUILDERS,
    **plans.BUILDERS,
    **moves.BUILDERS,
    **choices.BUILDERS,
}
ANY_SUGGESTION = "any"
REQUESTS = frozenset(Request)
STANDS_ALONE = {Request.X, Request.UNDO, Request.USE, Request.CORRECT}


def could_mean(context: Context, intent: str) -> bool:
    """Whether everyday words for this intent should be taken at face value now."""
    if intent == "picking":
        return bool(context.offered)
    if intent in (Request.SUGGEST, Request.HELP):
        return context.asked is not None
    if intent in (Request.SHEET, Request.ODDS):
        return context.state.phase is Phase.RITUAL
    if intent == Verb.REFUSE:  # A "no" to Both deserves an explanation, not silence.
        return Verb.ACCEPT in context.legal
    verb, sheet = context.book.phrasing(intent).stands_for or intent, context.state.ritual
    if sheet and sheet.stage in context.book.phrasing(verb).tried_in and not context.state.paused:
        return not sheet.rite or context.seat == context.state.scene.seeker
    if intent == "change":
        return bool({Verb.ADD, Verb.REPLACE} & context.legal)
    return intent in REQUESTS or verb in context.legal


def counts(context: Context, reading: Reading) -> bool:
    return not reading.if_legal or could_mean(context, reading.if_legal)


def first_of(meanings: Iterable[Meaning | None]) -> Meaning | None:
    return next(filter(None, meanings), None)


def pick_suggestion(context: Context, text: str) -> Meaning | None:
    """ "The second one, but it's snowing" picks one; "Two sisters mend a tent" does not."""
    head, *change = re.split(r"[,.;:]\s+|\s+(?=(?:but|except|and)\s)", text, maxsplit=1)
    offered, small = context.offered, context.book.lists["choosing"]
    telling = [word for word in words(head) if word not in small and not positions_in(word, 1)]
    places = positions_in(head, len(offered))
    if telling:
        lead, the, _ = " ".join(words(head)).partition("the ")
        named = the and set(lead.split()[1:]) <= small and len(telling) <= 2 and not change
        wanted = keywords(" ".join(telling))
        places = [
            n for n, each in enumerate(offered, 1) if named and wanted and wanted <= keywords(each)
        ]
    if len(places) != 1:
        return None
    return Meaning(request=Request.USE, argument=" ".join([str(places[0]), *change]))


def build(context: Context, intent: Intent) -> Meaning | None:
    if intent.name == "picking":
        return pick_suggestion(context, intent.text)
    if intent.name == "surprise":
        return Meaning(request=Request.USE, argument=ANY_SUGGESTION)
    if intent.name in REQUESTS:
        return Meaning(request=Request(intent.name), argument=intent.text)
    return BUILDERS[intent.name](context, intent.text)


def together(*meanings: Meaning | None) -> Meaning:
    """Several meanings as one line, whose play is accepted whole or not at all."""
    found = [meaning for meaning in meanings if meaning]
    asked = next((each for each in found if each.request), Meaning())
    if alone := next(
        (each for each in found if each.request in STANDS_ALONE or each.problem), None
    ):
        return alone
    return replace(
        asked,
        commands=tuple(command for meaning in found for command in meaning.commands),
        doubt=next((meaning.doubt for meaning in found if meaning.doubt), None),
        note=next((meaning.note for meaning in found if meaning.note), None),
    )


def build_all(context: Context, intents: Iterable[Intent]) -> Meaning:
    """Each is built for the state that those before it will have left."""
    meanings = []
    for intent in intents:
        meanings.append(meaning := build(context, intent))
        context = context.after(meaning.commands if meaning else ())
    return together(*meanings)


def narration(context: Context, text: str) -> Meaning:
    in_play = context.state.phase is Phase.PLAY
    if Verb.NARRATE not in context.legal or not text:
        return Meaning()
    first, *rest = sentences(text) or [text]
    # A question may have a word or two after it: "Is it locked? Probably."
    if is_question(context.book, first) and all(
        is_question(context.book, each)
        or (len(words(each)) <= 3 and not context.book.has_shape(each, "own_action"))
        for each in rest
    ):
        return together(build(context, Intent("remark", text))) if in_play else Meaning()
    meaning = together(build(context, Intent(Verb.NARRATE, text)))
    slip = slip_in(context.state, text) if in_play and not context.is_seeker else None
    return replace(meaning, note=Note(f"reminder.{slip}")) if slip else meaning
