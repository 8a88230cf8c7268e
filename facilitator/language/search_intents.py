"""The Search's intents as commands. A builder gives None when the words do not fit it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from facilitator.core.commands import (
    Command,
    DeclareRitual,
    Introduce,
    Narrate,
    Point,
    Replace,
    SetLimit,
    Tell,
    TellDanger,
)
from facilitator.core.search.calls import callable_actions, seekers_action
from facilitator.core.search.telling import own_words
from facilitator.core.terms import CALLS, DANGER_PARTS, ELEMENTS, Phase, Verb
from facilitator.language.care import limits_from
from facilitator.language.names import checked_name, find_name
from facilitator.language.numbers import positions_in
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Doubt, Note, Reading, Request, doing, problem
from facilitator.language.story import prose
from facilitator.language.talk import is_full_sentence
from facilitator.language.text import capitalised, keywords, mentions, stem, words

Builder = Callable[[Context, str], Reading | None]


def plainly(verb: Verb, context: Context, _: str) -> Reading:
    return doing(Command(verb, context.seat))


def tell(verb: Verb, context: Context, text: str) -> Reading | None:
    return doing(Tell(verb, context.seat, context.write(capitalised(text)))) if text else None


def narrate(context: Context, text: str, *, is_action: bool = True) -> Reading | None:
    if not text:
        return None
    return doing(Narrate(Verb.NARRATE, context.seat, context.write(text), is_action))


def fields(text: str) -> list[str]:
    return [part.strip() for part in text.split("|") if part.strip()]


def danger(context: Context, text: str) -> Reading | None:
    parts = fields(text)
    if not parts or len(parts) > len(DANGER_PARTS):
        return None
    if len(parts) == 1 and is_full_sentence(context.book, parts[0]):
        return tell(Verb.DANGER, context, parts[0])
    begun = context.state.scene.given(Verb.DANGER)
    if len(parts) == 1 and begun and not begun.whole and begun.by == context.seat:
        return add(context, parts[0])
    return doing(TellDanger(Verb.DANGER, context.seat, tuple(map(context.write, parts))))


def add(context: Context, text: str) -> Reading | None:
    """The next part of a danger may bring the last one with it: "she may drown because..."."""
    begun, parts = context.state.scene.given(Verb.DANGER), [text]
    if begun and not begun.whole and begun.by == context.seat:
        parts = [
            part.strip(" ,") for part in re.split(r"\bbecause\b", text, maxsplit=1, flags=re.I)
        ]
    added = [Tell(Verb.ADD, context.seat, context.write(part)) for part in parts if part]
    return doing(*added) if added else None


def change(context: Context, text: str) -> Reading | None:
    """ "Actually, ...": the speaker's own latest words, or else an AI Eye's."""
    scene = context.state.scene
    if context.state.phase is Phase.PLAY and words(text)[:1] in (["i"], ["im"], ["ill"]):
        return None  # "Actually, I climb the wall" is the Seeker's next action.
    if scene.fresh and text:
        new = context.write(capitalised(text))
        return doing(Replace(Verb.REPLACE, context.seat, new, scene.fresh[-1]))
    if not (own := own_words(context.state, context.seat)):
        return None
    kind = next((each.kind for each in scene.contributions if each.texts == own), Verb.STAKES)
    return danger(context, text) if kind is Verb.DANGER else tell(kind, context, text)


def redraw(context: Context, text: str) -> Reading | None:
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


def call(context: Context, text: str) -> Reading | None:
    said = set(words(text))
    kinds = [kind for kind in CALLS if kind in said or kind[0] in said]
    if not kinds:
        return None
    kind = kinds[0] if len(kinds) == 1 else Verb.BOTH
    standing, seat = context.state.scene.call, context.seat
    if (
        standing
        and kind is not standing.kind
        and {Verb.WITHDRAW, kind} & context.legal == {Verb.WITHDRAW}
    ):
        slots: dict[str, object] = {"other": kind.title()}
        change_it = (Intent(Verb.WITHDRAW), Intent("call", kind))
        return Reading(doubt=Doubt(seat, Note("doubt.which_call", slots), change_it))
    return doing(Command(kind, seat))


def aim(context: Context, text: str) -> Reading | None:
    """The action whose words are quoted, or else the one before the action now called."""
    standing = context.state.scene.call
    others = [
        action.text
        for action in callable_actions(context.state, context.seat)
        if not standing or action.text != standing.action
    ]
    if text:
        shared = {
            each: len(keywords(text) & keywords(prose(context.story, each))) for each in others
        }
        others = sorted((each for each in others if shared[each]), key=shared.__getitem__)
    return doing(Point(Verb.AIM, context.seat, tuple(others[-1:])))


def ritual(context: Context, text: str) -> Reading:
    """Whether it fits the card is the Seeker's to judge; the act only picks the rite to offer."""
    state = context.state
    if context.seat != state.scene.seeker:
        return doing(DeclareRitual(Verb.RITUAL, context.seat))
    chosen = state.scene.call.act if state.scene.call else state.scene.held_act
    if words(text) == ["other"] and chosen is not None:
        return doing(DeclareRitual(Verb.RITUAL, context.seat, 1 - chosen))
    if len(words(text)) <= 3 and (named := positions_in(text, len(state.card.acts))):
        return doing(DeclareRitual(Verb.RITUAL, context.seat, named[0] - 1))
    latest = seekers_action(state)
    action = state.scene.call.action if state.scene.call else latest.text if latest else None
    said = keywords(" ".join([text, *context.written.values()])) or keywords(
        prose(context.story, action)
    )
    fit = [len(said & (keywords(a.text) | set(map(stem, a.words)))) for a in state.card.acts]
    best = fit.index(max(fit)) if any(fit) else state.seeker.rites % len(fit)
    return doing(DeclareRitual(Verb.RITUAL, context.seat, best))


def answer(verb: Verb, context: Context, text: str) -> Reading:
    return tell(verb, context, text) or plainly(verb, context, text)


def divine_name(context: Context, text: str) -> Reading | None:
    return tell(Verb.NAME, context, text.strip(' .!"“”'))


def transcend(context: Context, text: str) -> Reading | None:
    if not (parts := fields(text)):
        return None
    if len(parts) == 1 and context.asked is Verb.TRANSCEND:
        return tell(Verb.TRANSCEND, context, parts[0])
    named = Tell(Verb.NAME, context.seat, context.write(parts[0]))
    seen = (
        [Tell(Verb.TRANSCEND, context.seat, context.write(" ".join(parts[1:])))]
        if parts[1:]
        else []
    )
    return doing(named, *seen)


def introduce(verb: Verb, context: Context, text: str) -> Reading | None:
    if not text:
        return None
    state, name = context.state, checked_name(capitalised(text))
    if verb is Verb.JOIN and (known := find_name(name, (s.name for s in state.seats if s.away))):
        return doing(Command(Verb.RETURN, known))
    taken = [*(seat.name for seat in state.seats), *(state.ritual.npcs if state.ritual else ())]
    return doing(Introduce(verb, context.seat, find_name(name, taken) or name))


def for_player(verb: Verb, context: Context, text: str) -> Reading | None:
    """Whoever has left the room cannot say so themselves."""
    name = (
        find_name(text.strip(" .!"), (s.name for s in context.state.people))
        if text
        else context.seat
    )
    return doing(Command(verb, name)) if name else None


def limit(kind: Literal["line", "veil"], context: Context, text: str) -> Reading | None:
    limits = limits_from(kind, text)
    return doing(*(SetLimit(Verb.LIMIT, context.seat, each) for each in limits)) if limits else None


def lethal(context: Context, text: str) -> Reading | None:
    """Said with no words, it makes lethal the stakes that already stand."""
    standing = context.state.scene.call
    if not text and standing and standing.stakes and context.state.phase is Phase.CHOICE:
        text = " ".join(prose(context.story, each) for each in standing.stakes.texts)
    return tell(Verb.LETHAL, context, text) or problem("lethal_needs_words")


def uneasy(context: Context, _: str) -> Reading:
    return Reading(doubt=Doubt(context.seat, Note("doubt.erase"), (Intent(Request.X),)))


TOLD = (Verb.PLACE, Verb.PEOPLE, Verb.BIZARRE, Verb.DETAIL, Verb.STAKES)
PLAIN = (Verb.PASS, Verb.WITHDRAW, Verb.JUDGE, Verb.ALLOW, Verb.CUT, Verb.PAUSE, Verb.RESUME)
BUILDERS: dict[str, Builder] = {
    **{verb: partial(tell, verb) for verb in TOLD},
    **{verb: partial(plainly, verb) for verb in PLAIN},
    **{verb: partial(answer, verb) for verb in (Verb.ACCEPT, Verb.REFUSE)},
    **{verb: partial(introduce, verb) for verb in (Verb.JOIN, Verb.NPC)},
    **{verb: partial(for_player, verb) for verb in (Verb.LEAVE, Verb.RETURN, Verb.VOLUNTEER)},
    Verb.NARRATE: narrate,
    "remark": partial(narrate, is_action=False),
    Verb.DANGER: danger,
    Verb.ADD: add,
    "change": change,
    "uneasy": uneasy,
    Verb.REDRAW: redraw,
    "call": call,
    Verb.AIM: aim,
    Verb.LETHAL: lethal,
    Verb.RITUAL: ritual,
    Verb.NAME: divine_name,
    Verb.TRANSCEND: transcend,
    "line": partial(limit, "line"),
    "veil": partial(limit, "veil"),
}
