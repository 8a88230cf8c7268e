"""The story in a line: the answer to what the speaker was asked, or narration."""

import re
from dataclasses import replace

from facilitator.core.asks import waiting_for
from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import SHEET_LISTS, Phase, Trait, Verb
from facilitator.reading.builders.calls import is_just_after_a_scene
from facilitator.reading.builders.choices import is_only_places
from facilitator.reading.builders.moves import BRIEF, is_only_dice, picks_in
from facilitator.reading.builders.plans import LIST_BREAK, listed_term, terms_for
from facilitator.reading.intents import build, could_mean, first_of, narration, together
from facilitator.reading.meaning import Context, Meaning
from facilitator.reading.senses import is_from_a_pack
from facilitator.reading.talk import CLAUSE_LENGTH, is_question
from facilitator.text.catalogue import Note
from facilitator.text.phrases import Intent
from facilitator.text.words import keywords, sentences, words

REMINDERS: dict[Verb | None, str] = {Verb.PREPARE: "which_picks", Verb.FUNCTION: "which_function"}


def bare_answer(context: Context, text: str) -> Meaning | None:
    """Nothing but numbers, or names from the rule files, needs no guessing."""
    legal, rules, items = context.legal, context.state.rules, LIST_BREAK.split(text)
    if not context.state.ritual or text.endswith("?") or not words(text):
        return None
    if Verb.CHOOSE in legal and is_only_places(context, text):
        return build(context, Intent("choosing", text))
    if Verb.ROLL in legal and is_only_dice(context, text):
        return build(context, Intent("dice", text))
    if Verb.PREPARE in legal and all(listed_term(rules.picks, item) for item in items):
        return build(context, Intent("preparing", text))
    # "Bind" is a goal to whoever was asked for one, and a function to anyone else.
    function = listed_term(rules.functions, text) if Verb.FUNCTION in legal else None
    if function and (words(function) == words(text) or context.asked is Verb.FUNCTION):
        return build(context, Intent(Verb.FUNCTION, function))
    lists = sorted((k for k in SHEET_LISTS if k in legal), key=lambda k: k != context.asked)
    items = [next(context.book.slots(text, "lets"), text)] if len(items) == 1 else items
    text = ", ".join(items)
    fitting = (k for k in lists if all(listed_term(terms_for(rules, k), item) for item in items))
    return first_of(build(context, Intent(kind, text)) for kind in fitting if keywords(text))


def is_wanted(context: Context) -> bool:
    """Whether the table waits for this seat. Going on to the next stage is anybody's to say."""
    return context.asked not in (None, Verb.NEXT) and not context.state.paused


def without_hedges(context: Context, text: str) -> str:
    """ "Um, how about a scrapyard?" gives a scrapyard."""
    plain = min(context.book.slots(text, "hedged"), key=len, default=text)
    return f"{plain.rstrip('?!')}." if plain.endswith("?") else plain


def answer_intent(context: Context, text: str, *, deadly: bool = False) -> Intent | None:
    asked = context.asked
    if asked is Verb.DANGER and context.state.scene.given(Verb.DANGER):
        return Intent(Verb.ADD, without_hedges(context, text))
    if asked is Verb.STAKES:
        return stakes_intent(context, text, deadly=deadly)
    return (
        Intent(asked, without_hedges(context, text)) if asked and Trait.TOLD.fits(asked) else None
    )


def stakes_intent(context: Context, text: str, *, deadly: bool) -> Intent:
    deadly = deadly or any(context.book.has_shape(each, "lethal") for each in sentences(text))
    verb = Verb.LETHAL if deadly and Verb.LETHAL in context.legal else Verb.STAKES
    return Intent(verb, without_hedges(context, text))


def nothing_taken(context: Context) -> Meaning:
    """In planning everyone owes something, but only one has been asked aloud."""
    is_next = Verb.GOAL not in context.legal or waiting_for(context.state)[:1] == [context.seat]
    return Meaning(note=Note("reminder.nothing_taken") if is_wanted(context) and is_next else None)


def told_instead(context: Context, text: str) -> Meaning:
    """Story from somebody who was asked for something else."""
    told, asked, call = narration(context, text), context.asked, context.state.scene.call
    if asked is Verb.PREPARE and any(is_from_a_pack(p) for p, _ in picks_in(context.state, text)):
        return together(told, build(context, Intent("preparing", text)))
    if asked and asked in SHEET_LISTS and len(words(text)) <= CLAUSE_LENGTH:
        return together(told, context.asking("put_down", Intent(asked, text), kind=asked))
    # Nobody is offered their own death as the likely guess.
    if asked is Verb.ACCEPT and call and not is_lethal(call):
        return together(told, context.asking("accept", Intent(Verb.ACCEPT)))
    return replace(told, note=Note(f"reminder.{REMINDERS.get(asked, 'told')}"))


def read_story(context: Context, text: str, *, sure: bool = True, deadly: bool = False) -> Meaning:
    state, book = context.state, context.book
    if state.paused:
        return together(build(context, Intent(Verb.NARRATE, text)))  # So the core says why not.
    amendments = (each.intent for each in context.interpret(text).amendments)
    possible = (each for each in amendments if could_mean(context, each.name))
    if amended := first_of(build(context, each) for each in possible):
        return amended
    asks = all(is_question(book, each) for each in sentences(text))
    if asks and is_wanted(context) and not book.has_shape(text, "timid_answer"):
        key = "scene_is_over" if is_just_after_a_scene(state) else "yours_to_say"
        return Meaning(note=Note(f"reminder.{key}"))
    if intent := answer_intent(context, text, deadly=deadly):
        if intent.name == Verb.NAME and len(words(intent.text)) > BRIEF:
            if len(words(first := re.split(r"[,.!]", intent.text)[0])) <= BRIEF:
                return context.asking(Verb.NAME, intent._replace(text=first), what=first)
            return together(narration(context, text), Meaning(note=Note("reminder.told")))
        return together(build(context, intent)) if sure else context.asking("answer", intent)
    if is_wanted(context):
        return told_instead(context, text)
    acts_early = state.phase is Phase.FRAMING and context.is_seeker and words(text)[:1] == ["i"]
    if not (asks or acts_early) and Verb.ADD in context.legal and state.phase is not Phase.PLAY:
        return together(build(context, Intent(Verb.ADD, text))) if sure else Meaning()
    if not asks and Verb.NARRATE not in context.legal:
        return Meaning(note=Note("reminder.not_yet"))
    return narration(context, text)
