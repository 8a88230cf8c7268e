"""Who and what has mattered most in a Fetish's story."""

from collections import Counter

from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.rulebook.oracle import Sort
from facilitator.safety.limits import crosses
from facilitator.world.chapter import Chapter
from facilitator.world.departures import gone_from
from facilitator.world.entities import Entity
from facilitator.world.world import World

MOST_COUNTED = 4


def weight(chapter: Chapter, entity: Entity) -> int:
    """What a player made up counts most, and then how much was said of it."""
    told = [each for each in chapter.passages[-40:] if entity.is_named_in(each.words)]
    is_at_stake = any(entity.is_named_in(each.words) for each in chapter.of_kind(Verb.DANGER))
    return (
        3 * entity.is_own
        + bool(entity.name)
        + 2 * is_at_stake * entity.is_alive
        + 2 * any(each.speaker == chapter.seeker for each in told)
        + min(abs(entity.warmth) + sum(not each.generated for each in told), MOST_COUNTED)
    )


def dearest(world: World, state: State, *sorts: Sort) -> list[Entity]:
    """Of the Seeker's story, each as it was last seen. The gone can gain or lose nothing."""
    weights, latest = Counter[str](), dict[str, Entity]()
    story = world.story_of(state, state.seeker.name)
    gone = gone_from(story)
    for chapter in story:
        for each in (each for each in chapter.entities if each.sort in sorts):
            is_had = each.is_own and (each.is_here or each in chapter.focus)
            if (is_had or each in chapter.met) and not crosses(each.label, state.limits):
                its_own = weight(chapter, each) + 2 * each.is_small
                weights[each.label] = max(weights[each.label], its_own) + (each.label in latest)
                latest[each.label] = each
    return [latest[label] for label, _ in weights.most_common() if label not in gone]
