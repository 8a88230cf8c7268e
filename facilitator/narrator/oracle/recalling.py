"""What the story has settled already, found again however it is asked for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from facilitator.core.base import TextId
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.listening import OTHER, WHO, Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import leaning
from facilitator.text.phrases import ear
from facilitator.text.story_model import gist_of, settles
from facilitator.text.words import mentions, sentences
from facilitator.world.chapter import FRAMING, RECENT
from facilitator.world.entities import Entity, Fact
from facilitator.world.utterances import tells

MOST_COMPARED = 6  # Facts, and as many sentences. Each costs a pass of the model.
# How sure the model must be: of a fact, of a sentence, and once it is plainly asked again.
OF_A_FACT, OF_A_SENTENCE, ASKED_AGAIN = 0.6, 0.9, 0.15
TAG = re.compile(r", [\w' ]+\?$")  # As in "isn't it?"


class Told(NamedTuple):
    text: TextId
    sentence: str
    is_own: bool
    is_framing: bool


def is_single(trait: str) -> bool:
    """A subject has one name and one age, but may have many prices."""
    return trait in ear().lists["single"]


def is_quoted(heard: Heard, holder: Entity) -> bool:
    """ "Where did he say they were going?" is about something that a mortal said."""
    return holder.sort == "mortal" and mentions(heard.question, ("say", "said", "describe"))


def has_all_of(view: Viewpoint, heard: Heard, told: Told) -> bool:
    """Whether a sentence has each word of the question. "Fog" will do for "foggy"."""
    gist = view.world.lexicon.gist
    asked, there = gist(TAG.sub("", heard.question)) - {"out"}, gist(told.sentence)
    return bool(asked) and all(
        any(w.startswith(e) for e in there if e[2:]) or w in there for w in asked
    )


def facts_near(view: Viewpoint, heard: Heard, subject: Entity) -> Iterator[tuple[float, Fact]]:
    chapter = view.chapter
    held = [(each, fact) for each in (*chapter.entities, chapter.whole) for fact in each.facts]
    held.sort(key=lambda each: (each[0] is subject, each[1].text), reverse=True)
    is_named = subject.is_named_in(heard.text) or not heard.is_again
    is_known = heard.target is subject and subject.text != view.state.scene.latest and is_named
    gist, outright = view.world.lexicon.gist, ear().lists["told_outright"]
    narrow = {*outright, *ear().lists["yes_or_no"], "name"}
    for holder, fact in held[:MOST_COMPARED]:
        is_alike = fact.trait == heard.detail
        is_theirs = holder is subject or (heard.is_again and holder.is_named_in(heard.text))
        shared = (gist(fact.question) & gist(heard.question)) - gist(holder.label)
        if is_alike and is_theirs and is_single(fact.trait):
            yield 1, fact
        elif is_theirs or (
            (is_alike or heard.is_again) and not (is_alike and is_known and is_single(fact.trait))
        ):
            are_closed = {fact.trait, heard.detail} <= {*ear().lists["yes_or_no"], "either"}
            is_close = (is_alike and fact.trait != OTHER) or are_closed or shared
            is_about_it = is_theirs or subject.is_named_in(fact.asked) or is_quoted(heard, holder)
            may_hold_it = is_about_it and fact.trait not in narrow and heard.detail not in outright
            hint = ASKED_AGAIN * bool(
                (heard.is_again and is_close) or (heard.harks_back and may_hold_it)
            )
            yield hint + (1 - hint) * settles(fact.asked, heard.text), fact


def sentences_near(view: Viewpoint, heard: Heard, subject: Entity) -> Iterator[tuple[float, Told]]:
    """Of the frame and the latest narration, those that share the most with the question."""
    chapter, gist = view.chapter, view.world.lexicon.gist
    frame = (each for each in chapter.passages[:RECENT] if each.kind in FRAMING)
    told = [
        Told(passage.id, sentence, not passage.generated, passage.kind in FRAMING)
        for passage in dict.fromkeys([*frame, *chapter.passages[-RECENT:]])
        if passage.id != view.state.scene.latest and not chapter.notes[passage.id].trait
        if passage.kind in FRAMING
        or (
            passage.kind in (Verb.NARRATE, Verb.REPLACE)
            and (passage.source if passage.generated else tells(passage.words))
        )
        for sentence in sentences(passage.words)
    ]
    wanted = gist(f"{heard.text} {subject.label}")
    shared = {each: len(wanted & gist(each.sentence)) for each in told}
    near = sorted(told, key=lambda each: (shared[each] + each.is_own, each.text), reverse=True)
    for each in (each for each in near[:MOST_COMPARED] if each.is_own or shared[each] > 1):
        yield settles(each.sentence, heard.text), each


def names_another(view: Viewpoint, heard: Heard, told: Told) -> bool:
    """Whether a sentence has anybody in it but those whom the question names."""
    found = view.chapter.found_in(told.sentence)
    return any(m.is_mortal and not (who and who.is_called_in(heard.text)) for m, who in found)


def says_so(view: Viewpoint, heard: Heard, chance: float, told: Told) -> bool:
    """The model knows what a sentence is about better than whether it says enough.

    So a new question also needs all its words there, or to be for what prose gives outright.
    """
    if heard.detail == WHO and not names_another(view, heard, told):
        return False
    if heard.is_again and told.is_own:
        return chance >= ASKED_AGAIN
    if heard.is_again:
        is_of_their_own = heard.target and heard.target.is_own and told.is_framing
        return chance >= OF_A_SENTENCE and not is_of_their_own
    is_covered, lists = has_all_of(view, heard, told), ear().lists
    if told.is_own and heard.is_closed and leaning(heard.text) == "likely":
        return is_covered or chance >= OF_A_FACT  # "It's raining, right?"
    likeliest = next(iter(gist_of(heard.text).details(heard.does)))
    is_covered = is_covered and (heard.is_closed or heard.detail in (OTHER, "where"))
    return (
        told.is_own
        and chance >= OF_A_SENTENCE
        and (is_covered or likeliest in lists["told_outright"])
    )


def recollection(view: Viewpoint, heard: Heard, subject: Entity) -> Fact | Told | None:
    """A player's later word corrects an answer."""
    sure, fact = max(facts_near(view, heard, subject), default=(0, None))
    near = list(sentences_near(view, heard, subject))
    fitting = (
        (each.is_own, chance > OF_A_FACT and each.text, chance, each)
        for chance, each in near
        if says_so(view, heard, chance, each)
    )
    *_, chance, told = max(fitting, default=(False, 0, 0, None))
    if not fact or sure < (ASKED_AGAIN if heard.is_again else OF_A_FACT):
        outright = ear().lists["told_outright"]
        # To make something up now would be to contradict whatever the player remembers.
        is_sure_of_it = heard.harks_back and heard.detail in (OTHER, "where", *outright)
        own = (
            each
            for _, each in near
            if each.is_own and heard.target and heard.target.is_named_in(each.sentence)
        )
        return told or (next(own, None) if is_sure_of_it else None)
    is_corrected = told and told.is_own and told.text > fact.text and chance > OF_A_FACT
    is_better = told and told.is_own and chance > max(sure + ASKED_AGAIN, OF_A_FACT)
    return told if is_corrected or is_better else fact
