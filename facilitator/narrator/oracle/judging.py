"""When AI Eyes call an action, and what they put at stake."""

from facilitator.core.base import Name
from facilitator.core.game import obstacle
from facilitator.core.search.calls import open_call, seekers_action
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import drawn
from facilitator.narrator.oracle.listening import Heard, heard_in
from facilitator.narrator.oracle.questions import states_a_fact
from facilitator.narrator.oracle.viewpoint import Viewpoint, verbs_in
from facilitator.narrator.protocol import Proposal
from facilitator.rulebook.oracle import ANY, StakesRow
from facilitator.text.story import prose
from facilitator.text.words import mentions
from facilitator.wording.prompts import STAKES_WORD
from facilitator.world.threads import noted

# Actions past the breathing space after which even a harmless one is called.
PATIENCE = 3
BOTH_CHANCE, LETHAL_CHANCE, ACCEPT_CHANCE = 0.4, 0.25, 0.75
OWN_STAKES_CHANCE = 0.5
FIRST_LETHAL_SCENE = 4
MORTAL = "mortal"


def may_call_yet(state: State) -> bool:
    return state.scene.judging or state.scene.seeker_actions > state.rules.numbers.breathing_actions


def must_call(state: State) -> bool:
    overdue = state.scene.seeker_actions > state.rules.numbers.breathing_actions + PATIENCE
    return overdue or state.scene.held_act is not None


def may_call_both(state: State) -> bool:
    """Never on a named ritual, which Both would only throw away."""
    due = state.calls_since_both >= state.rules.numbers.calls_per_both - 1
    return due and state.scene.held_act is None


def is_harmless(view: Viewpoint, heard: Heard) -> bool:
    """A gesture or a word, whose verbs no daring deed has a better claim to."""
    if not (heard.does or heard.question):
        return False
    files, verbs = view.deck.rulebook.oracle, verbs_in(heard.text)
    mild = {word.split()[0] for file in files for each in file.gestures for word in each.words}
    daring = (word for file in files for deed in file.deeds if deed.call for word in deed.words)
    is_forceful = heard.does in ("move", "threaten") and bool(
        heard.target and heard.target.sort == "mortal"
    )
    steps_in = heard.does in (
        "move",
        "help",
        "offer",
        "request",
        "touch",
    ) and view.names_the_danger(heard.text)
    is_daring = mentions(verbs, (word for word in daring if word not in mild and " " not in word))
    return bool(heard.question) or not (
        is_forceful or steps_in or (is_daring and not heard.speaker)
    )


def is_telling(view: Viewpoint, heard: Heard) -> bool:
    is_noted = any(noted(heard.text, shape) for shape in ("opens_thread", "closes_thread"))
    is_a_statement = not (heard.question or heard.speaker) and states_a_fact(heard.text)
    return view.state.scene.latest in view.chapter.answers or is_noted or is_a_statement


def verdict(view: Viewpoint) -> Verb | None:
    """How the Seeker's latest action deserves to be called, if at all."""
    state, latest = view.state, seekers_action(view.state)
    if not latest or not may_call_yet(state):
        return None
    action = prose(view.story, latest.text)
    deed, is_latest = view.deed(action), latest.text == state.scene.latest
    is_idle = is_latest and not (state.scene.judging or must_call(state))
    if is_idle and (is_harmless(view, heard := heard_in(view)) or is_telling(view, heard)):
        return None
    if deed and deed.call == "perilous":
        hopeless = may_call_both(state) and view.deck.dice.random() < BOTH_CHANCE
        return Verb.BOTH if hopeless else Verb.PERILOUS
    idle = bool(deed and deed.name in ("look", "approach"))
    steps_in = not idle and view.meets_danger(action)
    asked = state.scene.judging and not idle
    return Verb.DIFFICULT if (deed and deed.call) or steps_in or asked or must_call(state) else None


def gravity(view: Viewpoint, seat: Name) -> Verb:
    deadly = view.mood(seat) == "harsh" and view.state.scene.number >= FIRST_LETHAL_SCENE
    deadly = deadly and not obstacle(view.state, seat, Verb.LETHAL)
    return Verb.LETHAL if deadly and view.deck.dice.random() < LETHAL_CHANCE else Verb.STAKES


def stakes(view: Viewpoint, seat: Name, kind: Verb) -> Proposal | None:
    """The danger's own stakes if the action meets it, else the deed's, else any."""
    state, deck, called = view.state, view.deck, open_call(view.state)
    action, mood = prose(view.story, called.action), view.mood(seat)
    deed = view.deed(action)
    on_mortal = called.actor != state.scene.seeker
    name = MORTAL if on_mortal else deed.name if deed else ANY

    def row(deed: str, *, lethal: bool = False, needed: bool = False) -> StakesRow | None:
        def fits(row: StakesRow) -> bool:
            return (row.call, row.deed, row.lethal) == (called.kind, deed, lethal)

        return deck.draw(lambda file: file.stakes, fits, mood=mood, needed=needed)

    who = view.addressee(action)
    if kind is Verb.LETHAL and (found := drawn(row(name, lethal=True))):
        return view.line(seat, Verb.LETHAL, found, who)
    loosely = view.settles_danger(action) and deck.dice.random() < OWN_STAKES_CHANCE
    meets = not on_mortal and (view.meets_danger(action) or loosely)
    if meets and (found := deck.follow_up(view.danger, STAKES_WORD[called.kind])):
        return view.line(seat, Verb.STAKES, found)
    last_resort = MORTAL if on_mortal else ANY
    return view.line(seat, Verb.STAKES, drawn(row(name) or row(last_resort, needed=True)), who)


def choice(view: Viewpoint, seat: Name) -> Verb:
    forced = obstacle(view.state, seat, Verb.REFUSE) is not None
    accepts = forced or view.deck.dice.random() < ACCEPT_CHANCE
    return Verb.ACCEPT if accepts else Verb.REFUSE
