"""Words that are simply part of the story."""

from dataclasses import replace

from facilitator.core.terms import Phase, Verb
from facilitator.reading.intents import build, together
from facilitator.reading.meaning import Context, Meaning
from facilitator.reading.talk import Talk, slip_in
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent


def narration(context: Context, text: str, talk: Talk = Talk.STATEMENT) -> Meaning:
    in_play = context.state.phase is Phase.PLAY
    if Verb.NARRATE not in context.legal or talk is Talk.NOISE:
        return Meaning()
    if talk is Talk.QUESTION:
        return together(build(context, Intent("remark", text))) if in_play else Meaning()
    meaning = together(build(context, Intent(Verb.NARRATE, text)))
    as_eye = in_play and context.seat != context.state.scene.seeker
    slip = slip_in(context.book, text) if as_eye else None
    return replace(meaning, note=Note(f"reminder.{slip}")) if slip else meaning
