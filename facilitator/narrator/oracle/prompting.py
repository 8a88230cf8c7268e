"""An Eye's ideas in free play. They follow from what the Seeker has just done."""

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.answering import Reply
from facilitator.narrator.oracle.deck import drawn
from facilitator.narrator.oracle.listening import SAFE, Heard
from facilitator.narrator.oracle.reacting import SENSING, reaction
from facilitator.narrator.oracle.replying import reply_idea
from facilitator.narrator.oracle.responding import act
from facilitator.narrator.oracle.sides import mortals_in
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.text.story import prose
from facilitator.world.notes import Notes


def of_the_threatened(view: Viewpoint, moment: str) -> Reply:
    if threatened := view.sides.threatened:
        return Reply(view.deck.frame(f"idea.threatened.{moment}"), threatened, Notes())
    named = mortals_in(view.chapter, view.element_text(Verb.DANGER))
    if named and moment == "deed" and not view.sides.threat:
        return Reply(view.deck.frame("idea.either"), view.deck.dice.choice(named), Notes())
    return of_the_threat(view, moment)


def of_the_threat(view: Viewpoint, moment: str) -> Reply:
    threat = view.sides.threat
    use = f"idea.{'threat' if threat else 'trouble'}.{moment}"
    return Reply(view.deck.frame(use), threat or view.victim, Notes())


def outcome(view: Viewpoint, heard: Heard | None) -> Reply | None:
    """What a harmless look or touch turns up."""
    if not heard or view.risk(heard.text) != SAFE or (heard.target and heard.target in view.sides):
        return None
    found = reaction(view, heard)
    return found if found and found.drawn and not found.notes.is_open else None


def under_threat(view: Viewpoint, heard: Heard | None, number: int) -> Reply:
    moment = "deed" if heard and heard.does not in SENSING else "waits"
    if number < 2:
        return (of_the_threatened, of_the_threat)[number](view, moment)
    if found := outcome(view, heard):
        return found
    worse = view.deck.follow_up(view.danger, "worsens") or view.deck.frame("idea.trouble.waits")
    return Reply(worse, view.victim, Notes())


def at_peace(view: Viewpoint, heard: Heard | None, number: int) -> Reply:
    who = view.deck.dice.choice([m for m in view.cast if m is not view.sides.threat] or view.cast)
    if number == 0:
        event = drawn(view.deck.draw(lambda file: file.events))
        return outcome(view, heard) or Reply(event, who, Notes())
    return Reply(act(view, None, risky=number == 1), who, Notes())


def thing_to_tell(view: Viewpoint, seat: Name, number: int) -> Proposal | None:
    scene = view.state.scene
    heard = view.heard(prose(view.story, scene.latest)) if scene.latest else None
    reply = reply_idea(view, heard, number) if heard and not scene.answered else None
    if reply and reply.drawn and view.element_text(Verb.DANGER).rstrip(".") in reply.drawn.text:
        reply = None  # The Seeker has heard the danger, and asks for more than that.
    deed = heard if heard and not (heard.question or heard.tells) else None
    # An answer may repeat a player's words, which a limit drawn since may cover.
    if not (reply and reply.drawn and view.deck.allows(reply.who.fill(reply.drawn.text))):
        reply = (at_peace if view.is_over else under_threat)(view, deed, number)
    notes = reply.notes if reply.notes != Notes() else None
    return view.line(seat, Verb.NARRATE, reply.drawn, reply.who, notes)
