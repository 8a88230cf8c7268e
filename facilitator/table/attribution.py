"""Who spoke, judged from what the rules expect and from the wording."""

from dataclasses import replace
from typing import NamedTuple

from facilitator.core.asks import asked_of, waiting_for
from facilitator.core.base import Name
from facilitator.core.terms import CALLS, Phase, Trait, Verb
from facilitator.reading.calls import calls_in
from facilitator.reading.meaning import Request
from facilitator.reading.policy import Bar, bar_for_sound
from facilitator.table.care import verdict_on
from facilitator.table.messages import Line
from facilitator.table.speakers import expected_speaker
from facilitator.table.table import Table
from facilitator.text.phrases import is_asked, phrasebook
from facilitator.text.words import sentences, words

LONGEST_CALL = 7  # Words.


class Intention(NamedTuple):
    """What a command does, however it is worded, and how surely it must have been heard."""

    does: str
    bar: Bar


class Guess:
    """How the table would take a line, without playing it."""

    def __init__(self, table: Table, line: Line) -> None:
        check = table.check
        checked = check.answer_in(line.text) if check else None
        # A yes weighs as much as the line that it would play, and a no as little as any enquiry.
        if check and checked is not None:
            line = check.line if checked else replace(line, text=f"/{Request.REPEAT}")
        meaning, concern, self.accepted = table.preview(replace(line, spoken=True))
        request, verbs, doubt = meaning.request, meaning.verbs, meaning.doubt
        self.speaker = line.speaker or table.awaited or expected_speaker(table.state)
        self.verbs = verbs
        self.actors = {command.by for command in meaning.commands}
        self.is_command = bool(
            request or concern or (doubt and doubt.begun) or not all(map(Trait.PROSE.fits, verbs))
        )
        self.is_care, self.is_call = meaning.is_care, not set(CALLS).isdisjoint(verbs)
        self.is_request = bool(request or concern or meaning.declines)
        self.raises_doubt = doubt is not None
        self.erases, self.undoes = request is Request.X, request is Request.UNDO
        self.quits, self.is_urgent = request is Request.QUIT, bool(concern and concern.sure)
        self.can_be_undone = request is Request.USE or not (
            self.is_care or verbs in ([], [Verb.PASS])
        )
        # Nothing said next could change a whole command, so it need not wait for a pause.
        tells = concern or any(each.prose for each in meaning.commands)
        open_ended = tells or doubt or meaning.argument
        picks = request is Request.USE and meaning.argument.isdigit()
        self.is_whole = self.is_command and self.accepted and (picks or not open_ended)
        # "Okay" or "no" often only opens a sentence, and as an answer it would end the scene.
        answers = not {Verb.ACCEPT, Verb.REFUSE}.isdisjoint(verbs)
        self.is_hasty = answers and table.world.book.is_only(line.text, "leads")
        if checked is not None:
            self.is_request, self.is_whole, self.is_hasty = True, True, False
        self.answers = self.accepted and not doubt and asked_of(table.state, self.speaker) in verbs
        # A command with no words of the player's own in it can be told by its sound.
        own_words = tells or (meaning.argument and not picks)
        unowned = [replace(each, by="") for each in meaning.commands]
        does = repr((checked, request, meaning.argument, unowned, doubt and doubt.begun))
        self.intention = (
            Intention(does, bar_for_sound(table.state, meaning))
            if self.is_command and not own_words
            else None
        )


def is_own_deed(text: str) -> bool:
    """Whether it is told as the Seeker tells things: "I climb", "it cuts my hand"."""
    book = phrasebook()
    if book.has_shape(text, "own_speech") and not calls_in(text):
        return True
    told = [each for each in sentences(text) if not book.has_shape(each, "opinion")]
    if not told:
        return False
    to_seeker = book.has_shape(text, "about_you")
    return book.has_shape(told[0], "own_deed") or (
        not to_seeker and any(book.has_shape(each, "about_me") for each in told)
    )


def is_of_the_stakes(text: str) -> bool:
    """Whether it is said to the actor, about what will befall them, and so is not their answer."""
    book, said = phrasebook(), sentences(text)
    acts = any(book.has_shape(s, "own_deed") and not book.has_shape(s, "objection") for s in said)
    is_theirs = acts or is_asked(text) or book.has_shape(text, "affirms")
    return any(book.has_shape(each, "tells_stakes") for each in said) and not is_theirs


def likeliest_first(table: Table, text: str, last: Name | None) -> list[Name]:
    state = table.state
    people = [seat.name for seat in sorted(state.people, key=lambda seat: seat.away)]
    seeker, awaited = state.scene.seeker, [table.floor.holder, *waiting_for(state)]
    questioned = [last] if last in people and table.questions.of(last).doubt else []
    if state.phase is Phase.PLAY:
        asks_the_world = text.endswith("?") and not phrasebook().has_shape(text, "about_you")
        eyes = [name for name in (last, *people) if name != seeker and name in people]
        by_wording = [seeker] if is_own_deed(text) or asks_the_world else eyes
        order = [*(questioned if len(text.split()) <= 3 else []), *by_wording, *people]
    elif state.phase is Phase.CHOICE and state.scene.call and is_of_the_stakes(text):
        order = [name for name in (state.scene.call.caller, *people) if name not in awaited]
    else:
        acts_early = state.phase is Phase.FRAMING and is_own_deed(text)
        order = [*questioned, *([seeker] if acts_early else []), *awaited, *people]
    return [name for name in dict.fromkeys(order) if name in people] or people


def attribute(table: Table, text: str, last: Name | None = None) -> list[Guess]:
    for name, held in table.carer.held.items():
        if verdict_on(held.harm, text):
            return [Guess(table, Line(text, name))]
    guesses = [Guess(table, Line(text, name)) for name in likeliest_first(table, text, last)]
    # "Perilous, I think" would ask for a call if the Seeker said it. Likelier, an Eye did.
    if not (text.endswith("?") or Verb.JUDGE in words(text)):
        guesses = [each for each in guesses if each.verbs != [Verb.JUDGE]] or guesses
    first = guesses[0]
    has_the_floor = first.speaker == table.floor.holder and first.verbs == [Verb.NARRATE]
    if has_the_floor and len(text.split()) > LONGEST_CALL:
        return [first]
    if first.is_request or (first.is_command and _was_asked(table, first)):
        return [first]
    fitting = [each for each in guesses if each.accepted and each.is_command]
    if not fitting:
        corrects = (each for each in guesses if each.accepted and Verb.REPLACE in each.verbs)
        return [next(corrects, first)]
    asked = [each for each in fitting if _was_asked(table, each)]
    # "I climb the wall, and it's perilous" is an action, though from an Eye it would be a call.
    if first.verbs == [Verb.NARRATE] and is_own_deed(text) and len(text.split()) > LONGEST_CALL:
        return [first]
    rulings = {_ruling(table, each): each for each in reversed(fitting)}
    return asked[:1] or sorted(rulings.values(), key=fitting.index)


def _is_personal(made: Guess) -> bool:
    return any(map(Trait.PERSONAL.fits, made.verbs))


def _was_asked(table: Table, made: Guess) -> bool:
    if table.questions.of(made.speaker).doubt:
        return True
    asked = asked_of(table.state, made.speaker)
    if asked is Verb.ROLL and Verb.MOVE in made.verbs:
        return True
    return asked is not None and (asked in made.verbs or not _is_personal(made))


def _ruling(table: Table, made: Guess) -> object:
    if _is_personal(made):
        return made.speaker
    # The Seeker's call aims at a mortal, and any Eye's at the Fetish.
    return made.is_call and made.speaker == table.state.scene.seeker
