"""Who a player says is dead or gone for good."""

import re
from collections.abc import Iterable, Iterator

from facilitator.text.phrases import ear, is_asked
from facilitator.text.words import STRAIGHT
from facilitator.world.entities import Entity
from facilitator.world.stage import Stage

CLAUSE = re.compile(r'[^.!?;:"]*')
PRONOUN = re.compile(r"(?i)\b(?:he|she)\b")
Spot = tuple[int, int, Entity | None]


def spots(stage: Stage, text: str) -> list[Spot]:
    """Where each living thing is spoken of. A pronoun is the last to be named, if any was."""
    found: list[Spot] = [
        (each.mark.start, each.mark.end, who)
        for each, who in stage.found_in(text)
        if who and who.is_alive and (each.noun or each.name)
    ]
    named = found[::-1]
    for each in PRONOUN.finditer(text):
        earlier = (who for start, _, who in named if start < each.start())
        found.append((*each.span(), next(earlier, None) or stage.pointed_at(each[0].lower())))
    return found


def departures(stage: Stage, text: str) -> Iterator[tuple[Entity, bool]]:
    """Each whom the text speaks of as gone, or as not gone after all."""
    plain, has_shape = text.translate(STRAIGHT), ear().has_shape
    for start, end, who in spots(stage, plain):
        before, after = re.split(r'[.!?;:"]', plain[:start])[-1], plain[end:].lstrip(", ")
        rest = CLAUSE.findall(after)[0]
        if not who or is_asked(after[: len(rest) + 1]) or has_shape(before, "supposes"):
            continue
        said, is_owner = rest.split(",")[0], rest.startswith("'s ")
        if has_shape(said, "is_back"):
            yield who, False
        elif has_shape(said, "is_gone") or (has_shape(before, "mourned") and not is_owner):
            yield who, True


def gone_from(story: Iterable[Stage]) -> set[str]:
    """Their labels, by the last that was told of each."""
    latest = {each.label: each.is_gone for stage in story for each in stage.entities}
    return {label for label, is_gone in latest.items() if is_gone}
