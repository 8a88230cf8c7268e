"""In a ritual, words that are no phrase may still answer what the stage asks."""

import re
from dataclasses import replace

from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.terms import SHEET_LISTS, Verb
from facilitator.reading.builders.moves import BRIEF
from facilitator.reading.builders.plans import function_in, opens_with_term
from facilitator.reading.intents import build, first_of, narration, together
from facilitator.reading.meaning import Context, Doubt, Meaning
from facilitator.reading.talk import is_full_sentence
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent
from facilitator.text.words import keywords, words

DETERMINERS = ("a", "an", "the", "some", "our", "my", "her", "his", "their")


def sheet_answer(context: Context, text: str) -> Meaning | None:
    """Planning is talked over in character, so the facilitator asks before it writes talk down."""
    if not (kind := context.asked) or kind not in SHEET_LISTS:
        return None
    entry = re.sub(r"^(i want )?to\s+", "", text, flags=re.I)
    is_thing = words(text)[0] in DETERMINERS or len(words(text)) == 1
    is_list = kind is Verb.COMPONENT and (is_thing or " and " in text or "," in text)
    listed = is_list and not is_full_sentence(context.book, text.partition(",")[0])
    if entry != text or listed or opens_with_term(context, kind, text):
        return build(context, Intent(kind, entry))
    doubt = Doubt(context.seat, Note("doubt.put_down", {"kind": kind}), (Intent(kind, text),))
    return replace(narration(context, text), doubt=doubt)


def named_function(context: Context, text: str) -> Meaning | None:
    """ "Bind" is a goal to whoever was asked for one, and a function to anyone else."""
    if Verb.FUNCTION not in context.legal or len(words(text)) > BRIEF:
        return None
    names = {each.name for each in context.state.rules.functions} - {OWN_FUNCTION}
    if named := next((word for word in words(text) if word in names), None):
        return build(context, Intent(Verb.FUNCTION, named))
    return None if context.asked is Verb.GOAL else build(context, Intent("take", text))


def described_function(context: Context, text: str) -> Meaning | None:
    """ "I'll hold everyone steady" sounds like anchoring, but only its player can say."""
    offer = next(context.book.slots(text, "some_function"), None)
    if context.asked is not Verb.FUNCTION or not offer:
        return None
    shared = {f.name: len(keywords(text) & keywords(f.does)) for f in context.state.rules.functions}
    closest = max(shared, key=shared.__getitem__)
    if guess := function_in(context, text) or (closest if shared[closest] else None):
        question = Note("doubt.that_function", {"function": guess})
        doubt = Doubt(context.seat, question, (Intent(Verb.FUNCTION, guess),))
        return replace(narration(context, text), doubt=doubt)
    if len(words(offer)) <= 2:
        return build(context, Intent(Verb.FUNCTION, offer))  # So the core lists those it knows.
    return replace(narration(context, text), note=Note("reminder.which_function"))


def preparation(context: Context, text: str) -> Meaning | None:
    if Verb.PREPARE not in context.legal:
        return None
    if not (picked := build(context, Intent("preparing", text))):
        return replace(narration(context, text), note=Note("reminder.which_picks"))
    return together(narration(context, text) if len(words(text)) > BRIEF else None, picked)


def numbers(context: Context, text: str) -> Meaning | None:
    if Verb.CHOOSE in context.legal:
        first_clause = re.split(r"[,.;!]\s+(?=\D)", text)[0]  # "2, poor Esme."
        return first_of(build(context, Intent("choosing", each)) for each in (text, first_clause))
    return build(context, Intent("dice", text)) if Verb.ROLL in context.legal else None


def ritual_answer(context: Context, text: str) -> Meaning | None:
    ways = (preparation, numbers, named_function, described_function, sheet_answer)
    return first_of(way(context, text) for way in ways)
