"""The cast: every mortal who was there in a scene."""

from collections.abc import Iterable

from facilitator.chronicle.shapes import CastEntry, Scene
from facilitator.text.words import as_sentence, capitalised, sentences
from facilitator.world.world import World


def cast_of(world: World, scenes: Iterable[Scene]) -> list[CastEntry]:
    """A name is one mortal wherever it turns up; "the busker" is one only to the same Fetish."""
    chapters = {chapter.scene: chapter for chapter in world.chapters}
    cast: dict[tuple[str, str], CastEntry] = {}
    for scene in (each for each in scenes if each.number in chapters):
        for mortal in chapters[scene.number].met:
            said = world.story.passage(mortal.text).words
            first = as_sentence(next(filter(mortal.is_named_in, sentences(said)), said))
            role = mortal.spelled if mortal.name and mortal.spelled else None
            entry = CastEntry(
                name=capitalised(mortal.title), role=role, first_seen=first, scenes=[]
            )
            known_to = "" if mortal.name else scene.player
            cast.setdefault((entry.name, known_to), entry).scenes.append(scene.number)
    return list(cast.values())
