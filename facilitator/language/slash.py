"""Slash commands: the exact way to say anything, for scripts and buttons."""

from functools import cache

from facilitator.language.intents import build
from facilitator.language.names import nearest
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Reading, problem
from facilitator.language.text import fold
from facilitator.rulebook.documents import shipped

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
    return dict(shipped("commands.toml"))


def usage(name: str) -> str:
    return f"/{name} {usages()[name]}".strip()


def read_slash(context: Context, line: str) -> Reading:
    typed, _, text = line[1:].strip().partition(" ")
    name, given = SHORT_FOR.get(fold(typed)) or Intent(fold(typed))
    if name not in usages():
        closest = nearest(typed, [*usages(), *SHORT_FOR])
        advice = f"Did you mean /{closest}?" if closest else 'Say "help" for what you can do now.'
        return problem("unknown_command", typed=typed[:30], advice=advice)
    reading = build(context, Intent(name, given or text.strip()))
    return reading or problem("bad_arguments", usage=usage(name))
