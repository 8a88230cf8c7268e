"""Who and what the story holds. It is read from the texts, and goes when they go."""

from functools import cached_property

from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.oracle import Person
from facilitator.text.phrases import phrasebook
from facilitator.text.story import Passage, Story, standing
from facilitator.world.chapter import FRAMING, Chapter
from facilitator.world.entities import Entity
from facilitator.world.lexicon import Lexicon, lexicon_of

REMEMBERED = 30  # Scenes in which a name is still known.


def seeker_of(scene: list[Passage]) -> str:
    return next((each.speaker for each in scene if each.kind == Verb.PLACE), "")


class World:
    def __init__(self, rulebook: Rulebook, story: Story) -> None:
        self.rulebook, self.story = rulebook, story
        self.book = phrasebook(rulebook.phrase_sources)
        self._sorted: list[list[Passage]] = []
        self._chapters: dict[int, Chapter] = {}
        self._revision, self._read_to = story.revision, 0
        self._uses: dict[str, list[int]] = {}
        self._corrections: list[Passage] = []
        self._speakers: dict[str, int] = {}  # Where each first spoke, as an index of the scenes.

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.rulebook)

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {row.key: row for file in self.rulebook.oracle for row in file.people}

    @property
    def _scenes(self) -> list[list[Passage]]:
        """Only what is new is sorted, so a line costs the same however long the game."""
        if self._revision != self.story.revision:
            self._drop_what_changed()
        latest, scenes = self.story.next_id - 1, self._sorted
        for passage in (
            self.story.between(self._read_to + 1, latest) if latest > self._read_to else ()
        ):
            if passage.kind == Verb.AMEND:
                self._corrections.append(passage)
                continue
            # A scene's closing words carry the next one's number, so only its frame starts it.
            if passage.kind in FRAMING and not (scenes and scenes[-1][0].scene == passage.scene):
                scenes.append([])
            if scenes:
                scenes[-1].append(passage)
                self._speakers.setdefault(passage.speaker, len(scenes) - 1)
                for source in passage.source.split():
                    self._uses.setdefault(source, []).append(passage.id)
        self._read_to = latest
        return scenes

    def _still_stands(self, scene: list[Passage]) -> bool:
        told = self.story.between(scene[0].id, scene[-1].id)
        return [each for each in told if each.kind != Verb.AMEND] == scene

    def _drop_what_changed(self) -> None:
        """Changes always reach back from the latest text, so the first whole scene ends them."""
        scenes = self._sorted
        while scenes and not self._still_stands(scenes[-1]):
            for source in (each for passage in scenes.pop() for each in passage.source.split()):
                self._uses[source].pop()
            self._chapters.pop(len(scenes), None)
        self._speakers = {name: at for name, at in self._speakers.items() if at < len(scenes)}
        self._revision, self._read_to = self.story.revision, scenes[-1][-1].id if scenes else 0
        if not all(standing(self.story, each.id) for each in self._corrections):
            self._chapters.clear()  # A correction reaches every scene before it.
        kept = (each for each in self._corrections if each.id < self._read_to)
        self._corrections = [each for each in kept if standing(self.story, each.id)]

    def _begin(self, scene: int, at: int) -> Chapter:
        def earlier(label: str) -> Entity | None:
            said, latest = label.split()[-1].lower(), range(max(at - REMEMBERED, 0), at)[::-1]
            texts = ((n, (*self._sorted[n], *self._corrections)) for n in latest)
            naming = (n for n, told in texts if any(said in p.words.lower() for p in told))
            entities = (each for n in naming for each in self._chapter(n).entities)
            return next((each for each in entities if each.answers_to(label)), None)

        players = (name for name, first in self._speakers.items() if name and first < at)
        return Chapter(scene, self.lexicon, self._people, earlier, players)

    def _chapter(self, at: int) -> Chapter:
        """A scene is read when it is first wanted, since each text costs a pass of the model."""
        passages = self._sorted[at]
        if at not in self._chapters:
            self._chapters[at] = self._begin(passages[0].scene, at)
        chapter = self._chapters[at]
        unread = [*passages[len(chapter.passages) :], *self._corrections[chapter.amended :]]
        for passage in sorted(unread, key=lambda each: each.id):
            (chapter.amend if passage.kind == Verb.AMEND else chapter.add)(passage)
        return chapter

    @property
    def corrections(self) -> list[Passage]:
        return self._corrections if self._scenes else []

    @property
    def latest_seeker(self) -> str:
        """Whose scene was the last to be begun."""
        return seeker_of(self._scenes[-1]) if self._scenes else ""

    @property
    def chapters(self) -> list[Chapter]:
        return list(map(self._chapter, range(len(self._scenes))))

    def here(self, state: State) -> Chapter:
        scenes, number = self._scenes, state.scene.number
        is_begun = scenes and scenes[-1][0].scene == number
        return self._chapter(len(scenes) - 1) if is_begun else self._begin(number, len(scenes))

    def past(self, state: State, seeker: str | None = None) -> list[Chapter]:
        """A Fetish's latest scenes before this one, oldest first."""
        scenes, seeker = self._scenes, seeker or state.scene.seeker
        own = [
            at
            for at in range(max(len(scenes) - REMEMBERED, 0), len(scenes))
            if scenes[at][0].scene < state.scene.number and seeker_of(scenes[at]) == seeker
        ]
        return list(map(self._chapter, own[-state.rules.numbers.remembered :]))

    def story_of(self, state: State, seeker: str) -> list[Chapter]:
        """The same, with this scene if it is theirs."""
        here = self.here(state)
        return [*self.past(state, seeker), *[here] * (here.seeker == seeker)]

    def last_use(self, source: str) -> int:
        """The latest text that was drawn from this row, or 0."""
        return (self._uses.get(source) or [0])[-1] if self._scenes else 0

    def cast(self, state: State) -> list[Entity]:
        return self.here(state).cast
