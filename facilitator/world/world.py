"""Who and what the story holds. It is read from the texts, and goes when they go."""

from functools import cached_property

from facilitator.core.state import State
from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.oracle import Person
from facilitator.text.phrases import phrasebook
from facilitator.text.story import Story
from facilitator.world.chapter import FRAMING, Chapter
from facilitator.world.entities import Entity
from facilitator.world.lexicon import Lexicon, lexicon_of

REMEMBERED = 30  # Scenes in which a name is still known.


class World:
    def __init__(self, rulebook: Rulebook, story: Story) -> None:
        self.rulebook, self.story = rulebook, story
        self.book = phrasebook(rulebook.phrase_sources)
        self._chapters: list[Chapter] = []
        self._revision, self._read_to = story.revision, 0
        self._uses: dict[str, list[int]] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.rulebook)

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {row.key: row for file in self.rulebook.oracle for row in file.people}

    @property
    def chapters(self) -> list[Chapter]:
        """Only what is new is read, so a line costs the same however long the game."""
        if self._revision != self.story.revision:
            self._drop_what_changed()
        latest = self.story.next_id - 1
        for passage in (
            self.story.between(self._read_to + 1, latest) if latest > self._read_to else ()
        ):
            # A scene's closing words carry the next one's number, so only its frame starts it.
            is_new = not self._chapters or self._chapters[-1].scene != passage.scene
            if is_new and passage.kind in FRAMING:
                self._chapters.append(self._begin(passage.scene))
            if self._chapters:
                self._chapters[-1].add(passage)
                for source in passage.source.split():
                    self._uses.setdefault(source, []).append(passage.id)
        self._read_to = latest
        return self._chapters

    def _drop_what_changed(self) -> None:
        """Changes always reach back from the latest text, so the first whole chapter ends them."""
        while self._chapters:
            passages = self._chapters[-1].passages
            if self.story.between(passages[0].id, passages[-1].id) == passages:
                break
            for source in (
                each for p in self._chapters.pop().passages for each in p.source.split()
            ):
                self._uses[source].pop()
        self._revision = self.story.revision
        self._read_to = self._chapters[-1].passages[-1].id if self._chapters else 0

    def _begin(self, scene: int) -> Chapter:
        before = self._chapters[-REMEMBERED:]

        def earlier(label: str) -> Entity | None:
            entities = (each for chapter in reversed(before) for each in chapter.entities)
            return next((each for each in entities if each.answers_to(label)), None)

        return Chapter(scene, self.lexicon, self._people, earlier)

    def here(self, state: State) -> Chapter:
        latest = (each for each in self.chapters[-1:] if each.scene == state.scene.number)
        return next(latest, None) or self._begin(state.scene.number)

    def past(self, state: State, seeker: str | None = None) -> list[Chapter]:
        """A Fetish's latest scenes before this one, oldest first."""
        before = (each for each in self.chapters[-REMEMBERED:] if each.scene < state.scene.number)
        own = [each for each in before if each.seeker == (seeker or state.scene.seeker)]
        return own[-state.rules.numbers.remembered :]

    def story_of(self, state: State, seeker: str) -> list[Chapter]:
        """The same, with this scene if it is theirs."""
        here = self.here(state)
        return [*self.past(state, seeker), *[here] * (here.seeker == seeker)]

    def last_use(self, source: str) -> int:
        """The latest text that was drawn from this row, or 0."""
        return (self._uses.get(source) or [0])[-1]

    def cast(self, state: State) -> list[Entity]:
        return self.here(state).cast
