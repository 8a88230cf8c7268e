"""One pass over a game's events, which sorts them into scenes and rituals."""

from facilitator.chronicle.rituals import add_choices, ritual_beats, sheet_of
from facilitator.chronicle.scenes import judged, scene_beats, scene_of
from facilitator.chronicle.shapes import Moment, Ritual, Scene, Told, Voice
from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.game import evolve
from facilitator.core.state import State
from facilitator.core.terms import Mode, Role
from facilitator.store.game import SavedGame
from facilitator.text.story import standing
from facilitator.text.words import as_sentence


class Scribe:
    def __init__(self, game: SavedGame) -> None:
        self.scenes: list[Scene] = []
        self.rituals: list[Ritual] = []
        self._story = game.texts
        self._in_scene: list[Moment] = []
        self._in_ritual: list[Moment] = []
        state, events = game.history()
        # A line or veil drawn late in the game also covers the rulebook's words before it.
        state = state.but(limits=game.state.limits)
        for event in events:
            self._note(event, state)
            state = evolve(state, event)
        if state.scene.call:
            self._in_scene.append(judged(state, state.scene.call, self._story, None))
        self._end_ritual(state)
        self._end_scene(state)

    def _note(self, event: ev.Event, state: State) -> None:
        match event:
            case ev.Narrated():
                self._tell(event, state)
            case ev.SceneBegan():
                if event.number != state.scene.number or event.seeker is None:
                    self._end_scene(state)
                self._in_scene = []
            case ev.SceneEvent():
                self._in_scene += scene_beats(event, state, self._story)
            case ev.RitualOpened() | ev.RiteClosed():
                self._end_ritual(state)
            case ev.Chose():
                add_choices(event, state, self._in_ritual)
            case ev.RitualEvent():
                self._in_ritual += ritual_beats(event, state, self._story)

    def _tell(self, event: ev.Narrated, state: State) -> None:
        if not (text := as_sentence(standing(self._story, event.text))):
            return
        closing = event.role is Role.CLOSING
        beats, seeker = self._in_ritual if state.ritual else self._in_scene, state.scene.seeker
        if closing and self.scenes:
            beats, seeker = self.scenes[-1].beats, self.scenes[-1].player
        voice = voice_of(state, event.by, seeker)
        beats.append(Told(by=event.by, voice=voice, text=text, closing=closing))

    def _end_ritual(self, state: State) -> None:
        if not state.ritual:
            return
        ritual, self._in_ritual = sheet_of(state, self._story, self._in_ritual), []
        if state.ritual.rite:
            self._in_scene.append(ritual)
        elif ritual.beats or state.ritual.entries or state.ritual.parts:
            self.rituals.append(ritual)

    def _end_scene(self, state: State) -> None:
        if state.scene.seeker is None or not (state.scene.contributions or self._in_scene):
            return
        self.scenes.append(scene_of(state, self._story, self._in_scene))


def voice_of(state: State, by: Name, seeker: Name | None) -> Voice:
    if state.mode is Mode.CIRCLE:
        return "vessel" if any(seat.name == by for seat in state.seats) else "world"
    return "fetish" if by == seeker else "world"
