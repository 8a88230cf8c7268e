"""Words that are no command: the answer to what the speaker was asked, or narration."""

import re
from dataclasses import replace

from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.terms import SHEET_LISTS, Phase, Verb
from facilitator.language.intents import build, together
from facilitator.language.move_intents import BRIEF
from facilitator.language.phrases import Intent
from facilitator.language.plan_intents import opens_with_term
from facilitator.language.reading import Context, Doubt, Note, Reading, Request
from facilitator.language.talk import Talk, is_about_self, is_full_sentence, kind_of, slip_in
from facilitator.language.text import sentences, words

ANSWERED_IN_PROSE = (Verb.PLACE, Verb.PEOPLE, Verb.BIZARRE, Verb.DANGER, Verb.DETAIL, Verb.STAKES)
ENDING = (Verb.NAME, Verb.TRANSCEND)
LONGEST_NAME = 8


def narration(context: Context, text: str, talk: Talk = Talk.STATEMENT) -> Reading:
    if Verb.NARRATE not in context.legal or talk is Talk.NOISE:
        return Reading()
    if talk is Talk.QUESTION and context.state.phase is not Phase.PLAY:
        return Reading()
    reading = together(
        build(context, Intent("narrate" if talk is Talk.STATEMENT else "remark", text))
    )
    as_eye = context.state.phase is Phase.PLAY and context.seat != context.state.scene.seeker
    if as_eye and talk is Talk.STATEMENT and (slip := slip_in(context.book, text)):
        return replace(reading, note=Note(f"reminder.{slip}"))
    return reading


def answer_intent(context: Context, text: str) -> Intent | None:
    asked, begun = context.asked, context.state.scene.given(Verb.DANGER)
    if asked is Verb.DANGER and begun:
        return Intent(Verb.ADD, text)
    if asked is Verb.STAKES and Verb.LETHAL in context.legal:
        lethal = any(context.book.has_shape(each, "lethal") for each in sentences(text))
        return Intent(Verb.LETHAL if lethal else Verb.STAKES, text)
    if asked is Verb.NAME and len(words(text)) > LONGEST_NAME:
        first, *rest = sentences(text)
        return Intent(Verb.TRANSCEND, f"{first.strip('.!')} | {' '.join(rest)}") if rest else None
    return Intent(asked, text) if asked and asked in (*ANSWERED_IN_PROSE, *ENDING) else None


def sheet_answer(context: Context, kind: Verb, text: str) -> Reading:
    """Planning is talked over in character, so a full sentence may or may not be the answer."""
    entry = re.sub(r"^(i want )?to\s+", "", text, flags=re.I)
    plain_answer = entry != text or opens_with_term(context, kind, text) or text.count(",") > 1
    if plain_answer or not is_full_sentence(context.book, text):
        return together(build(context, Intent(kind, entry)))
    doubt = Doubt(context.seat, Note("doubt.put_down", {"kind": kind}), (Intent(kind, text),))
    return replace(narration(context, text), doubt=doubt)


def ritual_answer(context: Context, text: str) -> Reading | None:
    if Verb.PREPARE in context.legal and (picked := build(context, Intent("preparing", text))):
        described = len(words(text)) > BRIEF and not picked.problem
        return together(narration(context, text) if described else None, picked)
    for intent, verb in (("dice", Verb.ROLL), ("choosing", Verb.CHOOSE), ("take", Verb.FUNCTION)):
        brief = len(words(text)) <= BRIEF
        fits = verb in context.legal and (brief or verb is not Verb.FUNCTION)
        # "Bind" is a goal to whoever was asked for one, and a function to anyone else.
        if (
            fits
            and context.asked is not Verb.GOAL
            and (found := build(context, Intent(intent, text)))
        ):
            return found
    if Verb.FUNCTION in context.legal and len(words(text)) <= BRIEF:
        functions = {each.name for each in context.state.rules.functions} - {OWN_FUNCTION}
        if taken := next((word for word in words(text) if word in functions), None):
            return build(context, Intent(Verb.FUNCTION, taken))
    if context.asked is Verb.FUNCTION and (
        named := next(context.book.slots(text, "some_function"), None)
    ):
        return build(context, Intent(Verb.FUNCTION, named)) if len(words(named)) <= 2 else None
    if context.asked and context.asked in SHEET_LISTS:
        return sheet_answer(context, context.asked, text)
    return None


def read_talk(context: Context, text: str) -> Reading:
    if (
        context.asked is Verb.NEXT
        and context.state.sheet.rite
        and context.book.has_shape(text, "yes")
    ):
        return together(build(context, Intent(Verb.NEXT)))
    talk = kind_of(context.book, text)
    if talk is Talk.NOISE:
        return Reading()
    if context.state.paused:
        return together(build(context, Intent(Verb.NARRATE, text)))  # So the core says why not.
    intent = answer_intent(context, text)
    if talk is Talk.QUESTION:
        if intent and context.book.has_shape(text, "timid_answer"):
            offer = (intent._replace(text=intent.text.rstrip("?") + "."),)
            return Reading(doubt=Doubt(context.seat, Note("doubt.take_that"), offer))
        if context.asked and len(context.state.people) == 1:
            return Reading(request=Request.HELP)  # There is nobody else to be asking.
        return narration(context, text, talk)
    if intent and context.seat != context.state.scene.seeker and is_about_self(context.book, text):
        return Reading(doubt=Doubt(context.seat, Note("doubt.meant_as_answer"), (intent,)))
    if intent:
        return together(build(context, intent))
    if context.state.ritual and (reading := ritual_answer(context, text)):
        return reading
    if context.asked is Verb.ACCEPT:
        doubt = Doubt(context.seat, Note("doubt.is_that_yes"), (Intent(Verb.ACCEPT),))
        return replace(narration(context, text), doubt=doubt)
    if Verb.ADD in context.legal and context.state.phase is not Phase.PLAY:
        return together(build(context, Intent(Verb.ADD, text)))
    if Verb.NARRATE not in context.legal:
        return Reading(note=Note("reminder.not_yet"))
    reading = narration(context, text)
    if context.asked is Verb.PREPARE:
        return replace(reading, note=Note("reminder.which_picks"))
    if context.asked and len(context.state.people) == 1:
        return replace(reading, note=Note("reminder.still"))  # Alone, silence reads as a fault.
    return reading
