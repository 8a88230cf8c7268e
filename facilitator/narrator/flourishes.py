"""Narration that no rule needs: a scene's last image, a vision, a risk coming true."""

from facilitator.core import events as ev
from facilitator.core.terms import Rituals, Status, Verb
from facilitator.language.story import prose
from facilitator.narrator.cast import Mortal
from facilitator.narrator.cues import Cue, Proposal, next_to_speak
from facilitator.narrator.deck import Drawn, drawn
from facilitator.narrator.stage import Stage
from facilitator.rulebook.oracle import ANY


def aftermath(stage: Stage, result: str, mood: str | None) -> Drawn | None:
    return drawn(
        stage.deck.draw(lambda f: f.aftermaths, lambda row: row.result == result, mood=mood)
    )


def price(stage: Stage, cue: Cue) -> Proposal | None:
    """What a rite leaves behind, told before the fragment that it won."""
    if not isinstance(cue.event, ev.FragmentWon) or stage.state.rituals is not Rituals.STAGED:
        return None
    row = stage.deck.draw(lambda file: file.prices, mood=stage.mood(cue.seat))
    return stage.line(next_to_speak(stage.state), Verb.NARRATE, drawn(row))


def flourish(stage: Stage, cue: Cue) -> Proposal | None:
    deck, mood, found, who = stage.deck, stage.mood(cue.seat), None, None
    match cue.event:
        case ev.Resolved(call=call, success=success):
            if stage.settles_danger(prose(stage.story, call.action)):
                found = deck.follow_up(stage.danger, "eases" if success else "strikes")
            found = found or aftermath(stage, "success" if success else "failure", mood)
        case ev.FragmentWon():
            found = aftermath(stage, "fragment", mood)
        case ev.FragmentLost():
            found = drawn(deck.draw(lambda file: file.prices, mood=mood))
        case ev.StoryEnded(status=Status.DEAD):
            found = aftermath(stage, "death", mood)
        case ev.Affected():
            found = drawn(deck.draw(lambda file: file.visions))
        case ev.RiskCameTrue(risk=risk):
            named = deck.draw(lambda file: file.omens, lambda row: row.risk == risk.what)
            found = drawn(named or deck.draw(lambda file: file.omens, lambda row: row.risk == ANY))
        case ev.Rolled(roll=roll):
            found = drawn(
                deck.draw(lambda file: file.helpers, lambda row: row.result is roll.result)
            )
            who = Mortal(roll.name)
    return stage.line(cue.seat, Verb.NARRATE, found, who)
