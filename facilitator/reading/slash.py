"""Slash commands: the exact way to say anything, for scripts and buttons."""

from functools import cache

from facilitator.core.terms import VERBS
from facilitator.reading.intents import BUILDERS, REQUESTS, build
from facilitator.reading.meaning import Context, Meaning, Request, problem
from facilitator.text.catalogue import entry
from facilitator.text.names import nearest
from facilitator.text.phrases import Intent
from facilitator.text.words import fold

SHORT_FOR = {
    "difficult": Intent("call", "difficult"),
    "perilous": Intent("call", "perilous"),
    "both": Intent("call", "both"),
    "another": Intent("redraw"),
    "say": Intent("narrate"),
    "exit": Intent("quit"),
}


@cache
def usages() -> dict[str, str]:
    """Each command's name, and what follows it."""
    requests = (each for each in Request if each is not Request.DISTRESS)
    commands = (each for each in (*BUILDERS, *requests) if each in VERBS or each in REQUESTS)
    return dict.fromkeys(map(str, commands), "") | dict(entry("usage"))


def usage(name: str) -> str:
    return f"/{name} {usages()[name]}".strip()


def read_slash(context: Context, line: str) -> Meaning:
    typed, _, text = line[1:].strip().partition(" ")
    name, given = SHORT_FOR.get(fold(typed)) or Intent(fold(typed))
    if name not in usages():
        closest = nearest(typed, [*usages(), *SHORT_FOR])
        advice = f"Did you mean /{closest}?" if closest else 'Say "help" for what you can do now.'
        return problem("unknown_command", typed=typed[:30], advice=advice)
    meaning = build(context, Intent(name, given or text.strip()))
    return meaning or problem("bad_arguments", usage=usage(name))
