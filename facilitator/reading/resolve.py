"""From what a text may mean to what it does mean, from one seat at one moment."""

from facilitator.core.refusals import Refusal
from facilitator.core.terms import Verb
from facilitator.errors import UserError
from facilitator.reading.answers import read_talk
from facilitator.reading.calls import read_call
from facilitator.reading.intents import build, build_all, counts, first_of, narration, together
from facilitator.reading.interpret import MIXED_LINE, MORTAL_CALL, PHRASE, Interpretation, Reading
from facilitator.reading.meaning import Context, Meaning, Request, decide_all, problem
from facilitator.reading.mixed_lines import read_mixed
from facilitator.reading.offers import usage, usages
from facilitator.reading.talk import kind_of
from facilitator.text.catalogue import Note
from facilitator.text.names import nearest
from facilitator.text.phrases import Intent
from facilitator.text.words import fold, sentences, words

MOST_SENTENCES = 12
SHORT_FOR = {
    "difficult": Intent("call", "difficult"),
    "perilous": Intent("call", "perilous"),
    "both": Intent("call", "both"),
    "another": Intent("redraw"),
    "say": Intent("narrate"),
    "exit": Intent("quit"),
}


def resolve(context: Context, line: Interpretation) -> Meaning:
    try:
        if line.text.startswith("/") and not line.text.startswith("//"):
            return read_slash(context, line.text)
        if context.book.has_shape(line.text, "gasp"):
            return Meaning()
        return (
            read_reply(context, line.text)
            or read_sentences(context, line.text)
            or first_of(apply(context, line, reading) for reading in line)
            or read_talk(context, line.text)
        )
    except UserError as error:
        return problem("bad_name", cause=str(error))


def read_slash(context: Context, line: str) -> Meaning:
    typed, _, text = line[1:].strip().partition(" ")
    name, given = SHORT_FOR.get(fold(typed)) or Intent(fold(typed))
    if name not in usages():
        # Nobody is steered to the X-card, which cannot be undone.
        known = [each for each in (*usages(), *SHORT_FOR) if each != Request.X]
        closest = nearest(typed, known, slack=min(2, len(typed) // 2))
        advice = f"Did you mean /{closest}?" if closest else 'Say "help" for what you can do now.'
        return problem("unknown_command", typed=typed[:30], advice=advice)
    meaning = build(context, Intent(name, given or text.strip()))
    return meaning or problem("bad_arguments", usage=usage(name))


def apply(context: Context, line: Interpretation, reading: Reading) -> Meaning | None:
    if reading.call or reading.intent.name == MORTAL_CALL:
        return read_call(context, line, reading)
    if reading.intent.name == MIXED_LINE:
        return read_mixed(context, line.text)
    return build(context, reading.intent) if counts(context, reading) else None


def read_reply(context: Context, line: str) -> Meaning | None:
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
        return Meaning(note=Note("doubt.dropped"))
    return None


def read_phrase(context: Context, line: Interpretation) -> Meaning | None:
    return first_of(apply(context, line, each) for each in line.phrases if each.score == PHRASE)


def read_sentences(context: Context, line: str) -> Meaning | None:
    """Planning, several things at once: "We want to bind it. I'll anchor."."""
    said = sentences(line)
    if Verb.GOAL not in context.legal or not 1 < len(said) <= MOST_SENTENCES:
        return None
    meanings, understood = [], False
    for sentence in said:
        meaning = read_phrase(context, context.interpret(sentence))
        understood = understood or meaning is not None
        meanings.append(meaning or narration(context, sentence, kind_of(context.book, sentence)))
        context = context.after(meanings[-1].commands)
    return together(*meanings) if understood else None
