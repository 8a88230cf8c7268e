"""What a Fetish's earlier scenes left behind.

It is read from the saved game each time, so whatever is erased or undone has left it too.
"""

from dataclasses import dataclass
from itertools import takewhile

from facilitator.core.base import TextId, chance
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.text.story import Passage, Story
from facilitator.text.words import keywords

THREAD = "thread: "  # Opens the `about` of a closing line that leaves something open.
LATEST, OLDER = 2, 2  # Scenes recalled: the last ones, and the most fitting of the rest.
BEFORE_PEOPLE, AFTER_PEOPLE = 20, 200  # How far a scene's texts are looked for.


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


def episode(story: Story, people: TextId) -> Episode:
    """The scene whose people these were. Its closing words come before the next place."""
    scene = story.passage(people).scene
    near = story.between(people - BEFORE_PEOPLE, people + AFTER_PEOPLE)
    since = (each for each in near if each.scene >= scene)
    told = list(takewhile(lambda each: each.scene == scene or each.kind != Verb.PLACE, since))

    def of(*kinds: Verb) -> list[Passage]:
        return [each for each in told if each.kind in kinds]

    def words(found: list[Passage]) -> str:
        return " ".join(each.words for each in found)

    notes = [each.about for each in of(Verb.NARRATE) if each.about]
    threads = [note.removeprefix(THREAD) for note in notes if note.startswith(THREAD)]
    mortals = [
        each.about if each.generated and each.about else each.words for each in of(Verb.PEOPLE)
    ]
    stakes = of(Verb.STAKES, Verb.LETHAL)[-1:]
    seeker = next((each.speaker for each in of(Verb.PLACE)), None)
    deeds = [each for each in of(Verb.NARRATE) if each.speaker == seeker and each.scene == scene]
    return Episode(
        place=words(of(Verb.PLACE)),
        mortals="; ".join([*mortals, *(note for note in notes if not note.startswith(THREAD))]),
        danger=words(of(Verb.DANGER)),
        deed=words([each for each in deeds if not stakes or each.id < stakes[0].id][-1:]),
        thread=threads[-1] if threads else f"At stake was: {words(stakes)}" * bool(stakes),
    )


def recalled(state: State, story: Story, now: str) -> list[Episode]:
    """A fixed number of scenes, oldest first. `now` is the talk that may call an old one back."""
    episodes = [episode(story, people) for people in state.seeker.met]
    older, said = episodes[:-LATEST], keywords(now)
    shuffled = chance(state.seed, "memory", state.scene.number).sample(older, len(older))
    fitting = sorted(shuffled, key=lambda each: -len(said & each.words))[:OLDER]
    return [each for each in older if each in fitting][:OLDER] + episodes[-LATEST:]
