"""The oracle's places, elements and details."""

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.language.wording import word
from facilitator.narrator.cast import Mortal, drawn_mortal
from facilitator.narrator.cues import Proposal, proposal
from facilitator.narrator.deck import Drawn, drawn
from facilitator.narrator.stage import Stage

REUNION_CHANCE, PAIR_CHANCE = 0.55, 0.25


def reunion(stage: Stage, mood: str | None) -> tuple[Mortal, Drawn] | None:
    """Somebody from one of this Fetish's earlier scenes, if one has yet to come back."""
    deck, met = stage.deck, stage.state.seeker.met
    known = [mortal for text in met for mortal in stage.mortals_of(text)]
    for mortal in deck.dice.sample(known, len(known)):
        if found := deck.follow_up(mortal.row, "returns"):
            return mortal, found
        strangers = not mortal.row and known.count(mortal) == 1 and deck.allows(mortal.label)
        if strangers and (found := drawn(deck.draw(lambda file: file.reunions, mood=mood))):
            return mortal, found
    return None


def people(stage: Stage, seat: Name) -> Proposal | None:
    deck, mood = stage.deck, stage.mood(seat)
    if not (row := deck.draw(lambda file: file.people, mood=mood, needed=True)):
        return None
    text = drawn_mortal(row).fill(row.text)
    if deck.dice.random() > REUNION_CHANCE or not (back := reunion(stage, mood)):
        if deck.dice.random() > PAIR_CHANCE or not (other := deck.draw(lambda file: file.people)):
            return proposal(seat, Verb.PEOPLE, text, row.key)
        both = f"{text} {drawn_mortal(other).fill(other.text)}"
        return proposal(seat, Verb.PEOPLE, both, f"{row.key} {other.key}")
    mortal, (returns, source) = back
    about = "" if mortal.row else mortal.label
    return proposal(
        seat, Verb.PEOPLE, f"{text} {mortal.fill(returns)}", f"{row.key} {source}", about
    )


def element(stage: Stage, seat: Name, kind: Verb) -> Proposal | None:
    deck, mood = stage.deck, stage.mood(seat)
    if kind is Verb.PEOPLE:
        return people(stage, seat)
    if kind is Verb.PLACE:
        return stage.line(
            seat, kind, drawn(deck.draw(lambda f: f.places, anywhere=True, needed=True))
        )
    if kind is Verb.BIZARRE:
        return stage.line(seat, kind, drawn(deck.draw(lambda f: f.bizarre, mood=mood, needed=True)))
    if kind is Verb.DANGER:
        danger = deck.draw(lambda file: file.dangers, mood=mood, needed=True)
        return stage.line(seat, kind, drawn(danger), deck.dice.choice(stage.cast))
    return stage.line(seat, kind, drawn(deck.draw(lambda f: f.details, mood=mood, needed=True)))


def bare(seat: Name, kind: Verb) -> Proposal:
    """For when the table's limits rule out every row: the game must still go on."""
    return proposal(seat, kind, word(f"bare.{kind}"))
