"""The price of an earlier rite or scene, brought back as something that has been paid."""

from facilitator.narrator.oracle.deck import Drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.safety.distress import shows_harm
from facilitator.text.words import SMALL_WORDS, STRAIGHT, mentions, sentences, swapped, words
from facilitator.world.departures import gone_from
from facilitator.world.notes import Notes
from facilitator.world.threads import Tie, threads_of

BACKSHIFT = {"will": "would", "won't": "wouldn't", "you'll": "you would", "it'll": "it would"}
OPENERS = {*SMALL_WORDS, "somebody", "someone", "nobody", "everyone", "everybody", "every", "youll"}


def reported(stakes: str) -> str:
    """ "It will take your coat." as "it would take your coat". Nothing, if it has no such tense."""
    first = sentences(stakes.translate(STRAIGHT))[0].rstrip(".!").replace('"', "'")
    said = swapped(first, BACKSHIFT)
    if said == first:
        return ""
    # Any other first word may be a name.
    return said[0].lower() + said[1:] if words(said)[0] in OPENERS else said


def echo(view: Viewpoint) -> tuple[Drawn | None, Notes | None]:
    deck, state = view.deck, view.state
    if found := deck.one_of([mark.echo for mark in state.seeker.marks if mark.echo]):
        return found, None
    story = [*view.world.past(state), view.chapter]
    recalled = {notes.recalls for each in story for notes in each.notes.values()}
    for thread in threads_of(view.world, state, state.seeker.name) if story[1:] else ():
        if thread.tie is not Tie.COST or str(thread.text) in recalled:
            continue
        said = reported(thread.words)
        is_fit = said and not (shows_harm(thread.words) or mentions(said, gone_from(story)))
        if is_fit and deck.allows(thread.words):
            return deck.frame("cost", what=said), Notes(recalls=str(thread.text))
    return None, None
