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
from facilitator.narrator.oracle.listening import Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import TURNED
from facilitator.text.catalogue import word
from facilitator.text.words import mentions, swapped
from facilitator.world.entities import Entity
from facilitator.world.notes import Notes

WARMTH = {
    **dict.fromkeys(("thank", "apologise", "praise", "comfort", "offer", "promise"), 1),
    **dict.fromkeys(("help", "volunteer", "confide", "joke", "good_news"), 1),
    **dict.fromkeys(("threaten", "insult"), -2),
}
SENSING = ("look", "read", "listen", "sniff")
# How a mortal takes a deed that has no replies of its own.
TAKEN_AS = {
    **dict.fromkeys(("give", "feed", "put", "pour", "toss"), "offer"),
    **dict.fromkeys(("go", "settle", "call"), "approach"),
    **dict.fromkeys(("mend", "tidy", "clean", "shield"), "help"),
    **{"persuade": "bid", "defy": "decline", "lie": "tell"},
}
# Which of an animal's rows answer a deed. Any other, it takes as a greeting.
OF_AN_ANIMAL = {"look": "looks", "read": "looks", "listen": "does"} | dict.fromkeys(
    ("touch", "move", "take", "clean", "tidy", "mend"), "feels"
)
LEAD_INS = {"clean": "cleaned", "settle": "settled", "move": "moved"}
NEWS = re.compile(r"\bthat ([^\".!?]+)")
FINDS = {"read": "reads", "open": "holds"}


def confidence(view: Viewpoint, who: Entity) -> tuple[Drawn | None, Notes]:
    """Someone in trouble speaks of that first; then of themselves, a little more each time."""
    if found := view.plea(who) or view.deck.follow_up(who.row, "says"):
        return found, Notes()
    if who.warmth > 0 and all(fact.trait != "want" for fact in who.facts):
        found, value = want(view)
        return found, Notes(trait="want", value=value)
    return None, Notes()


def look_at(view: Viewpoint, heard: Heard, who: Entity) -> Reply:
    """A look at somebody's hands is not answered with their collar."""
    if not heard.part:
        return Reply(look(view, who), who, Notes())
    piles = (
        [row for row in pile if mentions(row, [heard.part])] for pile in view.rows_for(who, "looks")
    )
    if found := view.deck.one_of(*piles):
        return Reply(found, who, Notes())
    asked = word("oracle.what_part", who=who.label, part=heard.part.lower())
    return hand_back(view, who, "hand_back", Notes(question=asked), asked)


def of_a_mortal(view: Viewpoint, heard: Heard, who: Entity) -> Reply | None:
    if heard.does in SENSING:
        return look_at(view, heard, who)
    does = TAKEN_AS.get(heard.does, heard.does)
    warmth = WARMTH.get(does, 0)
    stance = "cold" if warmth < 0 else who.stance
    row = view.deck.draw(
        lambda file: file.replies,
        lambda row: (row.to, row.stance) == (does, stance),
        needed=True,
    )
    if not row:
        return None
    opens_up = stance != "cold" and (who.warmth > 1 or does in ("greet", "approach", "comfort"))
    more, notes = confidence(view, who) if opens_up else (None, Notes())
    found, news = drawn(row), NEWS.search(heard.text) if heard.does == "tell" else None
    if news and (lead := view.deck.frame("told", what=swapped(news[1], TURNED))):
        found = lead.then(found)
    if found and more and found.text.endswith('"') and more.text.startswith('"'):
        more = more._replace(text=word("oracle.goes_on", said=more.text))
    return Reply(found.then(more) if found else more, who, notes.but(warmth=warmth))


def of_an_animal(view: Viewpoint, heard: Heard, animal: Entity) -> Reply:
    field = OF_AN_ANIMAL.get(heard.does, "greets")
    is_fed = heard.does in ("feed", "offer", "give", "put", "toss", "pour")
    own, general = view.rows_for(animal, field)
    found = view.deck.frame("animal.feed") if is_fed else view.deck.one_of(own)
    found = found or (view.deck.frame("animal.call", needed=False) if field == "greets" else None)
    one = (
        replace(animal, spelled=f"nearest {animal.noun}", plural=False) if animal.plural else animal
    )
    return Reply(
        found or view.deck.one_of(own, general, needed=True), one, Notes(subject=animal.label)
    )


def finding(view: Viewpoint, heard: Heard, thing: Entity) -> Reply:
    """What is written on a thing, or kept in it. A mere detail would not say."""
    trait = FINDS[heard.does]
    if fact := next((each for each in thing.facts if each.trait == trait), None):
        return restated(view, heard, thing, fact)
    found, value = of_the_kind(view, thing, trait)
    if found:
        return Reply(found, thing, Notes(trait=trait, value=value))
    asked = word(f"oracle.what_{heard.does}", who=thing.label)
    return hand_back(view, thing, "hand_back", Notes(trait=trait, question=asked), asked)


def of_a_thing(view: Viewpoint, heard: Heard, thing: Entity) -> Reply | None:
    deck, does = view.deck, heard.does
    if does in FINDS:
        return finding(view, heard, thing)
    if does == "sniff":
        found, value = truth(view, thing, "smell")
        return Reply(found, thing, Notes(trait="smell", value=value))
    own = {"sound": "sounds", "listen": "sounds", "move": "feels"}.get(does)
    if own and (found := deck.one_of(view.rows_for(thing, own)[0])):
        return Reply(found, thing, Notes())
    if does in ("look", "approach", "listen"):
        return Reply(look(view, thing), thing, Notes())
    if does == "touch":
        return Reply(deck.one_of(*view.rows_for(thing, "feels"), needed=True), thing, Notes())
    found = deck.frame(f"deed.{does}", needed=does not in LEAD_INS) or deck.frame(f"small.{does}")
    if not found and does in LEAD_INS and (lead := deck.frame(LEAD_INS[does])):
        found = lead.then(look(view, thing))
    found = found or deck.frame("small.done")
    return Reply(found, thing, Notes()) if found else None


def reaction(view: Viewpoint, heard: Heard) -> Reply | None:
    """None, if it is no such thing."""
    is_aimless = heard.does in (*SENSING, "settle", "approach", "go")
    target = heard.target or (view.chapter.place if is_aimless else None)
    if heard.does == "muse" or (heard.does == "perform" and not heard.speaker):
        use = "muse" if heard.does == "muse" else "small.perform"
        return Reply(view.deck.frame(use), view.chapter.place, Notes())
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
