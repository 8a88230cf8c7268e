"""When AI Eyes call an action, and when it may cost the Fetish's life."""

from facilitator.core.base import Name, chance
from facilitator.core.game import obstacle
from facilitator.core.search.calls import seekers_action
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.listening import DEADLY, HARD, RISKY, SAFE, Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.rulebook.oracle import ANY, Peril
from facilitator.text.story import prose
from facilitator.world.rescues import claims_a_rescue
from facilitator.world.threads import noted
from facilitator.world.utterances import defers

BOTH_CHANCE, ACCEPT_CHANCE = 0.4, 0.75
# The chance of lethal stakes, by the fragments held. The last fragment outweighs a death anyway.
ON_A_DEADLY_DEED, ON_A_RITUAL, ON_A_HASTY_RITUAL = (0.15, 0.45, 0.3), (0, 0.3, 0), (0, 0.9, 0)


def may_call_yet(view: Viewpoint) -> bool:
    """A rescue cannot wait for the breathing space to end."""
    state, action = view.state, latest_action(view)
    has_breathed = view.actions > state.rules.numbers.breathing_actions
    return state.scene.judging or has_breathed or bool(action and view.is_a_rescue(action))


def is_named_a_ritual(state: State) -> bool:
    return state.scene.held_act is not None


def may_call_both(state: State) -> bool:
    """Never on a named ritual, which Both would only throw away."""
    due = state.calls_since_both >= state.rules.numbers.calls_per_both - 1
    return due and not is_named_a_ritual(state)


def is_hasty(view: Viewpoint) -> bool:
    """A ritual, named with the Seeker's first words in the scene."""
    seeker = view.state.scene.seeker
    said = [each for each in view.chapter.of_kind(Verb.NARRATE) if each.speaker == seeker]
    return is_named_a_ritual(view.state) and len(said) <= 1


def is_a_claim(view: Viewpoint) -> bool:
    """Whether the Seeker has just said that the danger is dealt with."""
    if (latest := view.state.scene.latest) is None:
        return False
    return claims_a_rescue(view.chapter, view.story.passage(latest))


def is_telling(view: Viewpoint, heard: Heard) -> bool:
    is_noted = any(noted(heard.text, shape) for shape in ("opens_thread", "closes_thread"))
    is_settled = view.state.scene.latest in view.chapter.answers or is_a_claim(view)
    return is_settled or is_noted or heard.tells or defers(heard.text)


def latest_action(view: Viewpoint) -> str:
    action = seekers_action(view.state)
    return prose(view.story, action.text) if action else ""


def verdict(view: Viewpoint) -> Verb | None:
    """How the Seeker's latest action deserves to be called, if at all."""
    state, action = view.state, latest_action(view)
    if not action or not may_call_yet(view):
        return None
    risk, heard = view.risk(action), view.heard(action)
    if is_named_a_ritual(state):
        return Verb.PERILOUS if risk in (RISKY, DEADLY) or is_hasty(view) else Verb.DIFFICULT
    if risk == SAFE or is_telling(view, heard):
        is_in_doubt = state.scene.judging and (
            view.is_in_doubt(action) or view.meets_danger(action)
        )
        return Verb.DIFFICULT if is_in_doubt else None
    if risk == HARD:
        return Verb.DIFFICULT
    throw = chance(state.seed, "both", state.scene.number).random()
    return Verb.BOTH if may_call_both(state) and throw < BOTH_CHANCE else Verb.PERILOUS


def peril_due(view: Viewpoint) -> Peril | None:
    """What could kill, to be shown before the call. One throw serves the whole scene."""
    state, action = view.state, latest_action(view)
    if verdict(view) is not Verb.PERILOUS or Verb.LETHAL in state.banned_topics:
        return None
    odds = [ON_A_DEADLY_DEED] * (view.risk(action) == DEADLY)
    odds += [ON_A_RITUAL] * is_named_a_ritual(state) + [ON_A_HASTY_RITUAL] * is_hasty(view)
    most = max((each[min(state.seeker.fragments, len(each) - 1)] for each in odds), default=0)
    if chance(state.seed, "peril", state.scene.number).random() >= most:
        return None
    name = deed.name if (deed := view.deed(action)) else ANY
    own = view.deck.draw(lambda file: file.perils, lambda row: row.deed == name)
    return own or view.deck.draw(lambda file: file.perils, lambda row: row.deed == ANY, needed=True)


def peril_shown(view: Viewpoint, seat: Name) -> Peril | None:
    """The one that was shown for the action now called, while its stakes may be lethal."""
    call = view.state.scene.call
    if not call or obstacle(view.state, seat, Verb.LETHAL):
        return None
    keys = {each.source for each in view.chapter.passages[-4:] if each.id > call.action}
    return next((row for row in view.deck.everything(lambda f: f.perils) if row.key in keys), None)


def choice(view: Viewpoint, seat: Name) -> Verb:
    forced = obstacle(view.state, seat, Verb.REFUSE) is not None
    accepts = forced or view.deck.dice.random() < ACCEPT_CHANCE
    return Verb.ACCEPT if accepts else Verb.REFUSE
