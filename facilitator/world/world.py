"""Who the story holds. It is read from the texts, so what is erased or undone has left it too."""

from functools import cached_property

from facilitator.core.base import TextId
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.rulebook.book import Rulebook
from facilitator.rulebook.oracle import Person
from facilitator.text.phrases import phrasebook
from facilitator.text.story import Story
from facilitator.world.mortals import Mortal, described_mortals, drawn_mortal


class World:
    def __init__(self, rulebook: Rulebook, story: Story) -> None:
        self.rulebook, self.story = rulebook, story
        self.book = phrasebook(rulebook.phrase_sources)

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {row.key: row for file in self.rulebook.oracle for row in file.people}

    def mortals_in(self, text: TextId) -> list[Mortal]:
        passage, people = self.story.passage(text), self._people
        keys = dict.fromkeys(source.partition(".")[0] for source in passage.source.split())
        drawn = [drawn_mortal(people[key]) for key in keys if key in people]
        if drawn and not passage.about:
            return drawn
        roles = {person.role for person in people.values()}
        return drawn + described_mortals(self.book, passage.about or passage.words, roles)

    def cast(self, state: State) -> list[Mortal]:
        """The mortals of the open scene."""
        given = state.scene.given(Verb.PEOPLE)
        return [each for text in (given.texts if given else ()) for each in self.mortals_in(text)]
