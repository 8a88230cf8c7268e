"""What all builders share. A builder gives None when the words do not fit its intent."""

from collections.abc import Callable

from facilitator.core.commands import Command, Narrate, Tell
from facilitator.core.terms import Verb
from facilitator.reading.meaning import Context, Meaning, doing
from facilitator.text.words import capitalised

Builder = Callable[[Context, str], Meaning | None]


def plainly(verb: Verb, context: Context, _: str) -> Meaning:
    return doing(Command(verb, context.seat))


def tell(verb: Verb, context: Context, text: str) -> Meaning | None:
    return doing(Tell(verb, context.seat, context.write(capitalised(text)))) if text else None


def narrate(context: Context, text: str, *, is_action: bool = True) -> Meaning | None:
    if not text:
        return None
    return doing(Narrate(Verb.NARRATE, context.seat, context.write(text), is_action))


def fields(text: str) -> list[str]:
    return [part.strip() for part in text.split("|") if part.strip()]
