"""The oracle's places, elements and details."""

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.text.catalogue import word
from facilitator.world.mortals import Mortal, drawn_mortal

REUNION_CHANCE, PAIR_CHANCE = 0.55, 0.25


def reunion(view: Viewpoint, mood: str | None) -> tuple[Mortal, Drawn] | None:
    """Somebody from one of this Fetish's earlier scenes, if one has yet to come back."""
    deck, met = view.deck, view.state.seeker.met
    known = [mortal for text in met for mortal in view.world.mortals_in(text)]
    for mortal in deck.dice.sample(known, len(known)):
        if found := deck.follow_up(mortal.row, "returns"):
            return mortal, found
        strangers = not mortal.row and known.count(mortal) == 1 and deck.allows(mortal.label)
        if strangers and (found := drawn(deck.draw(lambda file: file.reunions, mood=mood))):
            return mortal, found
    return None


def people(view: Viewpoint, seat: Name) -> Proposal | None:
    deck, mood = view.deck, view.mood(seat)
    if not (row := deck.draw(lambda file: file.people, mood=mood, needed=True)):
        return None
    text = drawn_mortal(row).fill(row.text)
    if deck.dice.random() > REUNION_CHANCE or not (back := reunion(view, mood)):
        if deck.dice.random() > PAIR_CHANCE or not (other := deck.draw(lambda file: file.people)):
            return proposal(seat, Verb.PEOPLE, text, row.key)
        both = f"{text} {drawn_mortal(other).fill(other.text)}"
        return proposal(seat, Verb.PEOPLE, both, f"{row.key} {other.key}")
    mortal, (returns, source) = back
    about = "" if mortal.row else mortal.label
    return proposal(
        seat, Verb.PEOPLE, f"{text} {mortal.fill(returns)}", f"{row.key} {source}", about
    )


def element(view: Viewpoint, seat: Name, kind: Verb) -> Proposal | None:
    deck, mood = view.deck, view.mood(seat)
    if kind is Verb.PEOPLE:
        return people(view, seat)
    if kind is Verb.PLACE:
        place = deck.draw(lambda file: file.places, anywhere=True, needed=True)
        return view.line(seat, kind, drawn(place))
    if kind is Verb.BIZARRE:
        return view.line(seat, kind, drawn(deck.draw(lambda f: f.bizarre, mood=mood, needed=True)))
    if kind is Verb.DANGER:
        danger = deck.draw(lambda file: file.dangers, mood=mood, needed=True)
        return view.line(seat, kind, drawn(danger), deck.dice.choice(view.cast))
    return view.line(seat, kind, drawn(deck.draw(lambda f: f.details, mood=mood, needed=True)))


def bare(seat: Name, kind: Verb) -> Proposal:
    """For when the table's limits rule out every row: the game must still go on."""
    return proposal(seat, kind, word(f"bare.{kind}"))
