"""Whom and what the Seeker's words point at."""

import re

from facilitator.core.base import TextId
from facilitator.text.phrases import ear
from facilitator.text.words import fold, tokens, words
from facilitator.world.entities import Entity
from facilitator.world.mentions import Mention
from facilitator.world.stage import Stage

OWNING = ("his", "her", "its", "their")
PRONOUNS = (*OWNING, "he", "him", "hes", "she", "shes", "it", "they", "them", "theyre")
# After "her", as in "her hat" and not "ask her why".
OWNED = re.compile(r" (?!(?:a|an|the|to|if|that|about|for|over|up|down|wh\w+|how)\b)\w")
LONGEST_ADDRESS = 3


def meant_by(stage: Stage, mention: Mention, owner: Entity | None, line: TextId) -> Entity | None:
    """A part stands for its owner, and a noun that no table knows for a thing with no kind."""
    spelled, entity = fold(mention.spelled), stage.known_as(mention)
    owner = owner or stage.pointed_at(mention.determiner)
    if spelled in ear().lists["parts"] or (spelled == "coat" and owner and owner.sort == "animal"):
        return owner
    if mention.determiner == "my" and (not entity or entity.text == line):
        return None
    return entity or Entity(spelled, "thing", plural=spelled.endswith("s"), text=line)


def things_in(stage: Stage, text: str, line: TextId) -> list[Entity]:
    """In order, but owners after what they own."""
    found: dict[Entity, tuple[bool, int]] = {}
    owner = None
    for mention, _ in stage.found_in(text):
        if meant := meant_by(stage, mention, owner, line):
            found.setdefault(meant, (mention.owns, mention.start))
        owner = meant if mention.owns else None
    for word, start, end in tokens(text):
        named = (each for each in stage.entities if words(each.name)[-1:] == [word])
        if meant := stage.pointed_at(word) if word in PRONOUNS else next(named, None):
            found.setdefault(meant, (word in OWNING and bool(OWNED.match(text, end)), start))
    return sorted(found, key=found.__getitem__)


def called_to(stage: Stage, speech: str, line: TextId) -> Entity | None:
    """By a name or a form of address that stands between commas."""
    forms = (ear().lists["she"] | ear().lists["he"]).difference(PRONOUNS)
    for piece in re.split(r"[,.!?]", speech):
        if 0 < len(said := words(piece)) <= LONGEST_ADDRESS and not ear().has_shape(
            piece, "question"
        ):
            is_a_name = {*said}.isdisjoint(PRONOUNS) and said[0] not in ("i", "im")
            named = [e for e in things_in(stage, piece, line) if e in stage.cast and e.text != line]
            if found := named * is_a_name + stage.nearest_mortals() * (said[-1] in forms):
                return found[0]
    return None
