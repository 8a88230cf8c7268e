"""Words that are simply part of the story."""

from dataclasses import replace

from facilitator.core.terms import Phase, Verb
from facilitator.language.intents import build, together
from facilitator.language.phrases import Intent
from facilitator.language.reading import Context, Note, Reading
from facilitator.language.talk import Talk, slip_in


def narration(context: Context, text: str, talk: Talk = Talk.STATEMENT) -> Reading:
    in_play = context.state.phase is Phase.PLAY
    if Verb.NARRATE not in context.legal or talk is Talk.NOISE:
        return Reading()
    if talk is Talk.QUESTION:
        return together(build(context, Intent("remark", text))) if in_play else Reading()
    reading = together(build(context, Intent(Verb.NARRATE, text)))
    as_eye = in_play and context.seat != context.state.scene.seeker
    slip = slip_in(context.book, text) if as_eye else None
    return replace(reading, note=Note(f"reminder.{slip}")) if slip else reading
