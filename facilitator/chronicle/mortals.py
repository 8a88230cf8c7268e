"""The cast: every mortal whom a scene's people element brought in."""

from collections.abc import Iterable, Iterator

from facilitator.chronicle.shapes import Mortal, Scene
from facilitator.language.phrases import phrasebook
from facilitator.language.story import Passage
from facilitator.language.text import as_sentence, capitalised, sentences
from facilitator.narrator.cast import mortals_in
from facilitator.rulebook.book import Rulebook


def cast_of(rulebook: Rulebook, met: Iterable[tuple[Scene, Passage]]) -> list[Mortal]:
    """A name is one mortal wherever it turns up; "the busker" is one only to the same Fetish."""
    book = phrasebook(rulebook.phrase_sources)
    people = {row.key: row for file in rulebook.oracle for row in file.people}

    def introduced(passage: Passage) -> Iterator[Mortal]:
        said = sentences(passage.words)
        for found in mortals_in(book, passage, people):
            first = next(filter(found.is_named_in, said), passage.words)
            name = capitalised(found.label.removeprefix("one of "))
            role = found.row.role if found.row else None
            yield Mortal(name=name, role=role, first_seen=as_sentence(first), scenes=[])

    cast: dict[tuple[str, str], Mortal] = {}
    for scene, passage in met:
        for mortal in introduced(passage):
            known_to = scene.player if mortal.name.startswith("The ") else ""
            scenes = cast.setdefault((mortal.name, known_to), mortal).scenes
            if scene.number not in scenes[-1:]:
                scenes.append(scene.number)
    return list(cast.values())
