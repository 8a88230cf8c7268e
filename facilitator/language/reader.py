"""One line from one seat, read against what is legal now."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from facilitator.core.search.calls import target
from facilitator.core.search.scene import Action
from facilitator.core.terms import CALLS, Mode, Phase, Verb
from facilitator.errors import UserError
from facilitator.language.answers import narration, read_talk
from facilitator.language.calls import Spotted, spot_call
from facilitator.language.care import speaks_of_distress
from facilitator.language.intents import build, build_all, could_mean, together
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Doubt, Note, Reading, Request, problem
from facilitator.language.slash import read_slash
from facilitator.language.story import prose
from facilitator.language.talk import Talk, kind_of
from facilitator.language.text import capitalised, sentences, unquoted, words

# What may open a longer line, and what may close one. Care comes first wherever it stands.
OPENERS = (Verb.ACCEPT, Verb.REFUSE, Verb.RITUAL, Verb.WITHDRAW, Verb.ALLOW, Request.X, Verb.PAUSE)
CLOSERS = (Verb.RITUAL, Verb.JUDGE, Verb.ACCEPT, Verb.REFUSE, Verb.ROLL, Verb.NEXT, Request.X)
AMENDMENTS = ("change", Verb.ADD)
BREAK = re.compile(r"[.!?,;:]+\s+|\s+[-–—]+\s+|\s+(?=(?:and|as|but)\s)")
MAX_PHRASE_WORDS = 12


def read(context: Context, line: str) -> Reading:
    if speaks_of_distress(line):
        return Reading(request=Request.DISTRESS)
    try:
        if line.startswith("/") and not line.startswith("//"):
            return read_slash(context, line)
        if context.book.has_shape(line, "gasp"):
            return Reading()
        ways = (read_reply, read_sentences, read_phrase, read_call, read_halves, read_amendment)
        return next(filter(None, (way(context, line) for way in ways)), None) or read_talk(
            context, line
        )
    except UserError as error:
        return problem("bad_name", cause=str(error))


def read_reply(context: Context, line: str) -> Reading | None:
    """The answer to a question that the facilitator has just put to this seat."""
    if not (doubt := context.doubt) or doubt.seat != context.seat:
        return None
    if doubt.begun:
        whole = build(context, doubt.begun._replace(text=f"{doubt.begun.text} {line}"))
        if whole and (not whole.doubt or whole.doubt.begun != doubt.begun):
            return whole
    repeats = doubt.if_yes and words(line) == words(doubt.if_yes[-1].text) != []
    if doubt.if_yes and (repeats or context.book.has_shape(line, "yes")):
        return build_all(context, doubt.if_yes)
    if context.book.has_shape(line, "no") and context.asked is not Verb.ACCEPT:
        return Reading(note=Note("doubt.dropped"))
    return None


def phrases_in(context: Context, text: str) -> Iterator[Intent]:
    return context.book.matches(text, partial(could_mean, context))


def read_phrase(context: Context, text: str) -> Reading | None:
    intents = (each for each in phrases_in(context, text) if each.name not in AMENDMENTS)
    return next(filter(None, (build(context, intent) for intent in intents)), None)


def read_amendment(context: Context, text: str) -> Reading | None:
    """Tried last, since "actually" also leads into "actually, that's perilous"."""
    intents = (each for each in phrases_in(context, text) if each.name in AMENDMENTS)
    return next(filter(None, (build(context, intent) for intent in intents)), None)


def read_sentences(context: Context, line: str) -> Reading | None:
    """Planning, several things at once: "We want to bind it. I'll anchor."."""
    said = sentences(line)
    if Verb.GOAL not in context.legal or not 1 < len(said) <= MAX_PHRASE_WORDS:
        return None
    readings, understood = [], False
    for sentence in said:
        reading = read_phrase(context, sentence)
        understood = understood or reading is not None
        readings.append(reading or narration(context, sentence, kind_of(context.book, sentence)))
        context = context.after(readings[-1].commands)
    return together(*readings) if understood else None


def read_call(context: Context, line: str) -> Reading | None:
    state = context.state
    if state.mode is Mode.CIRCLE:
        return None
    aimed = target(state, context.seat)
    action = prose(context.story, aimed.text) if isinstance(aimed, Action) else ""
    if not (spotted := spot_call(context.book, line, action, [s.name for s in state.people])):
        return None
    call = Intent("call", spotted.kind)
    if spotted.kind not in context.legal:
        return build(context, call) if spotted.sure and spotted.alone else None
    as_seeker = context.seat == state.scene.seeker and not spotted.alone
    if as_seeker and any(context.book.has_shape(each, "own_action") for each in sentences(line)):
        return None  # "I climb the wall, and it's difficult" is an action, not a call on a mortal.
    if spotted.sure:
        return build_all(context, [call, *stakes_in(context, spotted)])
    if state.phase is not Phase.PLAY:
        return None
    doubt = Doubt(
        context.seat, Note("doubt.is_that_a_call", {"other": spotted.kind.title()}), (call,)
    )
    told = Reading() if spotted.alone else read_talk(context, line)
    # The Seeker's narration would become the latest action, and leave nothing to call.
    return told if as_seeker else replace(told, doubt=doubt)


def stakes_in(context: Context, spotted: Spotted) -> list[Intent]:
    """After a call come its stakes ("it'll cost you your coat") or only its reason."""
    rest = capitalised(re.sub(r"^(and|but|so)\s+", "", spotted.after, flags=re.I))
    if any(context.book.has_shape(each, "stakes") for each in sentences(rest)):
        deadly = spotted.kind is not Verb.DIFFICULT and context.seat != context.state.scene.seeker
        lethal = deadly and any(context.book.has_shape(each, "lethal") for each in sentences(rest))
        return [Intent(Verb.LETHAL if lethal else Verb.STAKES, rest)]
    return []


def read_halves(context: Context, line: str) -> Reading | None:
    """A command with narration before or after it: "I pay the cost, and the glass cuts deep"."""
    if not words(unquoted(line)) or kind_of(context.book, line) is Talk.NOISE:
        return None
    splits = [
        (line[: found.start() + 1].strip(), line[found.end() :]) for found in BREAK.finditer(line)
    ]
    for head, rest in splits[:2]:
        opener = next((i for i in phrases_in(context, head) if i.name in OPENERS), None)
        if opener and is_outside_speech(head) and (reading := opened_by(context, opener, rest)):
            return reading
    for rest, tail in splits[:-3:-1]:
        closer = next((i for i in phrases_in(context, tail) if i.name in CLOSERS), None)
        if (
            closer
            and is_outside_speech(rest)
            and not context.book.is_only(tail, "leads", "fillers")
        ):
            return closed_by(context, rest.rstrip(",;:-–— "), closer)
    return None


def is_outside_speech(before: str) -> bool:
    return sum(map(before.count, '"“”')) % 2 == 0


def opened_by(context: Context, opener: Intent, rest: str) -> Reading | None:
    rest = re.sub(r"^(and|but)\s+", "", rest, flags=re.I)
    second = next((i for i in phrases_in(context, rest) if i.name in (*OPENERS, *CLOSERS)), None)
    if opener.name in (Verb.ACCEPT, Verb.REFUSE):
        if second:  # "Yes, and it's a ritual" declares before it answers; "No, I accept" accepts.
            return build_all(context, [second, opener] if second.name == Verb.RITUAL else [second])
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
        recalled = read_call(context.after(withdrawn.commands), rest)
        return together(
            withdrawn,
            recalled
            if recalled and recalled.commands[:1] and recalled.commands[0].verb in CALLS
            else None,
        )
    return build(context, opener)


def closed_by(context: Context, rest: str, closer: Intent) -> Reading | None:
    talk = kind_of(context.book, rest)
    if closer.name in (Verb.ACCEPT, Verb.REFUSE):
        return build(context, closer._replace(text=rest if talk is Talk.STATEMENT else ""))
    if closer.name == Request.X:
        return build(context, closer)
    if not could_mean(
        context.after((told := narration(context, rest, talk)).commands), closer.name
    ):
        return None
    return together(told, build(context.after(told.commands), closer))
