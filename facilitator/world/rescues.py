"""Whether a scene's danger has been put right without a call."""

from facilitator.core.terms import Verb
from facilitator.text.phrases import ear, is_asked
from facilitator.text.story import Passage
from facilitator.text.words import sentences, unquoted
from facilitator.world.chapter import RECENT, Chapter
from facilitator.world.utterances import pronoun_in


def is_of_the_endangered(chapter: Chapter, text: str) -> bool:
    """By name, or by a pronoun that fits when nobody else is named."""
    for danger in chapter.of_kind(Verb.DANGER)[:1]:
        notes = chapter.notes[danger.id]
        named = (each for each in chapter.cast if each.is_named_in(danger.words))
        if not notes.on_fetish and (who := chapter.labelled(notes.subject) or next(named, None)):
            meant = [each for each in chapter.cast if each.is_called_in(text)]
            sex = pronoun_in(text)
            return who in meant if meant else sex != "they" and who.pronoun in (sex, "they")
    return False


def claims_a_rescue(chapter: Chapter, passage: Passage) -> bool:
    """ "I have saved him", "Vera is safe now", "the danger has passed"."""
    has_shape = ear().has_shape
    return (passage.kind == Verb.NARRATE and not passage.generated) and any(
        has_shape(each, "all_clear")
        or (has_shape(each, "made_safe") and is_of_the_endangered(chapter, each))
        for each in sentences(unquoted(passage.words))
        if not (is_asked(each) or has_shape(each, "supposes"))
    )


def is_put_right(chapter: Chapter) -> bool:
    is_confirmed = any(each.eases for each in chapter.notes.values())
    return is_confirmed or any(
        claims_a_rescue(chapter, each) for each in chapter.passages[-RECENT:]
    )
