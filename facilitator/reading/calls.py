"""What a spotted call means, from this seat at this moment."""

import re
from dataclasses import replace

from facilitator.core.search.calls import target
from facilitator.core.search.scene import Action
from facilitator.core.terms import Mode, Phase, Verb
from facilitator.reading.answers import read_talk
from facilitator.reading.call_spotting import Spotted
from facilitator.reading.intents import build, build_all
from facilitator.reading.interpret import MORTAL_CALL, Interpretation, Reading
from facilitator.reading.meaning import Context, Doubt, Meaning, problem
from facilitator.reading.talk import is_question
from facilitator.text.catalogue import note
from facilitator.text.phrases import Intent
from facilitator.text.story import prose
from facilitator.text.words import capitalised, keywords, sentences


def read_call(context: Context, line: Interpretation, reading: Reading) -> Meaning | None:
    state, spotted, call = context.state, reading.call, reading.intent
    is_seeker = context.seat == state.scene.seeker
    if state.mode is Mode.CIRCLE:
        return None
    if not spotted:
        return problem(MORTAL_CALL) if state.phase is Phase.PLAY and not is_seeker else None
    if reading.if_about is not None:
        aimed = target(state, context.seat)
        action = prose(context.story, aimed.text) if isinstance(aimed, Action) else ""
        if reading.if_about.isdisjoint(keywords(action)):
            return None
    if is_seeker and is_question(context.book, line.unnamed):
        return None  # The Seeker is asking for a ruling, not making one.
    if spotted.kind not in context.legal:
        meant = spotted.alone or (spotted.opens and state.phase is Phase.PLAY)
        return build(context, call) if spotted.sure and meant else None
    as_seeker = is_seeker and not spotted.alone
    if as_seeker and any(context.book.has_shape(s, "own_action") for s in sentences(line.text)):
        return None  # "I climb the wall, and it's difficult" is an action, not a call on a mortal.
    if spotted.sure:
        return build_all(context, [call, *stakes_in(context, spotted)])
    if state.phase is not Phase.PLAY:
        return None
    asked = note("doubt.is_that_a_call", other=spotted.kind.title())
    told = Meaning() if spotted.alone else read_talk(context, line.text)
    # The Seeker's narration would become the latest action, and leave nothing to call.
    return told if as_seeker else replace(told, doubt=Doubt(context.seat, asked, (call,)))


def stakes_in(context: Context, spotted: Spotted) -> list[Intent]:
    """After a call come its stakes ("it'll cost you your coat") or only its reason."""
    rest = capitalised(re.sub(r"^(and|but|so)\s+", "", spotted.after, flags=re.I))
    if any(context.book.has_shape(each, "stakes") for each in sentences(rest)):
        deadly = spotted.kind is not Verb.DIFFICULT and context.seat != context.state.scene.seeker
        lethal = deadly and any(context.book.has_shape(each, "lethal") for each in sentences(rest))
        return [Intent(Verb.LETHAL if lethal else Verb.STAKES, rest)]
    return []
