"""A command with narration before or after it, in one line."""

import re
from collections.abc import Iterator
from itertools import chain

from facilitator.core.terms import Verb
from facilitator.reading.calls import read_call
from facilitator.reading.intents import (
    build,
    build_all,
    could_mean,
    counts,
    first_of,
    narration,
    together,
)
from facilitator.reading.meaning import Context, Meaning, Request
from facilitator.reading.talk import Talk, kind_of
from facilitator.text.phrases import Intent, Phrasing, is_asked
from facilitator.text.words import capitalised, unquoted, words

MOST_CLAUSES = 12
BREAK = re.compile(r"[.!?,;:]+\s+|\s+[-–—]+\s+|\s+(?=(?:and|as|but)\s)")


def commands_in(context: Context, text: str) -> Iterator[tuple[Intent, Phrasing]]:
    clause = context.interpret(text)
    cues = (each for each in clause.cues if each.intent.name != Verb.JUDGE or is_asked(text))
    found = (each.intent for each in chain(clause.phrases, cues) if counts(context, each))
    return ((intent, context.book.phrasing(intent.name)) for intent in found)


def command_in(context: Context, text: str, *among: str) -> Intent | None:
    return next((intent for intent, _ in commands_in(context, text) if intent.name in among), None)


def ritual_in(context: Context, text: str) -> Intent | None:
    """While their own action stands called, the Seeker has no other use for the word."""
    said = words(unquoted(text))
    if "ritual" not in said or not context.state.scene.call or Verb.RITUAL not in context.legal:
        return None
    affirmed = context.book.lists["negations"].isdisjoint(said[: said.index("ritual")][-3:])
    return Intent(Verb.RITUAL, text) if affirmed and not is_asked(text) else None


def read_mixed(context: Context, line: str) -> Meaning | None:
    """A command with narration before or after it: "I pay the cost, and the glass cuts deep"."""
    if not words(unquoted(line)) or kind_of(context.book, line) is Talk.NOISE:
        return None
    splits = [
        (line[: found.start() + 1].strip(), line[found.end() :]) for found in BREAK.finditer(line)
    ]
    for head, rest in splits[:2]:
        opener = next((intent for intent, may in commands_in(context, head) if may.opens), None)
        if opener and is_outside_speech(head) and (meaning := opened_by(context, opener, rest)):
            return meaning
    for rest, tail in splits[:-3:-1]:
        closer = next((intent for intent, may in commands_in(context, tail) if may.closes), None)
        is_filler = context.book.is_only(tail, "leads", "fillers")
        if closer and is_outside_speech(rest) and not is_filler:
            return closed_by(context, rest.rstrip(",;:-–— "), closer)
    return read_inner_ritual(context, line)


def read_inner_ritual(context: Context, line: str) -> Meaning | None:
    """A ritual named in the middle of a line, where no other command is looked for."""
    if "ritual" not in words(unquoted(line)):
        return None
    for clause in BREAK.split(line)[1:-1][:MOST_CLAUSES]:
        if declared := command_in(context, clause, Verb.RITUAL):
            return closed_by(context, line, declared)
    named = ritual_in(context, line)
    return build(context, named) if named else None


def is_outside_speech(before: str) -> bool:
    return sum(map(before.count, '"“”')) % 2 == 0


def opened_by(context: Context, opener: Intent, rest: str) -> Meaning | None:
    rest = re.sub(r"^(and|but)\s+", "", rest, flags=re.I)
    joined = (intent for intent, may in commands_in(context, rest) if may.opens or may.closes)
    second = next(joined, None) or ritual_in(context, rest)
    if opener.name in (Verb.ACCEPT, Verb.REFUSE):
        if second:  # "Yes, and it's a ritual" declares before it answers; "No, I accept" accepts.
            return build_all(context, [second, opener] if second.name == Verb.RITUAL else [second])
        *before, last = BREAK.split(rest)
        if before and (final := command_in(context, last, Verb.ACCEPT, Verb.REFUSE)):
            return closed_by(context, rest.removesuffix(last).rstrip(",;:-–— "), final)
        talk = kind_of(context.book, rest)
        if talk is Talk.QUESTION:
            return None
        return build(context, opener._replace(text=rest if talk is Talk.STATEMENT else ""))
    if opener.name == Verb.RITUAL and second:
        return build_all(context, [opener, second])
    if opener.name == Verb.RITUAL:
        return closed_by(context, capitalised(rest), opener)
    if opener.name == Verb.WITHDRAW:
        withdrawn = together(build(context, opener))
        after, clause = context.after(withdrawn.commands), context.interpret(rest)
        return together(withdrawn, first_of(read_call(after, clause, r) for r in clause.calls))
    return build(context, opener)


def closed_by(context: Context, rest: str, closer: Intent) -> Meaning | None:
    talk = kind_of(context.book, rest)
    if closer.name in (Verb.ACCEPT, Verb.REFUSE):
        answer = closer._replace(text=rest if talk is Talk.STATEMENT else "")
        return build_all(context, filter(None, (ritual_in(context, rest), answer)))
    if closer.name in (Request.X, Request.UNDO, Verb.LEAVE):
        return build(context, closer)
    told = narration(context, rest, talk)
    context = context.after(told.commands)
    return together(told, build(context, closer)) if could_mean(context, closer.name) else None
