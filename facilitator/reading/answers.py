"""Words that are no command: the answer to what the speaker was asked, or narration."""

from dataclasses import replace

from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import Phase, Trait, Verb
from facilitator.reading.intents import build, narration, together
from facilitator.reading.meaning import Context, Doubt, Meaning, Request
from facilitator.reading.ritual_answers import ritual_answer
from facilitator.reading.talk import Talk, is_thinking_aloud, kind_of
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent
from facilitator.text.words import sentences, words
from facilitator.wording.prompts import lesson

LONGEST_NAME = 8


def answer_intent(context: Context, text: str) -> Intent | None:
    asked, begun = context.asked, context.state.scene.given(Verb.DANGER)
    if asked is Verb.DANGER and begun:
        return Intent(Verb.ADD, text)
    if asked is Verb.STAKES and Verb.LETHAL in context.legal:
        lethal = any(context.book.has_shape(each, "lethal") for each in sentences(text))
        return Intent(Verb.LETHAL if lethal else Verb.STAKES, text)
    if asked is Verb.NAME and len(words(text)) > LONGEST_NAME and sentences(text)[1:]:
        name, *rest = sentences(text)
        return Intent(Verb.TRANSCEND, f"{name.strip('.!')} | {' '.join(rest)}")
    return Intent(asked, text) if asked and Trait.TOLD.fits(asked) else None


def is_alone(context: Context) -> bool:
    """With nobody else to be talking to, silence reads as a fault."""
    return bool(context.asked) and len(context.state.people) == 1


def read_question(context: Context, text: str) -> Meaning:
    intent = answer_intent(context, text)
    if intent and context.book.has_shape(text, "timid_answer"):
        offer = (intent._replace(text=intent.text.rstrip("?") + "."),)
        return Meaning(doubt=Doubt(context.seat, Note("doubt.take_that"), offer))
    if context.state.phase is not Phase.PLAY and context.book.has_shape(text, "how_to"):
        return Meaning(request=Request.HELP)
    if is_alone(context):
        again = lesson(context.state, context.story, context.seat)
        return Meaning(note=Note("reminder.still", {"own_question": again}))
    return narration(context, text, Talk.QUESTION)


def read_answer(context: Context, text: str, intent: Intent) -> Meaning:
    as_fetish = context.seat == context.state.scene.seeker
    ending = context.state.phase is Phase.TRANSCENDENCE
    if not ending and is_thinking_aloud(context.book, text, as_fetish=as_fetish):
        return Meaning(doubt=Doubt(context.seat, Note("doubt.meant_as_answer"), (intent,)))
    return together(build(context, intent))


def read_undecided(context: Context, text: str) -> Meaning:
    """The actor said neither yes nor no. Nobody is offered their own death as the likely guess."""
    told, call = narration(context, text), context.state.scene.call
    if call and is_lethal(call):
        return replace(told, note=Note("reminder.still"))
    return replace(
        told, doubt=Doubt(context.seat, Note("doubt.is_that_yes"), (Intent(Verb.ACCEPT),))
    )


def read_talk(context: Context, text: str) -> Meaning:
    state, talk = context.state, kind_of(context.book, text)
    if context.asked is Verb.NEXT and state.sheet.rite and context.book.has_shape(text, "yes"):
        return together(build(context, Intent(Verb.NEXT)))
    if talk is Talk.NOISE:
        return Meaning()
    if state.paused:
        return together(build(context, Intent(Verb.NARRATE, text)))  # So the core says why not.
    if context.book.has_shape(text, "protest") or (
        state.phase is Phase.PLACE and context.book.has_shape(text, "late_ritual")
    ):
        return Meaning(note=Note("reminder.undo"))
    if talk is Talk.QUESTION:
        return read_question(context, text)
    if intent := answer_intent(context, text):
        return read_answer(context, text, intent)
    if state.ritual and (meaning := ritual_answer(context, text)):
        return meaning
    if context.asked is Verb.ACCEPT:
        return read_undecided(context, text)
    if Verb.ADD in context.legal and state.phase is not Phase.PLAY:
        return together(build(context, Intent(Verb.ADD, text)))
    if Verb.NARRATE not in context.legal:
        return Meaning(note=Note("reminder.not_yet"))
    told = narration(context, text)
    reminds = is_alone(context) or context.asked is Verb.CHOOSE
    return replace(told, note=Note("reminder.still")) if reminds else told
