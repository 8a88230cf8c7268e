"""A Fetish's earlier scenes, in brief."""

from dataclasses import dataclass

from facilitator.core.base import chance
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.text.story import Passage
from facilitator.text.words import keywords
from facilitator.world.chapter import Chapter
from facilitator.world.world import World

LATEST, OLDER = 2, 2  # Scenes recalled: the last ones, and the most fitting of the rest.


@dataclass(frozen=True)
class Episode:
    place: str
    mortals: str
    danger: str
    deed: str
    thread: str

    @property
    def words(self) -> set[str]:
        return keywords(f"{self.place} {self.mortals} {self.thread}")


def episode(chapter: Chapter) -> Episode:
    def words(found: list[Passage]) -> str:
        return " ".join(each.words for each in found)

    notes, told = chapter.notes, chapter.of_kind(Verb.NARRATE)
    threads = [notes[each.id].thread for each in told if notes[each.id].thread]
    mortals = [notes[each.id].brings or each.words for each in chapter.of_kind(Verb.PEOPLE)]
    mortals += filter(None, (notes[each.id].brings for each in told))
    stakes = chapter.of_kind(Verb.STAKES, Verb.LETHAL)[-1:]
    deeds = [
        each for each in told if each.speaker == chapter.seeker and each.scene == chapter.scene
    ]
    return Episode(
        place=words(chapter.of_kind(Verb.PLACE)),
        mortals="; ".join(mortals),
        danger=words(chapter.of_kind(Verb.DANGER)),
        deed=words([each for each in deeds if not stakes or each.id < stakes[0].id][-1:]),
        thread=threads[-1] if threads else f"At stake was: {words(stakes)}" * bool(stakes),
    )


def recalled(world: World, state: State, now: str) -> list[Episode]:
    """A fixed number of scenes, oldest first. `now` is the talk that may call an old one back."""
    episodes = list(map(episode, world.past(state)))
    older, said = episodes[:-LATEST], keywords(now)
    shuffled = chance(state.seed, "memory", state.scene.number).sample(older, len(older))
    fitting = sorted(shuffled, key=lambda each: -len(said & each.words))[:OLDER]
    return [each for each in older if each in fitting][:OLDER] + episodes[-LATEST:]
