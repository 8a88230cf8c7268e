"""Lines that put right what was said or taken a moment ago."""

from facilitator.core.terms import Phase, Verb
from facilitator.reading.intents import (
    build,
    pick_suggestion,
)
from facilitator.reading.meaning import Context, Meaning, Request
from facilitator.reading.talk import is_question
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent
from facilitator.text.words import sentences, unquoted, words


def read_graver_stakes(context: Context, text: str) -> Meaning | None:
    """ "I meant it to be lethal", from the calling side, while the actor is still deciding."""
    book, said = context.book, sentences(text)
    if context.state.phase is not Phase.CHOICE or Verb.LETHAL not in context.legal:
        return None
    is_denied = not book.lists["negations"].isdisjoint(words(text))
    if is_denied or any(is_question(book, each) for each in said):
        return None
    told = " ".join(each for each in said if book.has_shape(each, "about_you"))
    is_lethal = any(book.has_shape(each, "lethal") for each in said)
    return build(context, Intent(Verb.LETHAL, told)) if is_lethal else None


def read_pick(context: Context, text: str) -> Meaning | None:
    """ "What? No. I want the third one." """
    *before, last = sentences(text) or [text]
    is_stumble = before and all(len(words(each)) <= 2 for each in before)
    return pick_suggestion(context, last) if context.offered and is_stumble else None


def read_better_name(context: Context, text: str) -> Meaning | None:
    """ "No wait, it's Nana Hush", when the name has just been taken."""
    said = context.book.slots(text, "renames_self") if context.asked is Verb.TRANSCEND else ()
    name = min(said, key=len, default="").partition(",")[0]
    return context.asking(Verb.NAME, Intent(Verb.NAME, name), what=name) if name else None


def read_objection(context: Context, text: str) -> Meaning | None:
    """ "Wait, I meant the other door": a mortal who answered that would only make it worse."""
    objects = Verb.REDRAW in context.legal and context.book.has_shape(unquoted(text), "objection")
    return (
        Meaning(note=Note("reminder.objection"))
        if objects and not context.state.has_human_eye
        else None
    )


def read_regret(context: Context, text: str) -> Meaning | None:
    """ "Oh no, that wasn't the place": a line was taken for more than it was."""
    regrets = context.book.has_shape(unquoted(text), "regret")
    return context.asking(Request.UNDO, Intent(Request.UNDO)) if regrets else None
