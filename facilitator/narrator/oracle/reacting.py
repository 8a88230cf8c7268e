"""What comes of a harmless thing that the Seeker says or does."""

import re
from dataclasses import replace

from facilitator.narrator.oracle.answering import (
    Reply,
    hand_back,
    look,
    of_the_kind,
    restated,
    truth,
    want,
)
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.listening import TO_MORTALS, Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import TURNED, swapped
from facilitator.rulebook.oracle import key_of
from facilitator.text.catalogue import word
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes

WARMTH = {
    **dict.fromkeys(("thank", "apologise", "praise", "comfort", "offer", "promise", "help"), 1),
    **dict.fromkeys(("threaten", "insult"), -2),
}
LEAD_INS = {"clean": "cleaned", "move": "moved", "settle": "settled"}
NEWS = re.compile(r"\bthat ([^\".!?]+)")
FINDS = {"read": "reads", "open": "holds"}


def confidence(view: Viewpoint, who: Entity) -> tuple[Drawn | None, Notes]:
    """Someone in trouble speaks of that first; then of themselves, a little more each time."""
    deck = view.deck
    plea = deck.follow_up(view.danger, "plea") if who is view.victim else None
    if found := plea or deck.follow_up(who.row, "says"):
        return found, Notes()
    if who.warmth > 0 and all(fact.trait != "want" for fact in who.facts):
        found, value = want(view)
        return found, Notes(trait="want", value=value)
    return None, Notes()


def of_a_mortal(view: Viewpoint, heard: Heard, who: Entity) -> Reply | None:
    if heard.does in ("look", "read", "listen", "sniff"):
        return Reply(look(view, who), who, Notes())
    if heard.does not in TO_MORTALS:
        return None
    warmth = WARMTH.get(heard.does, 0)
    stance = "cold" if warmth < 0 else who.stance
    row = view.deck.draw(
        lambda file: file.replies,
        lambda row: (row.to, row.stance) == (heard.does, stance),
        needed=True,
    )
    opens_up = stance != "cold" and (
        who.warmth > 0 or heard.does in ("greet", "approach", "comfort")
    )
    more, notes = confidence(view, who) if opens_up else (None, Notes())
    found, news = drawn(row), NEWS.search(heard.text) if heard.does == "tell" else None
    if news and (lead := view.deck.frame("told", what=swapped(news[1], TURNED))):
        found = lead.then(found)
    return Reply(found.then(more) if found else more, who, notes.but(warmth=warmth))


def of_an_animal(view: Viewpoint, heard: Heard, animal: Entity) -> Reply:
    watched = {
        "look": "looks",
        "read": "looks",
        "listen": "does",
        "touch": "feels",
        "move": "feels",
        "clean": "feels",
    }
    found = view.deck.one_of(*view.rows_for(animal, watched.get(heard.does, "greets")), needed=True)
    one = replace(animal, name=f"one of {animal.label}") if animal.plural else animal
    return Reply(found, one, Notes(subject=animal.label))


def of_a_thing(view: Viewpoint, heard: Heard, thing: Entity) -> Reply:
    deck, does = view.deck, heard.does
    if not thing.kind:
        return hand_back(view, thing)
    if trait := FINDS.get(does):
        if fact := next((each for each in thing.facts if each.trait == trait), None):
            return restated(view, heard, thing, fact)
        found, value = of_the_kind(view, thing, trait)
        if found:
            return Reply(found, thing, Notes(trait=trait, value=value))
    if does in (*FINDS, "call"):  # A detail of the thing would not say what came of it.
        asked = word(f"oracle.what_{does}", who=thing.label)
        return hand_back(view, thing, asked, FINDS.get(does, ""))
    if does == "sniff":
        found, value = truth(view, thing, "smell")
        return Reply(found, thing, Notes())
    if does in ("sound", "listen") and (found := deck.one_of(thing.kind.sounds, needed=True)):
        return Reply(found, thing, Notes())
    if does in ("look", "approach", "listen"):
        return Reply(look(view, thing), thing, Notes())
    is_turned_over = does == "move" and not any(
        deck.is_fresh(key_of(each)) for each in thing.kind.feels
    )
    if (does in ("clean", "settle") or is_turned_over) and (lead := deck.frame(LEAD_INS[does])):
        return Reply(lead.then(look(view, thing)), thing, Notes())
    return Reply(deck.one_of(*view.rows_for(thing, "feels"), needed=True), thing, Notes())


def reaction(view: Viewpoint, heard: Heard) -> Reply | None:
    """None, if it is no such thing."""
    target = heard.target or (
        view.chapter.place
        if heard.does in ("look", "listen", "settle", "approach", "sniff")
        else None
    )
    if not target or not heard.does:
        return None
    is_oracles = not target.is_own or target.text == view.state.scene.latest
    if (
        is_oracles
        and target.sort != "mortal"
        and view.meets_bizarre(heard.text)
        and (found := view.deck.follow_up(view.bizarre, "closer"))
    ):
        return Reply(found, view.victim, Notes(subject=target.label))
    if target.sort == "mortal":
        return of_a_mortal(view, heard, target)
    return (of_an_animal if target.sort == "animal" else of_a_thing)(view, heard, target)
