"""Things for the Seeker to try, the gentlest first. What the Fetish does is theirs to choose."""

from facilitator.core.base import Name, chance
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.enacting import ritual_idea
from facilitator.narrator.oracle.listening import HARD, RISKY
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.text.catalogue import word
from facilitator.text.phrases import Intent, ear
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes

DARING = (("gentle", HARD), ("bold", RISKY), ("reckless", RISKY))
GENTLE, BOLD, RECKLESS = range(len(DARING))
RITUAL = 1  # Which of the three ideas is a ritual act.
LINGERING = 0.82  # The chance that the gentlest idea leaves the danger alone.


def is_at_hand(view: Viewpoint, each: Entity) -> bool:
    """Small talk and idle handling are not for whatever the danger is made of."""
    if not each.is_here or each.sort == "place" or not view.deck.allows(each.label):
        return False
    is_in_it = not view.is_over and each.is_named_in(view.element_text(Verb.DANGER))
    if each.sort == "mortal":
        return each is not view.sides.threat and (each is view.sides.threatened or not is_in_it)
    return each.is_own and bool(each.kind and each.kind.nouns) and not is_in_it


def use_for(each: Entity) -> str:
    """Only what is large and solid can be knocked on or peered under."""
    if each.sort != "thing" or (each.kind and each.kind.name in ear().lists["solid"]):
        return f"try_{each.sort}"
    return "try_small" if each.is_small else "try_sight"


def look_about(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    at_hand = [each for each in view.chapter.entities if is_at_hand(view, each)]
    if number < len(at_hand):
        each = chance(*view.deck.key).sample(at_hand, len(at_hand))[number]
        return view.line(seat, Verb.NARRATE, view.deck.frame(use_for(each)), each)
    if not view.sides.threatened:
        return view.line(seat, Verb.NARRATE, view.deck.frame("try_unsure"))
    opening = view.deck.draw(lambda file: file.openings, needed=True)
    return view.line(seat, Verb.NARRATE, drawn(opening), view.sides.threatened)


def attend(view: Viewpoint, seat: Name) -> Proposal | None:
    """A first step towards the danger, which risks nothing yet."""
    threatened, threat = view.sides
    use = "try_threatened" if threatened else "try_threat" if threat else "try_unsure"
    return view.line(seat, Verb.NARRATE, view.deck.frame(use), threatened or threat)


def dare(view: Viewpoint, seat: Name, daring: int) -> Proposal | None:
    deck, danger, (use, risk) = view.deck, view.danger, DARING[daring]
    notes, (threatened, threat) = Notes(risk=risk), view.sides
    for line in danger.tries[daring : daring + 1] if danger else ():
        if deck.is_fresh(source := f"{danger and danger.key}.tries{daring}") and deck.allows(line):
            return view.line(seat, Verb.NARRATE, Drawn(line, source), notes=notes)
    if threat and (daring != RECKLESS or not threatened):
        return view.line(seat, Verb.NARRATE, deck.frame("dare.threat"), threat, notes)
    found = deck.frame(f"dare.{use if threatened else 'unsure'}")
    return view.line(seat, Verb.NARRATE, found, threatened, notes)


def thing_to_try(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    state = view.state
    if view.is_over and not number and state.scene.cut_by:
        return Proposal(seat, (Intent(Verb.CUT),), label=word("suggest.cut"))
    if number == RITUAL and (idea := ritual_idea(view, seat)):
        return idea
    if view.is_over and not view.has_struck:
        return look_about(view, seat, min(number, 1))
    if view.has_struck:
        return view.line(seat, Verb.NARRATE, view.deck.frame("dare.after"), notes=Notes(risk=HARD))
    if state.has_human_eye and not number:
        return attend(view, seat)
    if (late := view.actions - state.rules.numbers.breathing_actions) < 0:
        is_watched = state.has_human_eye
        return dare(view, seat, GENTLE) if is_watched else look_about(view, seat, min(number, 1))
    if number:
        return dare(view, seat, BOLD if late % 2 else RECKLESS)
    lingers = chance(*view.deck.key, "lingers").random() < LINGERING
    return look_about(view, seat, 0) if lingers else dare(view, seat, GENTLE)
