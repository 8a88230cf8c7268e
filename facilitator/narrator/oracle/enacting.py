"""A plain way of doing one of the card's ritual acts, so that a shy Seeker can win a fragment."""

from dataclasses import replace

from facilitator.core.base import Name
from facilitator.core.rules import Act
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.listening import HARD
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.text.words import swapped
from facilitator.world.notes import Notes

OWN_WORDS = {"your": "my", "yourself": "myself", "yours": "mine"}


def way_of(view: Viewpoint, act: Act) -> Drawn | None:
    """Rows are filed under the act's own words, so a pack's card never gets another's."""

    def row(*, for_somebody: bool) -> Drawn | None:
        return drawn(
            view.deck.draw(
                lambda file: file.frames,
                lambda row: (
                    row.use == f"act: {act.text.lower()}" and ("{who}" in row.text) == for_somebody
                ),
            )
        )

    return (view.sides.threatened and row(for_somebody=True)) or row(for_somebody=False)


def ritual_idea(view: Viewpoint, seat: Name) -> Proposal | None:
    deck, state = view.deck, view.state
    acts = [act for act in state.rules.card(state.seeker.card).acts if deck.allows(act.text)]
    if not (acts := deck.dice.sample(acts, len(acts))):
        return None
    found = next(filter(None, (way_of(view, act) for act in acts)), None)
    plain = swapped(acts[0].text[:1].lower() + acts[0].text[1:].rstrip("."), OWN_WORDS)
    found = found or deck.frame("act", what=plain)
    idea = view.line(seat, Verb.NARRATE, found, view.sides.threatened, Notes(risk=HARD))
    # To declare it stays the Seeker's choice, and the idea can still be edited.
    hint = deck.frame("act.hint")
    return replace(idea, label=f"{idea.words} {hint.text}") if idea and hint else idea
