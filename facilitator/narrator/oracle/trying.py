"""Things for the Seeker to try, the gentlest first. What the Fetish does is theirs to choose."""

from facilitator.core.base import Name, chance
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.listening import HARD, RISKY
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.text.catalogue import word
from facilitator.text.phrases import Intent
from facilitator.world.notes import Notes

DARING = (("gentle", HARD), ("bold", RISKY), ("reckless", RISKY))
LINGERING = 0.82  # The chance that the gentlest idea leaves the danger alone.


def look_about(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    at_hand = [
        each
        for each in view.chapter.entities
        if each.is_here and each.sort != "place" and view.deck.allows(each.label)
        if each.is_own or each.sort == "mortal"
    ]
    if number >= len(at_hand):
        return view.line(
            seat, Verb.NARRATE, drawn(view.deck.draw(lambda f: f.openings, needed=True))
        )
    each = chance(*view.deck.key).sample(at_hand, len(at_hand))[number]
    return view.line(seat, Verb.NARRATE, view.deck.frame(f"try_{each.sort}"), each)


def dare(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    danger, (use, risk) = view.danger, DARING[number]
    own = [
        Drawn(line, source)
        for line in (danger.tries[number : number + 1] if danger else ())
        if view.deck.is_fresh(source := f"{danger and danger.key}.tries{number}")
    ]
    found = next((each for each in own if view.deck.allows(each.text)), None)
    return view.line(
        seat, Verb.NARRATE, found or view.deck.frame(f"dare.{use}"), notes=Notes(risk=risk)
    )


def thing_to_try(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    state = view.state
    if view.is_over and not number and state.scene.cut_by:
        return Proposal(seat, (Intent(Verb.CUT),), label=word("suggest.cut"))
    if view.is_over and not view.has_struck:
        return look_about(view, seat, number)
    if view.has_struck:
        return view.line(seat, Verb.NARRATE, view.deck.frame("dare.after"), notes=Notes(risk=HARD))
    if view.actions < state.rules.numbers.breathing_actions:
        is_watched = state.has_human_eye and number == len(DARING) - 1
        return dare(view, seat, 0) if is_watched else look_about(view, seat, number)
    lingers = not number and chance(*view.deck.key, "lingers").random() < LINGERING
    return look_about(view, seat, 0) if lingers else dare(view, seat, number)
