"""Narration that no rule needs: a scene's last image, a vision, a risk coming true."""

from facilitator.core import events as ev
from facilitator.core.base import Name
from facilitator.core.ritual.sheet import Entry
from facilitator.core.rules import NOTHING
from facilitator.core.terms import Result, Rituals, Status, Verb
from facilitator.narrator.cues import Cue, Job, next_to_speak
from facilitator.narrator.invitations import confidence_in
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.rulebook.oracle import ANY
from facilitator.text.catalogue import word
from facilitator.text.story import label, prose, said_back
from facilitator.text.words import as_sentence, quoted
from facilitator.world.entities import Entity
from facilitator.world.plans import aim_of, aims_of

LOOKED_BACK, QUOTED = 200, 30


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


def vision(view: Viewpoint) -> Drawn | None:
    aims = (each for each in aims_of(view.story, view.state) if each.subject)
    seen = (view.deck.frame(f"vision.{kind}", what=subject) for kind, subject in aims)
    fitting = (each for each in seen if each and view.deck.allows(each.text))
    return next(fitting, None) or drawn(view.deck.draw(lambda file: file.visions))


def omen(view: Viewpoint, risk: Entry) -> Drawn | None:
    """How it gets in, in the plan's own terms; then the book's image of it, if it has one."""
    deck, sheet = view.deck, view.state.sheet
    named = drawn(deck.draw(lambda file: file.omens, lambda row: row.risk == risk.what))
    subject = next((aim.subject for aim in aims_of(view.story, view.state)), "")
    used = [each for each in sheet.listed(Verb.COMPONENT) if each.what != NOTHING]
    component = said_back(view.story, deck.dice.choice(used).what) if used else ""
    slots = {
        "what": subject or word("ritual.its_subject"),
        "where": component or word("ritual.circle"),
    }
    way_in = deck.frame(f"omen.{aim_of(view.story, risk).kind}", **slots, needed=True)
    if way_in and deck.allows(way_in.text):
        return way_in.then(named)
    return named or drawn(deck.draw(lambda file: file.omens, lambda row: row.risk == ANY))


def confided(view: Viewpoint, name: Name) -> Drawn | None:
    """What this Vessel said while preparing this ritual. It comes back once."""
    sheet, mark = view.state.sheet, confidence_in(view.state.sheet.number).stored
    has_missed = any(each.name == name and each.result is Result.MISS for each in sheet.rolls)
    own = (p.words for p in view.story.recent(LOOKED_BACK) if (p.speaker, p.about) == (name, mark))
    if has_missed or not (said := next(own, "")) or not view.deck.allows(said):
        return None
    return view.deck.frame("confided", what=quoted(as_sentence(said.replace('"', "'")), QUOTED))


def flourish(view: Viewpoint, cue: Cue) -> Proposal | None:
    deck, mood, found, who = view.deck, view.mood(cue.seat), None, None
    match cue.event:
        case ev.Resolved(call=call, success=success):
            if view.meets_danger(prose(view.story, call.action)):
                found = deck.follow_up(view.danger, "eases" if success else "strikes")
            found = found or aftermath(view, "success" if success else "failure", mood)
        case ev.FragmentWon():
            found = aftermath(view, "fragment", mood)
        case ev.FragmentLost():
            found = drawn(deck.draw(lambda file: file.prices, mood=mood))
        case ev.StoryEnded(status=Status.DEAD):
            found = aftermath(view, "death", mood)
        case ev.Affected():
            found = vision(view)
        case ev.RiskCameTrue(risk=risk):
            found = omen(view, risk)
        case ev.Rolled(roll=roll) if cue.job is Job.ECHO:
            found, who = confided(view, str(roll.name)), Entity("", name=str(roll.name))
        case ev.Rolled(roll=roll):
            found = drawn(
                deck.draw(lambda file: file.helpers, lambda row: row.result is roll.result)
            )
            who = Entity("", name=label(view.story, roll.name))
    return view.line(cue.seat, Verb.NARRATE, found, who)
