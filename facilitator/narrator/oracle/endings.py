"""A rite's plan from this story, and an AI Eye's part in a finale or an ending."""

from facilitator.core.base import ORACLE, Name
from facilitator.core.terms import Verb
from facilitator.narrator.invitations import Invitation
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal
from facilitator.safety.distress import shows_harm
from facilitator.safety.limits import topics_in
from facilitator.text.catalogue import word
from facilitator.text.phrases import Intent
from facilitator.text.story import prose
from facilitator.text.words import quoted, sentences
from facilitator.world.dearest import dearest
from facilitator.world.notes import Notes
from facilitator.world.threads import Thread, Tie, threads_of

COMPONENTS, QUOTED = 2, 24
PRESSING_FIRST = (Tie.PROMISE, Tie.TROUBLE, Tie.NOTE, Tie.COST, Tie.QUESTION)
GRIM = {"death", "blood", "drugs", "violence", "drowning", "heights"}
PLANNED = "plan"  # As a source, it marks the entries as the oracle's.


def part(view: Viewpoint, seat: Name, invitation: Invitation) -> Proposal | None:
    who = invitation.who
    notes = Notes(recalls=who.label) if who and invitation.key == "stands_by" else None
    return view.line(seat, Verb.NARRATE, view.deck.frame(invitation.rows), who, notes)


def is_fit(view: Viewpoint, said: str) -> bool:
    """Nothing in the plan may seem to prepare a death."""
    return view.deck.allows(said) and GRIM.isdisjoint(topics_in(said)) and not shows_harm(said)


def risk_of(thread: Thread) -> str:
    said = quoted(
        sentences(thread.words)[0].replace("|", " ").replace('"', "'").rstrip("."), QUOTED
    )
    return word(f"finale.risk.{thread.tie}", who=thread.who, words=said)


def risk(view: Viewpoint) -> str:
    state = view.state
    threads = threads_of(view.world, state, state.seeker.name)[::-1] * state.sheet.is_finale
    threads = [each for each in threads if each.text not in state.seeker.costs[-1:]]
    for thread in sorted(threads, key=lambda each: PRESSING_FIRST.index(each.tie)):
        is_told = thread.tie is not Tie.TROUBLE or thread.who
        if is_told and is_fit(view, said := risk_of(thread)):
            return said
    why = view.deck.frame("rite.risk")
    return view.victim.fill(word("finale.risk.mortal", who="{who}", why=why.text)) if why else ""


def plan(view: Viewpoint) -> Proposal:
    """A finale draws on the whole story, and a repeated rite on this scene."""
    state, things = view.state, dearest(view.world, view.state, "thing")
    things.sort(key=lambda each: not each.is_small)
    if not state.sheet.is_finale:
        at_hand = [e for e in view.chapter.entities if e.sort == "thing" and e.is_here]
        things = sorted(at_hand, key=lambda each: (not each.is_own, not each.is_small))
    things = things or [each for each in view.chapter.entities if each.is_small]
    paid = " ".join(prose(view.story, each) for each in state.seeker.costs)
    kept = (each.label for each in things if not each.is_named_in(paid))
    used = [label for label in kept if is_fit(view, label)][
        : COMPONENTS if state.sheet.is_finale else 1
    ]
    lists = {Verb.COMPONENT: "\n".join(used), Verb.RISK: risk(view)}
    entries = (Intent("entries", f"{kind}\n{said}") for kind, said in lists.items() if said)
    return Proposal(ORACLE, tuple(entries), PLANNED)
