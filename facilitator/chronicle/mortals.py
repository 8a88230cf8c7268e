"""The cast: every mortal whom a scene's people element brought in."""

from collections.abc import Iterable, Iterator

from facilitator.chronicle.shapes import CastEntry, Scene
from facilitator.text.story import Passage
from facilitator.text.words import as_sentence, capitalised, sentences
from facilitator.world.world import World


def cast_of(world: World, met: Iterable[tuple[Scene, Passage]]) -> list[CastEntry]:
    """A name is one mortal wherever it turns up; "the busker" is one only to the same Fetish."""

    def introduced(passage: Passage) -> Iterator[CastEntry]:
        said = sentences(passage.words)
        for found in world.mortals_in(passage.id):
            first = next(filter(found.is_named_in, said), passage.words)
            name = capitalised(found.label.removeprefix("one of "))
            role = found.row.role if found.row else None
            yield CastEntry(name=name, role=role, first_seen=as_sentence(first), scenes=[])

    cast: dict[tuple[str, str], CastEntry] = {}
    for scene, passage in met:
        for mortal in introduced(passage):
            known_to = scene.player if mortal.name.startswith("The ") else ""
            scenes = cast.setdefault((mortal.name, known_to), mortal).scenes
            if scene.number not in scenes[-1:]:
                scenes.append(scene.number)
    return list(cast.values())
