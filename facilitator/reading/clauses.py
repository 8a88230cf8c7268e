"""A line as clauses, each of which is an exact phrase or a part that the model has labelled."""

import re
from collections.abc import Iterator

from facilitator.core.terms import CALLS, Verb
from facilitator.reading.calls import calls_in
from facilitator.reading.intents import build, counts
from facilitator.reading.meaning import Context
from facilitator.reading.parts import (
    LOOSE_ENDS,
    STORY,
    Part,
    is_in_speech,
    parts_of,
    sentence_spans,
)
from facilitator.reading.policy import moment_of
from facilitator.reading.talk import is_question
from facilitator.text.phrases import Intent

MOST_SENTENCES = 12
BREAK = re.compile(r"[,;:]\s+(?:(?:and|but)\s+)?|\s+[-–—]+\s+|\s+(?:and|but)\s+")
Span = tuple[int, int]


def phrase_in(context: Context, text: str) -> Iterator[Intent]:
    """Those that this seat could mean, and whose words fit."""
    found = (each.intent for each in context.interpret(text).phrases if counts(context, each))
    return (intent for intent in found if build(context.on_trial(), intent))


def phrase_at(context: Context, line: str, span: Span, *places: str) -> list[tuple[Span, Intent]]:
    """One that may stand in these places, beside other words."""
    text = line[slice(*span)].strip(LOOSE_ENDS)
    if context.book.is_only(text, "leads", "fillers") or any(is_in_speech(line, at) for at in span):
        return []
    found = ((intent, context.book.phrasing(intent.name)) for intent in phrase_in(context, text))
    return [(span, intent) for intent, may in found if any(getattr(may, at) for at in places)][:1]


def exact_clauses(context: Context, line: str) -> Iterator[tuple[Span, Intent]]:
    """A sentence, or a sentence's first or last clause."""
    spans = list(sentence_spans(line))
    for start, end in spans if len(spans) <= MOST_SENTENCES else (spans[0], spans[-1]):
        if spans[1:] and (whole := phrase_at(context, line, (start, end), "opens", "closes")):
            yield from whole
        elif breaks := list(BREAK.finditer(line, start, end)):
            yield from phrase_at(context, line, (start, breaks[0].start()), "opens")
            yield from phrase_at(context, line, (breaks[-1].end(), end), "closes")


def moment_for(context: Context, line: str) -> str:
    """Only Eyes in free play are expected to call, so others' calls are looked for as theirs."""
    moment, may_call = moment_of(context), {*CALLS, Verb.WITHDRAW} & context.legal
    if moment == "paused" and all(part.kind == STORY for part in parts_of(line, "seek")):
        return "seek"  # Somebody plays on, which is no request to resume.
    if moment in ("play", "choice") or not may_call or not calls_in(line):
        return moment
    if is_question(context.book, line) or any(p.kind == "ritual" for p in parts_of(line, moment)):
        return moment
    is_own_deed = context.is_seeker and context.book.has_shape(line, "own_deed")
    calls = any(part.kind == "call" for part in parts_of(line, "play"))
    return (
        "play" if calls and (not is_own_deed or context.book.has_shape(line, "opinion")) else moment
    )


def clauses_in(context: Context, line: str) -> Iterator[Intent | Part]:
    moment, at = moment_for(context, line), 0
    for (start, end), intent in exact_clauses(context, line):
        joint = next(
            (each for each in BREAK.finditer(line, at, start) if each.end() == start), None
        )
        yield from parts_of(line, moment, at, joint.start() if joint else start)
        yield intent
        at = joint.end() if (joint := BREAK.match(line, end)) else end
    yield from parts_of(line, moment, at)
