"""The answer to a question that the facilitator has just put to one seat."""

from facilitator.core.refusals import Refusal
from facilitator.core.terms import Verb
from facilitator.reading.clauses import phrase_in
from facilitator.reading.intents import REQUESTS, build, build_all
from facilitator.reading.meaning import Context, Meaning, Request, decide_all
from facilitator.reading.parts import ASIDE, parts_of
from facilitator.reading.policy import WEIGHTY, moment_of
from facilitator.reading.senses import sense_of
from facilitator.reading.talk import CLAUSE_LENGTH, is_noise
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent
from facilitator.text.words import words

COMPLETED_BY = {"preparing": "picks", "choosing": "choose", "line": "line", "veil": "line"}


def is_yes(context: Context, line: str, *, by_guess: bool) -> bool:
    is_brief = len(words(line)) <= CLAUSE_LENGTH and context.book.has_shape(line, "opens_with_yes")
    return context.book.has_shape(line, "yes") or bool(by_guess and is_brief and yes_or_no(line))


def yes_or_no(answer: str) -> bool | None:
    """In any wording, if the model is sure."""
    parts = (part for part in parts_of(answer, "choice") if part.chance >= WEIGHTY.act)
    labels = {part.label for part in parts} - {ASIDE}
    return Verb.ACCEPT in labels if labels in ({Verb.ACCEPT}, {Verb.REFUSE}) else None


def completed(context: Context, begun: Intent, line: str) -> Meaning | None:
    """A line that makes too many is the whole answer said afresh, and is read by itself."""
    parts = context.interpret(line).parts(moment_of(context))
    stops = (*REQUESTS, Verb.PAUSE)
    is_a_question = line.endswith("?") and any(part.kind == "rule" for part in parts)
    if is_a_question or any(each.name in stops for each in phrase_in(context, line)):
        return None
    alike = (part for part in parts if part.kind == COMPLETED_BY.get(begun.name))
    rest = ", ".join(intent.text for part in alike for intent in sense_of(context, part))
    if not rest and (len(words(line)) > CLAUSE_LENGTH or is_noise(context.book, line)):
        return None
    whole = build(context, begun._replace(text=f"{begun.text} {rest or line}"))
    grew = whole and (not whole.doubt or whole.doubt.begun != begun)
    is_legal = whole and not isinstance(decide_all(context.state, whole.commands), Refusal)
    return whole if grew and is_legal else None


def read_reply(context: Context, line: str) -> Meaning | None:
    if not (doubt := context.doubt) or doubt.seat != context.seat:
        return None
    if context.book.has_shape(line, "no"):
        return Meaning(note=Note("doubt.dropped"))
    if doubt.begun and (whole := completed(context, doubt.begun, line)):
        return whole
    repeats = doubt.if_yes and words(line) == words(doubt.if_yes[-1].text) != []
    repeats = repeats or (
        doubt.if_yes[:1]
        and doubt.if_yes[0].name == Verb.SWAP
        and context.book.has_shape(line, "setup_that_one")
    )
    erases = Intent(Request.X) in doubt.if_yes  # A guess never erases.
    if doubt.if_yes and (repeats or is_yes(context, line, by_guess=not erases)):
        return build_all(context, doubt.if_yes)
    return None
