"""Who is at the table, and whose scene comes next."""

from facilitator.core.base import Name, Prose, chance
from facilitator.core.commands import Command, Introduce, Swap
from facilitator.core.events import CardSwapped, Joined, PresenceChanged, SceneBegan
from facilitator.core.law import Decision, Law, Laws
from facilitator.core.refusals import Refusal
from facilitator.core.rules import Card, Rules
from facilitator.core.state import Seat, State
from facilitator.core.terms import Mode, Order, Phase, Stage, Status, Verb


def shuffled_cards(rules: Rules, seed: int) -> list[Card]:
    return chance(seed, "cards").sample(rules.cards, len(rules.cards))


def seat_with_card(name: Name, card: Card) -> Seat:
    return Seat(name=name, card=card.name, power=card.power, vision=card.vision)


def seats_after(state: State, name: Name | None) -> list[Seat]:
    """Every seat, going round from the one after `name` and ending with it."""
    start = next((i + 1 for i, seat in enumerate(state.seats) if seat.name == name), 0)
    return [*state.seats[start:], *state.seats[:start]]


def scene_for(state: State, seeker: Name | None) -> SceneBegan:
    """The current scene, handed to this Seeker. The first ask moves on one person."""
    round_table = seats_after(state, state.scene.lead or seeker)
    asked = (seat.name for seat in round_table if not (seat.ai or seat.away or seat.name == seeker))
    return SceneBegan(
        number=state.scene.number,
        round=state.round,
        seeker=seeker,
        lead=next(asked, None),
        have_sought=state.have_sought,
    )


def next_seeker(state: State) -> SceneBegan:
    able = [seat.name for seat in seats_after(state, state.scene.seeker) if seat.can_seek]
    if not able:
        return scene_for(state, None)
    if state.order is Order.SEQUENTIAL:
        return scene_for(state, state.scene.seeker if state.seeker.can_seek else able[0])
    if waiting := [name for name in able if name not in state.have_sought]:
        return scene_for(state, waiting[0])
    return scene_for(state, able[0]).but(round=state.round + 1, have_sought=())


def next_scene(state: State) -> SceneBegan:
    have_sought = tuple(dict.fromkeys((*state.have_sought, state.seeker.name)))
    began = next_seeker(state.but(have_sought=have_sought))
    return began.but(number=began.number + 1) if began.seeker else began


def between_scenes(state: State, _: Name) -> Refusal | None:
    if state.mode is Mode.CIRCLE:
        at_rest = state.sheet.stage in (Stage.PLANNING, Stage.DONE)
        return None if at_rest else Refusal.WRONG_STAGE
    return None if state.phase is Phase.PLACE else Refusal.ONLY_BETWEEN_SCENES


def has_room(state: State) -> Refusal | None:
    if state.mode is Mode.CIRCLE:
        full = len(state.seats) + len(state.sheet.npcs) >= state.rules.numbers.circle_limit
        return Refusal.CIRCLE_FULL if full else None
    full = len(state.people) >= min(state.rules.numbers.max_people, len(state.rules.cards))
    return Refusal.TABLE_FULL if full else None


def name_is_taken(state: State, name: Prose) -> bool:
    npcs = state.ritual.npcs if state.ritual else ()
    return name in npcs or any(seat.name == name for seat in state.seats)


def may_join(state: State, by: Name) -> Refusal | None:
    return between_scenes(state, by) or has_room(state)


def join(state: State, command: Introduce) -> Decision:
    if isinstance(command.name, int) or name_is_taken(state, command.name):
        return Refusal.NAME_TAKEN
    if state.mode is Mode.CIRCLE:
        return [Joined(seat=Seat(name=command.name))]
    dealt = {seat.card for seat in state.seats}
    card = next(card for card in shuffled_cards(state.rules, state.seed) if card.name not in dealt)
    return [Joined(seat=seat_with_card(command.name, card).but(first_round=state.round))]


def may_leave(state: State, by: Name) -> Refusal | None:
    if refusal := between_scenes(state, by):
        return refusal
    staying = [seat for seat in state.present if seat.name != by]
    if state.mode is Mode.CIRCLE:
        return None if staying else Refusal.NEEDED_AT_TABLE
    playable = len(staying) > 1 and any(seat.can_seek for seat in staying)
    return None if playable else Refusal.NEEDED_AT_TABLE


def leave(state: State, command: Command) -> Decision:
    left = PresenceChanged(name=command.by, away=True)
    if command.by != state.scene.seeker:
        return [left]
    return [left, next_seeker(state.with_seat(command.by, away=True))]


def may_return(state: State, by: Name) -> Refusal | None:
    seat = state.seat(by)
    if not seat.away:
        return Refusal.NOT_SITTING_OUT
    if state.phase is Phase.OVER:
        # The others finished without them; their story can still be played.
        return None if seat.status is Status.SEEKING else Refusal.GAME_OVER
    return between_scenes(state, by)


def come_back(state: State, command: Command) -> Decision:
    back = PresenceChanged(name=command.by, away=False)
    if state.phase is not Phase.OVER:
        return [back]
    return [back, scene_for(state, command.by).but(number=state.scene.number + 1)]


def may_volunteer(state: State, by: Name) -> Refusal | None:
    at_start = state.phase is Phase.PLACE and state.scene.number == 1
    return None if at_start and by != state.scene.seeker else Refusal.NOT_NOW


def volunteer(state: State, command: Command) -> Decision:
    return [scene_for(state.with_scene(lead=None), command.by)]


def may_swap(state: State, by: Name) -> Refusal | None:
    is_under_way = by == state.scene.seeker and state.phase is not Phase.PLACE
    has_played = by in state.have_sought or state.round > state.seat(by).first_round
    return Refusal.CARD_IN_PLAY if is_under_way or has_played else None


def swap(state: State, command: Swap) -> Decision:
    """The deck is gone through in order, so that one swap after another shows every card."""
    deck = [card.name for card in shuffled_cards(state.rules, state.seed)]
    own, dealt = deck.index(state.seat(command.by).card), {seat.card for seat in state.seats}
    spare = [card for card in (*deck[own:], *deck[:own]) if card not in dealt]
    if card := next((card for card in spare if command.card in (None, card)), None):
        return [CardSwapped(name=command.by, card=card)]
    return Refusal.CARD_TAKEN


LAWS: Laws = {
    Verb.SWAP: Law(may_swap, swap),
    Verb.JOIN: Law(may_join, join),
    Verb.LEAVE: Law(may_leave, leave),
    Verb.RETURN: Law(may_return, come_back),
    Verb.VOLUNTEER: Law(may_volunteer, volunteer),
}
