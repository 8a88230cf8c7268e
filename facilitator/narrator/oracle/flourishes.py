"""Narration that no rule needs: a scene's last image, a vision, a risk coming true."""

from facilitator.core import events as ev
from facilitator.core.terms import Rituals, Status, Verb
from facilitator.narrator.cues import Cue, next_to_speak
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.rulebook.oracle import ANY
from facilitator.text.story import label, prose
from facilitator.world.entities import Entity


def aftermath(view: Viewpoint, result: str, mood: str | None) -> Drawn | None:
    return drawn(
        view.deck.draw(lambda f: f.aftermaths, lambda row: row.result == result, mood=mood)
    )


def price(view: Viewpoint, cue: Cue) -> Proposal | None:
    """What a rite leaves behind, told before the fragment that it won."""
    if not isinstance(cue.event, ev.FragmentWon) or view.state.rituals is not Rituals.STAGED:
        return None
    row = view.deck.draw(lambda file: file.prices, mood=view.mood(cue.seat))
    return view.line(next_to_speak(view.state), Verb.NARRATE, drawn(row))


def flourish(view: Viewpoint, cue: Cue) -> Proposal | None:
    deck, mood, found, who = view.deck, view.mood(cue.seat), None, None
    match cue.event:
        case ev.Resolved(call=call, success=success):
            if view.settles_danger(prose(view.story, call.action)):
                found = deck.follow_up(view.danger, "eases" if success else "strikes")
            found = found or aftermath(view, "success" if success else "failure", mood)
        case ev.FragmentWon():
            found = aftermath(view, "fragment", mood)
        case ev.FragmentLost():
            found = drawn(deck.draw(lambda file: file.prices, mood=mood))
        case ev.StoryEnded(status=Status.DEAD):
            found = aftermath(view, "death", mood)
        case ev.Affected():
            found = drawn(deck.draw(lambda file: file.visions))
        case ev.RiskCameTrue(risk=risk):
            named = deck.draw(lambda file: file.omens, lambda row: row.risk == risk.what)
            found = drawn(named or deck.draw(lambda file: file.omens, lambda row: row.risk == ANY))
        case ev.Rolled(roll=roll):
            found = drawn(
                deck.draw(lambda file: file.helpers, lambda row: row.result is roll.result)
            )
            who = Entity("", name=label(view.story, roll.name))
    return view.line(cue.seat, Verb.NARRATE, found, who)
