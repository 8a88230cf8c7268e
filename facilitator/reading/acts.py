"""Which of a card's ritual acts is meant, when it is named by a word or two."""

from facilitator.core.terms import Verb
from facilitator.reading.intents import (
    build,
)
from facilitator.reading.meaning import Context, Meaning
from facilitator.text.numbers import positions_in
from facilitator.text.phrases import Intent, is_asked
from facilitator.text.words import keywords, words


def act_named(context: Context, named: str, *, is_in_hand: bool) -> int | None:
    """Its number. "The first one" is an act only when the acts are being talked of."""
    acts, declared = context.state.card.acts, context.state.scene.declared_act
    if words(named) == ["other"] and declared is not None:
        return len(acts) - declared
    places = [n for n, act in enumerate(acts, 1) if keywords(named) & keywords(act.text)]
    places = places or positions_in(named, len(acts)) * is_in_hand
    return places[0] if len(places) == 1 else None


def read_act(context: Context, text: str) -> Meaning | None:
    """ "It's the teeth one", or "does this count as showing my teeth?"."""
    if Verb.RITUAL not in context.legal:
        return None
    is_in_hand = context.asked is Verb.ACCEPT or context.state.scene.declared_act is not None
    shared = [len(keywords(text) & keywords(act.text)) for act in context.state.card.acts]
    if is_in_hand and max(shared) > min(shared) and context.book.has_shape(text, "counts_as"):
        act = Intent(Verb.RITUAL, str(shared.index(max(shared)) + 1))
        return context.asking("yours_to_judge", act)
    if is_asked(text) or context.offered:
        return None
    said = context.book.slots(text, "that_act" if is_in_hand else "only_that_act")
    number = next(filter(None, (act_named(context, e, is_in_hand=is_in_hand) for e in said)), None)
    return build(context, Intent(Verb.RITUAL, str(number))) if number else None
