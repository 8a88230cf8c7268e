"""How AI Eyes answer the Seeker in play: at most two lines, and never for the Fetish."""

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.narrator.cues import next_to_speak
from facilitator.narrator.oracle import judging
from facilitator.narrator.oracle.answering import Reply, answer, hand_back, of_the_gone
from facilitator.narrator.oracle.deck import Drawn, drawn, verbatim
from facilitator.narrator.oracle.echoing import echo
from facilitator.narrator.oracle.inventing import invention
from facilitator.narrator.oracle.listening import SAFE, Heard
from facilitator.narrator.oracle.reacting import confidence, reaction
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import MortalAction
from facilitator.text.catalogue import word
from facilitator.text.story import prose
from facilitator.text.words import capitalised
from facilitator.world.notes import Notes
from facilitator.world.utterances import defers

REMARK = "remark"
PATIENCE = 3  # Actions past the breathing space.
EVENT_CHANCE, RISKY_CHANCE = 0.4, 0.5


def act(
    view: Viewpoint, after: str | None, *, risky: bool = False, needed: bool = False
) -> Drawn | None:
    def fits(row: MortalAction) -> bool:
        return (row.after, row.risky) == (after, risky)

    return drawn(view.deck.draw(lambda file: file.actions, fits, needed=needed))


def to_a_deed(view: Viewpoint, heard: Heard) -> Reply:
    """Mortals answer what is daring. What the tables cannot place is handed back."""
    deed, target = view.deed(heard.text), heard.target
    who = target if target and target.sort == "mortal" else view.addressee(heard.text)
    is_for_the_victim = not deed and who is view.victim and view.meets_danger(heard.text)
    if is_for_the_victim and (found := confidence(view, view.victim)[0]):
        return Reply(found, view.victim, Notes())
    is_watched = view.risk(heard.text) != SAFE or (target and target.sort == "mortal")
    if deed and is_watched and (found := act(view, deed.name, needed=True)):
        return Reply(found, who, Notes())
    return hand_back(view, target or view.chapter.place, "hand_over", Notes())


def plain_reply(view: Viewpoint, heard: Heard) -> Reply:
    chapter = view.chapter
    if judging.is_telling(view, heard):
        # To be a reply's subject would bring somebody who was only spoken of into the scene.
        told_of = heard.target if heard.target and heard.target.is_here else chapter.place
        return Reply(view.deck.frame("taken"), told_of, Notes(eases=judging.is_a_claim(view)))
    if gone := next((e for e in (heard.speaker, heard.target) if e and e.is_missed), None):
        if heard.question and heard.speaker is not gone:
            return of_the_gone(view, heard, gone)
        return Reply(verbatim(word("oracle.gone", who=capitalised(gone.label))), gone, Notes())
    if heard.question:
        return answer(view, heard)
    return (view.risk(heard.text) == SAFE and reaction(view, heard)) or to_a_deed(view, heard)


def reply_to(view: Viewpoint) -> Reply:
    """Nothing is handed back twice running, nor just as the danger strikes."""
    chapter, latest = view.chapter, view.state.scene.latest
    heard, holder = view.heard(prose(view.story, latest)), chapter.handed_back(latest or 0)
    if defers(heard.text):
        fact = holder.facts[-1] if holder else None
        notes = Notes(trait=fact.trait, question=fact.question) if fact else Notes()
        return invention(view, holder or next(iter(chapter.focus), chapter.place), notes)
    reply = plain_reply(view, heard)
    if (holder or is_ignored(view)) and reply.notes.is_open:
        return invention(view, chapter.labelled(reply.notes.subject) or reply.who, reply.notes)
    return reply


def pressure(view: Viewpoint, seat: Name, action: str) -> Proposal | None:
    """The world moves too: an old mark shows, the danger comes closer, something happens."""
    deck, actions = view.deck, view.actions
    stepping_in = view.risk(action) != SAFE and view.meets_danger(action)
    if actions == 1 and not stepping_in:
        # A memory would talk across whoever is being spoken to.
        found, notes = (None, None) if view.heard(action).speaker else echo(view)
        return found and proposal(
            seat, Verb.NARRATE, view.victim.fill(found.text), found.source, notes
        )
    # An uncalled action settles nothing, and the Seeker should see that at once.
    is_closing_in = (stepping_in or actions % 2 == 0) and not view.is_over
    if is_closing_in and (worse := deck.follow_up(view.danger, "worsens")):
        return view.line(seat, Verb.NARRATE, worse)
    # What the player's own people are up to is the player's to say.
    free = [each for each in view.cast if each is not view.victim and each.row]
    who, roll = deck.dice.choice(free or view.cast), deck.dice.random()
    if roll < EVENT_CHANCE:
        event = deck.draw(lambda file: file.events, mood=view.mood(seat))
        return view.line(seat, Verb.NARRATE, drawn(event), who)
    if free and roll < EVENT_CHANCE + RISKY_CHANCE:
        return view.line(seat, Verb.NARRATE, act(view, None, risky=True), who)
    return None


def is_ignored(view: Viewpoint) -> bool:
    """Whether the danger has waited long enough."""
    state, scene = view.state, view.state.scene
    is_late = view.actions > state.rules.numbers.breathing_actions + PATIENCE
    return is_late and scene.acted and not (state.has_human_eye or view.is_over)


def strike(view: Viewpoint, seat: Name) -> list[Proposal | None]:
    found = view.deck.follow_up(view.danger, "strikes") or view.deck.frame("strikes")
    told = view.line(seat, Verb.NARRATE, found, notes=Notes(strikes=True))
    return [told, proposal(seat, Verb.CUT)]


def before_a_call(view: Viewpoint, seat: Name) -> list[Proposal | None]:
    """A hasty ritual meets the danger at its worst, and nothing kills that has not been shown."""
    worse = None
    if judging.is_hasty(view) and view.danger and not view.is_over:
        worse = view.deck.follow_up(view.danger, "worsens", last=True)
    shown = (worse, drawn(judging.peril_due(view)))
    return [view.line(seat, REMARK, each) for each in shown]


def response(view: Viewpoint) -> Verb | None:
    scene = view.state.scene
    if view.state.has_human_eye:
        # People lead. An AI Eye speaks only for a mortal of the oracle's who is named.
        who = view.addressee(said := prose(view.story, scene.latest))
        return Verb.NARRATE if who.row and who.is_named_in(said) else None
    return (judging.verdict(view) if scene.acted else None) or Verb.NARRATE


def lines(view: Viewpoint, seat: Name) -> list[Proposal | None]:
    state, said = view.state, prose(view.story, view.state.scene.latest)
    found, who, notes = reply_to(view)
    # A reply may repeat a player's words, which a limit drawn since may cover.
    if found and not view.deck.allows(f"{who.fill(found.text)} {notes.question}"):
        found, who, notes = Reply(view.deck.frame("taken"), who, Notes())
    first = view.line(seat, Verb.NARRATE if state.scene.acted else REMARK, found, who, notes)
    # A question that has been handed back is left to hang.
    is_quiet = state.has_human_eye or not state.scene.acted or notes.is_open
    is_quiet = is_quiet or judging.is_telling(view, view.heard(said))
    if notes.eases and not (state.has_human_eye or state.scene.cut_by):
        return [first, proposal(next_to_speak(state, 1), Verb.CUT)]
    if is_ignored(view):
        return [first, *strike(view, next_to_speak(state, 1))]
    return [first, None if is_quiet else pressure(view, next_to_speak(state, 1), said)]
