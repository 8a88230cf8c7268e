"""What AI Eyes put at stake: the deed's own price, and then something that the player cares for."""

from facilitator.core.base import Name
from facilitator.core.search.calls import open_call, was_spared
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.judging import is_hasty, peril_shown
from facilitator.narrator.oracle.listening import SAFE
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import ANY, StakesRow
from facilitator.text.story import prose
from facilitator.wording.prompts import STAKES_WORD
from facilitator.world.dearest import dearest
from facilitator.world.entities import Entity

MORTAL = "mortal"
HIGHEST = 2  # The tier of stakes before the last fragment.


def filled(found: Drawn | None, who: Entity) -> Drawn | None:
    return found and found._replace(text=who.fill(found.text))


def of_the_deed(view: Viewpoint, seat: Name) -> Drawn | None:
    """The danger's own stakes if the action meets it, else the deed's, else any."""
    deck, called = view.deck, open_call(view.state)
    action = prose(view.story, called.action)
    deed, target, who = view.deed(action), view.heard(action).target, view.addressee(action)

    def row(name: str, *, needed: bool = False) -> Drawn | None:
        def fits(row: StakesRow) -> bool:
            return (row.call, row.deed, row.lethal) == (called.kind, name, False)

        found = deck.draw(lambda file: file.stakes, fits, mood=view.mood(seat), needed=needed)
        return filled(drawn(found), who)

    if called.actor != view.state.scene.seeker:
        return row(MORTAL, needed=True)
    is_met = view.meets_danger(action)
    if is_met and (found := deck.follow_up(view.danger, STAKES_WORD[called.kind])):
        return filled(found, view.victim)
    is_at_hand = target and target.sort != "animal" and not target.is_missed
    # In "I wade in and hold up the letter", the deed is not done to the letter.
    first, _, later = action.partition(" and ")
    if target and not target.is_alive and target.is_named_in(later):
        is_at_hand = is_at_hand and target.is_named_in(first)
    if deed and target and is_at_hand and deck.allows(target.label):
        use = f"stakes.{deed.name}{'_mortal' * target.is_alive}.{called.kind}"
        if found := deck.frame(use, needed=False):
            return filled(found, target)
    gentle = deck.frame(f"stakes.gentle.{called.kind}") if view.risk(action) == SAFE else None
    return gentle or (deed and row(deed.name)) or row(ANY, needed=True)


def held_dear(view: Viewpoint, said: str) -> list[Entity]:
    """Those that earlier stakes have not taken already come first."""
    paid = " ".join([said, *(prose(view.story, each) for each in view.state.seeker.costs)])
    dear = dearest(view.world, view.state, "mortal", "animal", "thing", "place")
    near = [e for e in dear if e.sort != "thing" or e.is_small or e in view.chapter.entities][:4]
    return sorted(near, key=lambda each: each.is_named_in(paid)) or [view.victim]


def stakes(view: Viewpoint, seat: Name, kind: Verb = Verb.STAKES) -> Proposal | None:
    deck, state = view.deck, view.state
    if kind is Verb.LETHAL and (peril := peril_shown(view, seat)):
        of_a_pack = deck.draw(lambda f: f.stakes, lambda row: row.lethal and row.deed == peril.deed)
        found = filled(drawn(of_a_pack), view.victim)
        found = found or Drawn(peril.lethal, f"{peril.key}.lethal0")
        mourner = next(iter(dearest(view.world, state, "mortal")), view.victim)
        return proposal(seat, kind, *found.then(filled(deck.frame("left_behind"), mourner)))
    if was_spared(state):
        dear = next((e for e in held_dear(view, "") if e.sort in (MORTAL, "thing")), view.victim)
        found = filled(deck.frame(f"spared.{dear.sort}"), dear)
    else:
        found = of_the_deed(view, seat)
        tier = HIGHEST if is_hasty(view) else min(state.seeker.fragments, HIGHEST)
        if found and tier and open_call(state).actor == state.scene.seeker:
            dear = held_dear(view, found.text)[0]
            found = found.then(filled(deck.frame(f"dear.{dear.sort}.{tier}"), dear))
    return found and proposal(seat, Verb.STAKES, *found)
