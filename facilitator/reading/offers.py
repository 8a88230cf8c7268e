"""What a seat could say now, in plain phrases or as slash commands."""

from dataclasses import dataclass
from functools import cache

from facilitator.core.terms import CALLS, VERBS, Phase, Verb
from facilitator.reading.intents import BUILDERS, REQUESTS, could_mean
from facilitator.reading.meaning import Context, Request
from facilitator.text.catalogue import entry


@cache
def usages() -> dict[str, str]:
    """Each command's name, and what follows it."""
    commands = (each for each in (*BUILDERS, *Request) if each in VERBS or each in REQUESTS)
    return dict.fromkeys(map(str, commands), "") | dict(entry("usage"))


def usage(name: str) -> str:
    return f"/{name} {usages()[name]}".strip()


ANY_TIME = (REQUESTS - {Request.SUGGEST, Request.SHEET, Request.ODDS}) | {"line", "veil", "pause"}


@dataclass(frozen=True)
class Phrase:
    """Something that a seat could say now. "..." stands for words of their own."""

    intent: str
    words: str

    @property
    def any_time(self) -> bool:
        return self.intent in ANY_TIME


def is_allowed(context: Context, intent: str) -> bool:
    verb = context.book.phrasing(intent).stands_for or intent
    if intent == Request.SUGGEST:
        return Verb.PASS in context.legal or context.state.phase is Phase.PLAY
    is_verb = verb not in (*REQUESTS, "picking", "change")
    return verb in context.legal if is_verb else intent in ANY_TIME or could_mean(context, intent)


def phrases_for(context: Context) -> list[Phrase]:
    calls = [Phrase(kind, kind.title()) for kind in CALLS if kind in context.legal]
    intents = (each for each in context.book.intents if is_allowed(context, each))
    return calls + [Phrase(each, say) for each in intents for say in context.book.sayings(each)]
