"""One suggestion for whatever a person is being asked."""

from facilitator.core.base import Name, chance
from facilitator.core.ritual.planning import empty_lists
from facilitator.core.ritual.preparation import open_picks, picks_due
from facilitator.core.rules import NOTHING, OWN_FUNCTION
from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Phase, Stat, Verb
from facilitator.narrator.oracle import framing, staking
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.prompting import thing_to_tell
from facilitator.narrator.oracle.trying import thing_to_try
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import Preparation
from facilitator.text.phrases import Intent
from facilitator.text.words import listed


def suggestion(view: Viewpoint, seat: Name, asked: Verb | None, number: int) -> Proposal | None:
    deck = view.deck
    if asked and asked in (Verb.PLACE, *ELEMENTS, Verb.DETAIL):
        return framing.element(view, seat, asked) or framing.bare(seat, asked)
    if asked is Verb.STAKES:
        return staking.stakes(view, seat) or framing.bare(seat, asked)
    if asked in (Verb.NAME, Verb.TRANSCEND):
        return ending(view, seat, asked)
    if asked is Verb.FUNCTION and not empty_lists(view.state):
        return function(view, seat, number)
    if asked is Verb.PREPARE:
        return preparation(view, seat)
    if asked is Verb.ROLL:
        gathering = None if view.state.sheet.rite else deck.draw(lambda file: file.gatherings)
        return view.line(seat, Verb.NARRATE, drawn(gathering))
    if view.state.ritual and empty_lists(view.state):
        return plan(view, seat)
    if view.state.phase is Phase.PLAY:
        is_seeker = seat == view.state.scene.seeker
        return (thing_to_try if is_seeker else thing_to_tell)(view, seat, number)
    return None


def ending(view: Viewpoint, seat: Name, asked: Verb) -> Proposal | None:
    if not (row := view.deck.draw(lambda file: file.names, needed=True)):
        return framing.bare(seat, asked)
    if asked is Verb.TRANSCEND:
        return proposal(seat, asked, row.text, row.key)
    whole = Intent(Verb.TRANSCEND, f"{row.name} | {row.text}")
    return Proposal(seat, (whole,), row.key, label=f"{row.name}. {row.text}")


def plan(view: Viewpoint, seat: Name) -> Proposal | None:
    """A whole plan, or just the lists that the circle has left empty."""
    missing, goals = empty_lists(view.state), view.state.sheet.listed(Verb.GOAL)
    row = view.deck.draw(lambda f: f.plans, lambda r: any(g.what == r.goal for g in goals))
    if not (row := row or view.deck.draw(lambda file: file.plans, needed=True)):
        return framing.bare(seat, missing[0])
    texts = (row.goal, ", ".join(row.components), f"{row.risk}, because {row.why}")
    entries = [Intent(k, text) for k, text in zip(SHEET_LISTS, texts, strict=True) if k in missing]
    label = " ".join(f"{entry.name.title()}: {entry.text}." for entry in entries)
    if Verb.GOAL not in missing:
        return Proposal(seat, tuple(entries), row.key, label=label)
    intents = (Intent(Verb.NARRATE, row.text), *entries)
    return Proposal(seat, intents, row.key, label=f"{row.text} {label}")


def function(view: Viewpoint, seat: Name, number: int) -> Proposal:
    """Needed functions first, then those that nobody has and that suit the Vessel's better stat."""
    state, vessel = view.state, view.state.seat(seat)
    taken, better = {part.function for part in state.sheet.parts}, max(Stat, key=vessel.stat)
    even = vessel.power == vessel.vision
    functions = [each for each in state.rules.functions if each.name != OWN_FUNCTION]
    chance(*view.deck.key).shuffle(functions)
    functions.sort(
        key=lambda f: (
            f.name not in state.sheet.untaken,
            f.name in taken,
            not even and f.stat is not better,
        )
    )
    chosen = functions[number]
    label = f"{chosen.name.title()}: be the one who {chosen.does}, with {chosen.stat.title()}."
    return Proposal(seat, (Intent(Verb.FUNCTION, chosen.name),), label=label)


def of_the_moment(view: Viewpoint, pick: str) -> Drawn | None:
    things = [e for e in view.chapter.entities if e.is_here and e.is_own and e.sort == "thing"]
    fitting = [each for each in things if pick != "place" and view.deck.allows(each.label)]
    found = view.deck.frame(f"prepare.{pick}", needed=False)
    return staking.filled(found, view.deck.dice.choice(fitting or [view.chapter.place]))


def preparation(view: Viewpoint, seat: Name) -> Proposal:
    useful = [p.name for p in open_picks(view.state) if p.bonus > 0 and not p.topics and not p.debt]
    due = picks_due(view.state)
    picks = view.deck.dice.sample(useful, due) if len(useful) >= due else [NOTHING]

    def description(pick: str) -> Drawn | None:
        if view.state.sheet.rite and (found := of_the_moment(view, pick)):
            return found

        def fits(row: Preparation) -> bool:
            return row.pick == pick and row.rite == bool(view.state.sheet.rite)

        return drawn(view.deck.draw(lambda file: file.preparations, fits, needed=True))

    rows = list(map(description, picks))
    described = " ".join(row.text for row in rows if row)
    intents = (Intent(Verb.NARRATE, described), Intent(Verb.PREPARE, ", ".join(picks)))
    source = " ".join(row.source for row in rows if row)
    return Proposal(seat, intents, source, label=f"{described} ({listed(picks)})".strip())
