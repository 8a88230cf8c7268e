"""How AI Eyes answer the Seeker in play: at most two lines, and never for the Fetish."""

from hashlib import blake2b

from facilitator.core.base import Name, chance
from facilitator.core.terms import Verb
from facilitator.narrator.cues import next_to_speak
from facilitator.narrator.oracle import judging
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.text.catalogue import word
from facilitator.text.story import prose
from facilitator.text.words import keywords, listed, sentences, words
from facilitator.world.mortals import Mortal

REMARK = "remark"
CONVERSATION = ("talk", "persuade", "comfort")
SENSES = ("sound", "smell", "touch", "sight")
YES_CHANCE, EVENT_CHANCE, RISKY_CHANCE = 0.65, 0.4, 0.5


def speech(view: Viewpoint, who: Mortal) -> Drawn | None:
    """Someone in trouble speaks of that first; then of themselves, a little more each time."""
    deck = view.deck
    plea = deck.follow_up(view.danger, "plea") if who == view.victim else None
    return plea or deck.follow_up(who.row, "says") or act(view, "talk")


def act(view: Viewpoint, after: str | None, *, risky: bool = False) -> Drawn | None:
    rows = view.deck.draw(lambda f: f.actions, lambda row: (row.after, row.risky) == (after, risky))
    return drawn(rows)


def reaction(view: Viewpoint, seat: Name, action: str) -> Proposal | None:
    deed, who = view.deed(action), view.addressee(action)
    name, found = deed.name if deed else None, None
    introduces = f"{who.row and who.row.key}.name"
    if name == "talk" and who.row and "name" in words(action) and view.deck.is_fresh(introduces):
        return proposal(seat, Verb.NARRATE, word("bare.named", who=who.label), introduces)
    examines = name == "look" and not who.is_named_in(action) and not view.meets_danger(action)
    if name not in CONVERSATION and (view.meets_bizarre(action) or examines):
        sense = view.deck.draw(lambda file: file.details) if examines else None
        closer = view.deck.follow_up(view.bizarre, "closer") if view.meets_bizarre(action) else None
        found = closer or drawn(sense)
    if not found and (name in CONVERSATION or (name == "approach" and who.is_named_in(action))):
        found = speech(view, who)
    if not found and not name and view.meets_danger(action):
        found, who = view.deck.follow_up(view.danger, "plea"), view.victim
    if not found and name == "look" and view.meets_danger(action):
        found, who = view.deck.follow_up(view.danger, "why"), view.victim
    return view.line(seat, Verb.NARRATE, found or act(view, name) or act(view, None), who)


def echo(view: Viewpoint) -> Drawn | None:
    """The price of an earlier rite, brought back."""
    for mark in view.state.seeker.marks:
        source = blake2b(mark.echo.encode(), digest_size=6).hexdigest()
        if mark.echo and view.deck.is_fresh(source) and view.deck.allows(mark.echo):
            return Drawn(mark.echo, source)
    return None


def pressure(view: Viewpoint, seat: Name, action: str) -> Proposal | None:
    """The world moves too: an old mark shows, the danger comes closer, something happens."""
    deck, actions = view.deck, view.state.scene.seeker_actions
    deed = view.deed(action)
    stepping_in = bool(deed and deed.call) and view.settles_danger(action)
    if actions == 1 and not stepping_in:
        return view.line(seat, Verb.NARRATE, echo(view))
    # An uncalled action settles nothing, and the Seeker should see that at once.
    if (stepping_in or actions % 2 == 0) and (worse := deck.follow_up(view.danger, "worsens")):
        return view.line(seat, Verb.NARRATE, worse)
    if mark := echo(view):
        return view.line(seat, Verb.NARRATE, mark)
    free = [mortal for mortal in view.cast if mortal != view.victim]
    who, roll = deck.dice.choice(free or view.cast), deck.dice.random()
    if roll < EVENT_CHANCE:
        event = deck.draw(lambda file: file.events, mood=view.mood(seat))
        return view.line(seat, Verb.NARRATE, drawn(event), who)
    if free and roll < EVENT_CHANCE + RISKY_CHANCE:
        return view.line(seat, Verb.NARRATE, act(view, None, risky=True), who)
    return None


def answer_row(view: Viewpoint, to: str) -> Drawn | None:
    return drawn(view.deck.draw(lambda file: file.answers, lambda row: row.to == to, needed=True))


def whether(view: Viewpoint, question: str) -> Drawn | None:
    """What is established is so, and the same question always gets the same answer."""
    scene = view.state.scene
    asked = keywords(question) - keywords("still really anyone anything see")
    known = keywords(" ".join(view.element_text(each.kind) for each in scene.contributions))
    luck = chance(view.state.seed, scene.number, *sorted(asked)).random()
    return answer_row(view, "yes" if (asked and asked <= known) or luck < YES_CHANCE else "no")


def answer(view: Viewpoint, seat: Name, text: str) -> Proposal | None:
    question, deck, who = sentences(text)[-1], view.deck, view.addressee(text)

    def asks(kind: str) -> bool:
        return view.book.has_shape(question, f"asks_{kind}")

    found: Drawn | None = None
    if question.casefold().startswith(f"{who.label.casefold()},"):
        return view.line(seat, REMARK, speech(view, who) or answer_row(view, "mind"), who)
    if asks("who") or (words(question)[:2] == ["who", "is"] and who.is_named_in(question)):
        cast = (f"{m.label}, the {m.row.role}" if m.row else m.label for m in view.cast)
        return proposal(seat, REMARK, word("bare.who", cast=listed(cast)))
    if asks("mind"):
        found = answer_row(view, "mind")
    elif asks("want") and not asks("whether"):
        found = speech(view, who)
    elif view.meets_bizarre(question) and not asks("whether"):
        found = deck.follow_up(view.bizarre, "closer")
    elif (asks("why") or view.meets_danger(question)) and not asks("whether"):
        found = deck.follow_up(view.danger, "why") or deck.follow_up(view.danger, "worsens")
        who = view.victim
    elif asks("doing"):
        found = act(view, None)
    elif sense := next((sense for sense in SENSES if asks(sense)), None):
        found = drawn(deck.draw(lambda file: file.details, lambda row: row.sense == sense))
    elif asks("whether"):
        found = whether(view, question)
    kind = next((kind for kind in ("where", "when", "thing") if asks(kind)), "open")
    return view.line(seat, REMARK, found or answer_row(view, kind), who)


def response(view: Viewpoint) -> Verb | None:
    scene = view.state.scene
    if view.state.has_human_eye:
        # People lead. An AI Eye speaks only for a mortal of the oracle's who is named.
        who = view.addressee(said := prose(view.story, scene.latest))
        return Verb.NARRATE if who.row and who.is_named_in(said) else None
    return (judging.verdict(view) if scene.acted else None) or Verb.NARRATE


def lines(view: Viewpoint, seat: Name) -> list[Proposal | None]:
    state, said = view.state, prose(view.story, view.state.scene.latest)
    if not state.scene.acted:
        return [answer(view, seat, said)]
    first = reaction(view, seat, said)
    return [first, None if state.has_human_eye else pressure(view, next_to_speak(state, 1), said)]
