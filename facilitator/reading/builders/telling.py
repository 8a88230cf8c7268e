"""The intents that tell the story, as commands: the frame, narration and the ending."""

import re
from functools import partial
from math import sqrt

from facilitator.core.base import TextId
from facilitator.core.commands import Point, Replace, Tell, TellDanger
from facilitator.core.search.telling import own_words
from facilitator.core.terms import DANGER_PARTS, ELEMENTS, Phase, Verb
from facilitator.reading.builders.basics import Builder, fields, narrate, tell
from facilitator.reading.meaning import Context, Meaning, doing
from facilitator.reading.talk import is_full_sentence
from facilitator.text.story import joined
from facilitator.text.words import capitalised, keywords, mentions, words


def danger(context: Context, text: str) -> Meaning | None:
    parts = fields(text)
    if not parts or len(parts) > len(DANGER_PARTS):
        return None
    if len(parts) == 1 and is_full_sentence(context.book, parts[0]):
        return tell(Verb.DANGER, context, parts[0])
    begun = context.state.scene.given(Verb.DANGER)
    if len(parts) == 1 and begun and not begun.whole and begun.by == context.seat:
        return add(context, parts[0])
    return doing(TellDanger(Verb.DANGER, context.seat, tuple(map(context.write, parts))))


def add(context: Context, text: str) -> Meaning | None:
    """The next part of a danger may bring the last one with it: "she may drown because..."."""
    begun, parts = context.state.scene.given(Verb.DANGER), [text]
    if begun and not begun.whole and begun.by == context.seat:
        parts = [part.strip(" ,") for part in re.split(r"(?i)\bbecause\b", text, maxsplit=1)]
    added = [Tell(Verb.ADD, context.seat, context.write(part)) for part in parts if part]
    return doing(*added) if added else None


def changeable(context: Context) -> list[tuple[Verb, tuple[TextId, ...]]]:
    """The speaker's own words and the AI Eyes' fresh ones, the latest last."""
    scene = context.state.scene
    found = [
        (each.kind, each.texts)
        for each in scene.given_by(context.seat)
        if each.kind in context.legal
    ]
    if context.state.phase is Phase.CHOICE and (own := own_words(context.state, context.seat)):
        found.append((Verb.STAKES, own))
    return found + [(Verb.REPLACE, (text,)) for text in scene.fresh]


def change(context: Context, text: str) -> Meaning | None:
    """ "Actually, ..." changes what shares most words with it, or is named in it, or came last."""
    if context.state.phase is Phase.PLAY and words(text)[:1] in (["i"], ["im"], ["ill"]):
        return None  # "Actually, I climb the wall" is the Seeker's next action.
    if not text or not (candidates := changeable(context)):
        return None

    def closeness(candidate: tuple[Verb, tuple[TextId, ...]]) -> float:
        told, texts = keywords(joined(context.story, candidate[1])), candidate[1]
        kinds = (each.kind for each in context.state.scene.contributions if texts[0] in each.texts)
        return 2 * mentions(text, kinds) + len(keywords(text) & told) / sqrt(1 + len(told))

    kind, texts = max(candidates[::-1], key=closeness)
    if kind is Verb.REPLACE:
        return doing(Replace(kind, context.seat, context.write(capitalised(text)), texts[0]))
    return danger(context, text) if kind is Verb.DANGER else tell(kind, context, text)


def redraw(context: Context, text: str) -> Meaning | None:
    scene = context.state.scene
    named = [kind for kind in ELEMENTS if mentions(text, context.book.lists[kind])]
    if Verb.PEOPLE in named:
        named.append(Verb.DANGER)  # It fell on one of them.
    texts = [text for each in scene.contributions if each.kind in named for text in each.texts]
    if text and not named:
        return None
    latest = scene.fresh if scene.latest else scene.fresh[-1:]  # An answer goes as a whole.
    fresh = [each for each in texts if each in scene.fresh] if named else latest
    return doing(Point(Verb.REDRAW, context.seat, tuple(fresh)))


def divine_name(context: Context, text: str) -> Meaning | None:
    return tell(Verb.NAME, context, text.strip(' .!"“”'))


def transcend(context: Context, text: str) -> Meaning | None:
    if not (parts := fields(text)):
        return None
    if len(parts) == 1 and context.asked is Verb.TRANSCEND:
        return tell(Verb.TRANSCEND, context, parts[0])
    named = Tell(Verb.NAME, context.seat, context.write(parts[0]))
    if not (seen := " ".join(parts[1:])):
        return doing(named)
    return doing(named, Tell(Verb.TRANSCEND, context.seat, context.write(seen)))


BUILDERS: dict[str, Builder] = {
    Verb.DANGER: danger,
    Verb.NARRATE: narrate,
    "remark": partial(narrate, is_action=False),
    Verb.ADD: add,
    "change": change,
    Verb.REDRAW: redraw,
    Verb.NAME: divine_name,
    Verb.TRANSCEND: transcend,
}
