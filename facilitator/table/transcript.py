"""The story as screens show it. A turn reads alike as it is played and when it is drawn again."""

from collections.abc import Sequence

from facilitator.core import events as ev
from facilitator.core.game import fold
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Trait
from facilitator.store.game import SavedGame
from facilitator.table.messages import IN_TRANSCRIPT, Kind, Say
from facilitator.text.catalogue import Note, word
from facilitator.text.story import Passage, Story, prose
from facilitator.wording.reports import report


def kind_of_note(said: Note) -> Kind:
    section = said.key.partition(".")[0]
    return Kind(section) if section in IN_TRANSCRIPT else Kind.NOTE


def prose_of(
    before: State, events: Sequence[ev.Event], told: Sequence[Passage], story: Story, kind: Kind
) -> list[Say]:
    """A heading comes with the place, so that the last scene's closing words stay above it."""
    says = [
        Say(each.words, kind, each.speaker, passage=each.id)
        for each in told
        if not (Trait.LABEL.fits(each.kind) or (each.generated and each.kind in SHEET_LISTS))
    ]
    given = (event.contribution for event in events if isinstance(event, ev.Contributed))
    if not before.scene.contributions and any(prose(story, each.texts[0]) for each in given):
        return [Say(word("heading.scene", scene=before.scene.number), Kind.HEADING), *says]
    return says


def transcript(game: SavedGame, count: int) -> list[Say]:
    state, turns = game.latest_turns(count)
    state, says = state.but(limits=game.state.limits), []
    for events, told in turns:
        says += prose_of(state, events, told, game.texts, Kind.STORY)
        for said in report(state, events, game.texts):
            if (kind := kind_of_note(said)) in IN_TRANSCRIPT:
                says.append(Say(word(said.key, **said.slots), kind))
        state = fold(state, events)
    return says[-count:]
