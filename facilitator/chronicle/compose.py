"""A saved game as a chronicle: in the order of play, or following one Fetish."""

from facilitator.chronicle.mortals import cast_of
from facilitator.chronicle.scribe import Scribe
from facilitator.chronicle.shapes import Chronicle, Fetish, Vessel
from facilitator.core.state import Seat, State
from facilitator.core.terms import Mode, Phase, Stage, Status
from facilitator.errors import UserError
from facilitator.safety.limits import crosses
from facilitator.store.game import SavedGame
from facilitator.text.catalogue import word
from facilitator.text.story import Story, prose
from facilitator.text.words import clean, listed, same
from facilitator.wording.sheets import paid, scars_text
from facilitator.world.world import World


def find_fetish(state: State, typed: str) -> Seat:
    """By its player or by its card, with or without "The"."""
    if state.mode is Mode.CIRCLE:
        raise UserError("This game is a circle's rituals, so it has no Fetish to follow.")
    by_player = [seat for seat in state.people if same(typed, seat.name)]
    by_card = [s for s in state.people if same(typed, s.card) or same(f"the {typed}", s.card)]
    if found := by_player or by_card:
        return found[0]
    known = listed(f"{seat.card} ({seat.name})" for seat in state.people)
    raise UserError(f"No Fetish or player is called {clean(typed)}. This game has {known}.")


def fetish_of(state: State, story: Story, seat: Seat, scribe: Scribe) -> Fetish:
    card = state.rules.card(seat.card)
    return Fetish(
        player=seat.name,
        name=card.name,
        about=card.about,
        acts=[act.text for act in card.acts],
        status=seat.status,
        fragments=seat.fragments,
        divine_name=prose(story, seat.divine_name) or None,
        marks=[mark.text for mark in seat.marks if not crosses(mark.text, state.limits)],
        paid=paid(story, seat),
        scenes=[scene.number for scene in scribe.scenes if scene.player == seat.name],
    )


def vessel_of(state: State, story: Story, seat: Seat) -> Vessel:
    carries = scars_text(state, story, seat)
    return Vessel(name=seat.name, power=seat.power, vision=seat.vision, carries=carries)


def chronicle_of(game: SavedGame, fetish: str | None = None) -> Chronicle:
    state, circle = game.state, game.state.mode is Mode.CIRCLE
    followed = None if fetish is None else find_fetish(state, fetish)
    scribe = Scribe(game)
    scenes = [scene for scene in scribe.scenes if not followed or scene.player == followed.name]
    seekers = [] if circle else [followed] if followed else state.people
    over = state.sheet.stage is Stage.DONE if circle else state.phase is Phase.OVER
    return Chronicle(
        game=state.mode,
        title=seekers[0].card if len(seekers) == 1 else word(f"chronicle.title_{state.mode}"),
        players=[seat.name for seat in state.people],
        ai_eyes=[seat.name for seat in state.seats if seat.ai],
        finished=followed.status is not Status.SEEKING if followed else over,
        fragments_needed=state.rules.numbers.fragments,
        fetishes=[fetish_of(state, game.texts, seat, scribe) for seat in seekers],
        scenes=scenes,
        mortals=cast_of(World(game.rulebook, game.texts), scenes),
        vessels=[vessel_of(state, game.texts, seat) for seat in state.people if circle],
        rituals=scribe.rituals,
    )
