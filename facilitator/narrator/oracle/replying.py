"""An Eye's ideas when the Seeker has asked or said something: three different answers."""

import re
from dataclasses import replace

from facilitator.narrator.oracle.answering import (
    MadeUp,
    Reply,
    new_answer,
    of_the_frame,
    remembered,
    subject_of,
    truth,
    voiced,
)
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.listening import WHETHER, Heard
from facilitator.narrator.oracle.reacting import WARMTH
from facilitator.narrator.oracle.sides import mortals_in
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import whether
from facilitator.text.phrases import ear
from facilitator.text.words import unquoted, words
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes

STANCES, VERDICTS = ("warm", "cool", "cold"), ("yes", "no", "")
ASKS_WHETHER = re.compile(r"(?i)\bask\w* (?:\w+ ){0,3}?((?:if|whether) [^.!?]*)")
OF_A_TRUTH = ("where", "who", "when")


def listener(view: Viewpoint, heard: Heard) -> Entity | None:
    """The first whom the Seeker names or points at: "I tell him to leave her alone"."""
    is_talk = heard.does in ear().lists["spoken"] or ear().has_shape(heard.text, "speaks")
    if not is_talk or (heard.target and heard.target.sort == "animal"):
        return None
    return next(iter(mortals_in(view.chapter, unquoted(heard.text))), heard.speaker)


def with_its_subject(view: Viewpoint, heard: Heard) -> Heard:
    """ "He" is the one known to be a man, before somebody whose sex was never given."""
    target, meant = heard.target, mortals_in(view.chapter, heard.text)
    is_a_guess = target in (None, *view.chapter.cast) and not (target in meant or heard.speaker)
    return replace(heard, target=meant[0]) if meant and is_a_guess else heard


def yes_or_no(view: Viewpoint, heard: Heard, subject: Entity, number: int) -> Reply:
    who, verdict = heard.speaker or subject, VERDICTS[number]
    if not verdict and heard.speaker:
        return Reply(view.deck.frame("idea.unsure"), who, Notes())
    found, value = whether(view, heard, verdict)
    notes = Notes(subject=subject.label, trait=heard.detail, question=heard.question, value=value)
    return Reply(found, who, notes)


def by_its_question_word(view: Viewpoint, heard: Heard, subject: Entity) -> Reply:
    """An Eye who wants an idea has no use for a question handed back."""
    deck, said = view.deck, words(heard.question)
    asks = next((each for each in said if each in ("why", *OF_A_TRUTH)), "")
    made = truth(view, subject, asks) if asks in OF_A_TRUTH else MadeUp(None)
    if asks == "why" and (reason := deck.frame("idea.why")):
        made = MadeUp(reason, reason.text.rstrip("."))
    notes = Notes(subject=subject.label, trait=heard.detail, question=heard.question)
    if made.drawn:
        reply = voiced(view, heard, subject, made, notes.but(value=made.value))
        return reply._replace(drawn=reply.drawn and with_source(reply.drawn, made.drawn))
    if heard.speaker:
        return Reply(deck.frame("idea.opens_up"), heard.speaker, Notes())
    return Reply(deck.frame("made_up"), subject, notes)


def with_source(found: Drawn, other: Drawn) -> Drawn:
    sources = dict.fromkeys([*found.source.split(), *other.source.split()])
    return found._replace(source=" ".join(sources))


def an_answer(view: Viewpoint, heard: Heard, number: int) -> Reply:
    subject = subject_of(view, heard)
    known = remembered(view, heard, subject)
    if known and known.drawn and not known.notes.is_open:
        # What is settled stays settled, so the three differ only in what they add.
        more = view.deck.frame("idea.known") if number else None
        return known._replace(drawn=known.drawn.then(more))
    if not number and (of_the_scene := of_the_frame(view, heard)):
        return of_the_scene
    if heard.detail == "want" and subject is view.sides.threat and not view.is_over:
        return Reply(view.deck.frame("idea.threat.wants"), subject, Notes())
    if heard.is_closed:
        return yes_or_no(view, heard, subject, number)
    reply = new_answer(view, heard, subject)
    return by_its_question_word(view, heard, subject) if reply.notes.is_open else reply


def a_retort(view: Viewpoint, heard: Heard, who: Entity, number: int) -> Reply:
    deck, (threatened, threat) = view.deck, view.sides
    if not view.is_over and who is threat:
        return Reply(deck.frame("idea.threat.told"), who, Notes())
    if not view.is_over and who is threatened and number:
        return Reply(deck.frame("idea.threatened.told"), who, Notes())
    does = heard.does if heard.does in ear().lists["spoken"] else "tell"
    stance = "cold" if WARMTH.get(does, 0) < 0 else STANCES[number]
    row = deck.draw(lambda file: file.replies, lambda r: (r.to, r.stance) == (does, stance))
    return Reply(drawn(row) or deck.frame("idea.either"), who, Notes())


def reply_idea(view: Viewpoint, heard: Heard, number: int) -> Reply | None:
    """None, if the Seeker neither asked nor spoke."""
    if any(each and each.is_missed for each in (heard.speaker, heard.target)):
        return None  # The tables tell only of the living.
    if heard.question:
        return an_answer(view, with_its_subject(view, heard), number)
    if not (who := listener(view, heard)):
        return None
    if asked := ASKS_WHETHER.search(heard.text):
        heard = replace(heard, detail=WHETHER, speaker=who, question=asked[1], is_reported=True)
        return yes_or_no(view, heard, who, number)
    return a_retort(view, heard, who, number)
