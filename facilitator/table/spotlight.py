"""Rare, brief words that share the talk round, and keep a table out of two traps."""

from collections import Counter
from collections.abc import Iterator

from facilitator.core.base import Name, chance
from facilitator.core.state import State
from facilitator.core.terms import Phase, Verb
from facilitator.safety.limits import crosses
from facilitator.text.catalogue import Note, entry, note
from facilitator.text.story import Story, prose
from facilitator.text.words import mentions
from facilitator.world.world import World

TALKED_OVER, LEFT_OUT = 4, 6  # Lines of the Eyes running; and of the scene, with none from one Eye.
RESTS = 2  # Scenes before the same Eye is drawn in again.


class Spotlight:
    def __init__(self, world: World) -> None:
        self._world = world
        self._said: set[object] = set()
        self._drawn_in: dict[Name, int] = {}

    def notes(self, state: State, verbs: list[Verb]) -> list[Note]:
        """After a person's line. Each thing is said once, and only one at a time."""
        for key, said in self._due(state, verbs):
            if key not in self._said:
                self._said.add(key)
                if said.key.startswith("spotlight.small"):
                    self._drawn_in[str(said.slots["name"])] = state.scene.number
                return [said]
        return []

    def _due(self, state: State, verbs: list[Verb]) -> Iterator[tuple[object, Note]]:
        scene = state.scene
        if Verb.BOTH in verbs and scene.call and not scene.call.stakes:
            yield Verb.BOTH, note("spotlight.both")
        if state.phase is not Phase.PLAY or not state.has_human_eye or verbs != [Verb.NARRATE]:
            return
        told = self._world.here(state).of_kind(Verb.NARRATE)
        speakers = [each.speaker for each in told if not each.generated]
        if speakers[TALKED_OVER - 1 :] and scene.seeker not in speakers[-TALKED_OVER:]:
            yield ("floor", scene.number), note("spotlight.floor", name=scene.seeker)
        if len(speakers) >= LEFT_OUT and (quiet := self._quiet_eye(state, Counter(speakers))):
            yield from ((("small", scene.number), each) for each in self._small(state, quiet))

    def _quiet_eye(self, state: State, lines: Counter[Name]) -> Name | None:
        eyes = (eye.name for eye in state.eyes if not (eye.ai or lines[eye.name]))
        rested = (n for n in eyes if state.scene.number - self._drawn_in.get(n, -RESTS) > RESTS)
        return next(rested, None)

    def _small(self, state: State, name: Name) -> Iterator[Note]:
        here = self._world.here(state)
        fitting = [e for e in here.entities if e.is_here and not crosses(e.label, state.limits)]
        dice = chance(state.seed, "spotlight", state.scene.number)
        if about := dice.choice(fitting) if fitting else None:
            asked = about.fill(dice.choice(entry("spotlight.questions")[about.sort]))
            yield note("spotlight.small", name=name, question=asked)


def fitting_act(story: Story, state: State) -> str:
    """The act on the Seeker's card that the called action seems to be, if any."""
    action = prose(story, state.scene.call.action) if state.scene.call else ""
    return next((act.text for act in state.card.acts if mentions(action, act.words)), "")
