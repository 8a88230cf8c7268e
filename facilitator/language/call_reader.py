"""What a spotted call means, from this seat at this moment."""

import re
from dataclasses import replace

from facilitator.core.search.calls import target
from facilitator.core.search.scene import Action
from facilitator.core.terms import Mode, Phase, Verb
from facilitator.language.answers import read_talk
from facilitator.language.calls import Spotted, spot_call
from facilitator.language.intents import (
    build,
    build_all,
)
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Doubt, Note, Reading, problem
from facilitator.language.story import prose
from facilitator.language.talk import is_question
from facilitator.language.text import capitalised, sentences

ON_A_MORTAL = re.compile(
    r"(?i:(?:that.?s|that is|call|calling) (?:difficult|perilous|both) (?:for|on)) [A-Z][a-z]"
)


def without_names(line: str, names: list[str]) -> str:
    """Takes out a name that opens or closes a clause: "Ana, that's perilous", "difficult, Ana"."""
    name = rf"(?:{'|'.join(map(re.escape, names))})"
    return re.sub(rf"^{name}\b(?!['’])|\b{name}(?=\s*(?:[,.!?]|$))", "", line, flags=re.I).strip()


def read_call(context: Context, line: str) -> Reading | None:
    state = context.state
    if state.mode is Mode.CIRCLE:
        return None
    aimed = target(state, context.seat)
    action = prose(context.story, aimed.text) if isinstance(aimed, Action) else ""
    unnamed = without_names(line, [seat.name for seat in state.people])
    if (
        state.phase is Phase.PLAY
        and context.seat != state.scene.seeker
        and ON_A_MORTAL.search(unnamed)
    ):
        return problem("mortal_call")
    if not (spotted := spot_call(context.book, unnamed, action)):
        return None
    call = Intent("call", spotted.kind)
    if context.seat == state.scene.seeker and is_question(context.book, unnamed):
        return None  # The Seeker is asking for a ruling, not making one.
    if spotted.kind not in context.legal:
        meant = spotted.alone or (spotted.opens and state.phase is Phase.PLAY)
        return build(context, call) if spotted.sure and meant else None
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
