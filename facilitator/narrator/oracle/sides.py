"""Who is threatened by a scene's danger, and who threatens. Either may be unknown."""

from typing import NamedTuple

from facilitator.core.terms import Verb
from facilitator.text.phrases import ear
from facilitator.text.words import mentions, position, tokens, words
from facilitator.world.chapter import Chapter
from facilitator.world.entities import Entity

PASSIVE_LEAD = 2  # Words, as in "is being robbed" and "gets badly beaten".


class Sides(NamedTuple):
    threatened: Entity | None = None
    threat: Entity | None = None


def meant_by(word: str, among: list[Entity]) -> Entity | None:
    """By a pronoun. Somebody of that sex comes before somebody whose sex is unknown."""
    sex = next((each for each in ("she", "he") if word in ear().lists[each]), None)
    singles = [each for each in among if not each.plural]
    fitting = (each for wanted in (sex, "they") for each in singles if each.pronoun == wanted)
    return next(fitting, None) if sex else None


def mortals_in(chapter: Chapter, text: str, besides: Entity | None = None) -> list[Entity]:
    """In order. Pronouns count only where nobody is named."""
    cast = [each for each in chapter.cast if each is not besides]
    found = ((mention, each) for mention, each in chapter.found_in(text) if each in cast)
    named = [each for mention, each in found if each and (mention.noun or mention.name)]
    named += [each for each in cast if each.is_called_in(text)]
    # A name in lower case may be missed by the model, and so come last.
    named.sort(key=lambda each: position(text, [each.name or each.spelled]) or 0)
    danger = " ".join(each.words for each in chapter.of_kind(Verb.DANGER))
    involved_first = sorted(cast, key=lambda each: not each.is_called_in(danger))
    pointed = (meant_by(word, involved_first) for word in words(text))
    return list(dict.fromkeys(named or filter(None, pointed)))


def came_with_it(chapter: Chapter, mortal: Entity) -> bool:
    return any(mortal.text == each.id for each in chapter.of_kind(Verb.DANGER))


def of_an_attack(chapter: Chapter, before: str, verb: str, after: str) -> Sides:
    lists, subject = ear().lists, next(iter(mortals_in(chapter, before)), None)
    other = next(iter(mortals_in(chapter, after, besides=subject)), None)
    is_helped = set(words(before)[-PASSIVE_LEAD:]) & set(lists["passive"])
    if "by" in words(after)[:2] or (is_helped and not verb.endswith("ing")):
        return Sides(subject, other if "by" in words(after) else None)
    # In "her dog bites him", the mortal before the verb is not the one who does it.
    doers = [each for each, _ in chapter.found_in(before) if each.noun or each.name]
    first = next((each for each in doers if not each.owns), None)
    if first and not first.is_mortal:
        return Sides(other or (subject if mortals_in(chapter, after) else None))
    is_at_the_fetish = set(words(after)[:3]) & set(lists["the_fetish"])
    if is_at_the_fetish or other:
        return Sides(None if is_at_the_fetish else other, subject)
    return Sides(None, subject if subject and came_with_it(chapter, subject) else None)


def as_told(chapter: Chapter, danger: str) -> Sides:
    for token in tokens(danger):
        if mentions(token.word, ear().lists["attacks"]):
            before, after = danger[: token.start], danger[token.start + len(token.word) :]
            if any(found := of_an_attack(chapter, before, token.word, after)):
                return found
    named = mortals_in(chapter, danger)
    if mentions(danger, ear().lists["weapons"]):
        is_an_intruder = len(named) == 1 and came_with_it(chapter, named[0])
        return Sides(None, named[0] if is_an_intruder else None)
    # Trouble with no attacker falls on whoever was here already, if only one is named.
    known = [each for each in named or chapter.cast[:1] if not came_with_it(chapter, each)]
    return Sides(known[0] if len(known) == 1 else None)


def sides_of(chapter: Chapter, danger: str) -> Sides:
    """An oracle's danger says whom it falls on; a player's has to be read."""
    if not (passages := chapter.of_kind(Verb.DANGER)):
        return Sides()
    notes = chapter.notes[passages[0].id]
    if not (subject := chapter.labelled(notes.subject)):
        return as_told(chapter, danger)
    brought = [m for m in chapter.cast if came_with_it(chapter, m) and m is not subject]
    is_hostile = mentions(danger, (*ear().lists["attacks"], *ear().lists["weapons"]))
    threat = brought[0] if is_hostile and len(brought) == 1 else None
    return Sides(None if notes.on_fetish or subject.is_missed else subject, threat)
