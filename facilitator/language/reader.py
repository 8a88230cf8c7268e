"""One line from one seat, read against what is legal now."""

from facilitator.core.refusals import Refusal
from facilitator.core.terms import Verb
from facilitator.errors import UserError
from facilitator.language.answers import read_talk
from facilitator.language.call_reader import read_call
from facilitator.language.care import speaks_of_distress
from facilitator.language.halves import read_halves
from facilitator.language.intents import build, build_all, first_of, gists_in, phrases_in, together
from facilitator.language.narration import narration
from facilitator.language.reading import Context, Note, Reading, Request, decide_all, problem
from facilitator.language.slash import read_slash
from facilitator.language.talk import kind_of
from facilitator.language.text import sentences, words

AMENDMENTS = ("change", Verb.ADD)
MOST_SENTENCES = 12


def read(context: Context, line: str) -> Reading:
    if speaks_of_distress(line):
        return Reading(request=Request.DISTRESS)
    try:
        if line.startswith("/") and not line.startswith("//"):
            return read_slash(context, line)
        if context.book.has_shape(line, "gasp"):
            return Reading()
        return first_of(way(context, line) for way in WAYS) or read_talk(context, line)
    except UserError as error:
        return problem("bad_name", cause=str(error))


def read_reply(context: Context, line: str) -> Reading | None:
    """The answer to a question that the facilitator has just put to this seat."""
    if not (doubt := context.doubt) or doubt.seat != context.seat:
        return None
    if doubt.begun:
        whole = build(context, doubt.begun._replace(text=f"{doubt.begun.text} {line}"))
        # A line that makes too many is the whole answer said afresh, and is read by itself.
        grew = whole and (not whole.doubt or whole.doubt.begun != doubt.begun)
        if whole and grew and not isinstance(decide_all(context.state, whole.commands), Refusal):
            return whole
    repeats = doubt.if_yes and words(line) == words(doubt.if_yes[-1].text) != []
    if doubt.if_yes and (repeats or context.book.has_shape(line, "yes")):
        return build_all(context, doubt.if_yes)
    if context.book.has_shape(line, "no") and context.asked is not Verb.ACCEPT:
        return Reading(note=Note("doubt.dropped"))
    return None


def read_phrase(context: Context, text: str) -> Reading | None:
    intents = (each for each in phrases_in(context, text) if each.name not in AMENDMENTS)
    return first_of(build(context, intent) for intent in intents)


def read_amendment(context: Context, text: str) -> Reading | None:
    """Tried last, since "actually" also leads into "actually, that's perilous"."""
    intents = (each for each in phrases_in(context, text) if each.name in AMENDMENTS)
    return first_of(build(context, intent) for intent in intents)


def read_sentences(context: Context, line: str) -> Reading | None:
    """Planning, several things at once: "We want to bind it. I'll anchor."."""
    said = sentences(line)
    if Verb.GOAL not in context.legal or not 1 < len(said) <= MOST_SENTENCES:
        return None
    readings, understood = [], False
    for sentence in said:
        reading = read_phrase(context, sentence)
        understood = understood or reading is not None
        readings.append(reading or narration(context, sentence, kind_of(context.book, sentence)))
        context = context.after(readings[-1].commands)
    return together(*readings) if understood else None


def read_gist(context: Context, text: str) -> Reading | None:
    return first_of(build(context, intent) for intent in gists_in(context, text))


# From the surest way of reading a line to the loosest.
WAYS = (read_reply, read_sentences, read_phrase, read_call, read_gist, read_halves, read_amendment)
