"""A game's first state, from what the table chose at set-up."""

from pydantic import Field

from facilitator.core.base import Frozen, Name, chance
from facilitator.core.game import evolve
from facilitator.core.ritual.sheet import Ritual
from facilitator.core.rules import Rules
from facilitator.core.search.seats import scene_for, seat_with_card, shuffled_cards
from facilitator.core.state import Limit, Seat, State
from facilitator.core.terms import Ending, Mode, Order, Rituals


class Setup(Frozen):
    mode: Mode = Mode.SEARCH
    seed: int
    players: tuple[Name, ...]
    ai_eyes: tuple[Name, ...] = ()
    cards: dict[Name, str] = Field(default_factory=dict)  # The rest are dealt by the seed.
    first: Name | None = None
    order: Order = Order.ALTERNATING
    rituals: Rituals = Rituals.STAGED
    ending: Ending = Ending.VEILED
    limits: tuple[Limit, ...] = ()


def first_state(setup: Setup, rules: Rules) -> State:
    state = State(
        rules=rules,
        mode=setup.mode,
        seed=setup.seed,
        order=setup.order,
        rituals=setup.rituals,
        ending=setup.ending,
        limits=setup.limits,
        seats=tuple(Seat(name=name) for name in setup.players),
    )
    if setup.mode is Mode.CIRCLE:
        return state.but(ritual=Ritual())
    deck = (c for c in shuffled_cards(rules, setup.seed) if c.name not in setup.cards.values())
    people = [
        seat_with_card(name, rules.card(setup.cards[name]) if name in setup.cards else next(deck))
        for name in setup.players
    ]
    state = state.but(seats=(*people, *(Seat(name=name, ai=True) for name in setup.ai_eyes)))
    first = setup.first or chance(setup.seed, "first").choice(setup.players)
    return evolve(state, scene_for(state, first))
