"""How AI Eyes answer the Seeker in play: at most two lines, and never for the Fetish."""

from hashlib import blake2b

from facilitator.core.base import Name, chance
from facilitator.core.terms import Verb
from facilitator.language.text import keywords, listed, sentences, words
from facilitator.language.wording import word
from facilitator.narrator.cast import Mortal
from facilitator.narrator.cues import Proposal, proposal
from facilitator.narrator.deck import Drawn, drawn
from facilitator.narrator.stage import Stage

REMARK = "remark"
CONVERSATION = ("talk", "persuade", "comfort")
SENSES = ("sound", "smell", "touch", "sight")
YES_CHANCE, EVENT_CHANCE, RISKY_CHANCE = 0.65, 0.4, 0.5


def speech(stage: Stage, who: Mortal) -> Drawn | None:
    """Someone in trouble speaks of that first; then of themselves, a little more each time."""
    deck = stage.deck
    plea = deck.follow_up(stage.danger, "plea") if who == stage.victim else None
    return plea or deck.follow_up(who.row, "says") or act(stage, "talk")


def act(stage: Stage, after: str | None, *, risky: bool = False) -> Drawn | None:
    rows = stage.deck.draw(
        lambda f: f.actions, lambda row: (row.after, row.risky) == (after, risky)
    )
    return drawn(rows)


def reaction(stage: Stage, seat: Name, action: str) -> Proposal | None:
    deed, who = stage.deed(action), stage.addressee(action)
    name, found = deed.name if deed else None, None
    introduces = f"{who.row and who.row.key}.name"
    if name == "talk" and who.row and "name" in words(action) and stage.deck.is_fresh(introduces):
        return proposal(seat, Verb.NARRATE, word("bare.named", who=who.label), introduces)
    examines = name == "look" and not who.is_named_in(action) and not stage.meets_danger(action)
    if name not in CONVERSATION and (stage.meets_bizarre(action) or examines):
        sense = stage.deck.draw(lambda file: file.details) if examines else None
        closer = (
            stage.deck.follow_up(stage.bizarre, "closer") if stage.meets_bizarre(action) else None
        )
        found = closer or drawn(sense)
    if not found and (name in CONVERSATION or (name == "approach" and who.is_named_in(action))):
        found = speech(stage, who)
    if not found and not name and stage.meets_danger(action):
        found, who = stage.deck.follow_up(stage.danger, "plea"), stage.victim
    if not found and name == "look" and stage.meets_danger(action):
        found, who = stage.deck.follow_up(stage.danger, "why"), stage.victim
    return stage.line(seat, Verb.NARRATE, found or act(stage, name) or act(stage, None), who)


def echo(stage: Stage) -> Drawn | None:
    """The price of an earlier rite, brought back."""
    for mark in stage.state.seeker.marks:
        source = blake2b(mark.echo.encode(), digest_size=6).hexdigest()
        if mark.echo and stage.deck.is_fresh(source) and stage.deck.allows(mark.echo):
            return Drawn(mark.echo, source)
    return None


def pressure(stage: Stage, seat: Name, action: str) -> Proposal | None:
    """The world moves too: an old mark shows, the danger comes closer, something happens."""
    deck, actions = stage.deck, stage.state.scene.seeker_actions
    deed = stage.deed(action)
    stepping_in = bool(deed and deed.call) and stage.settles_danger(action)
    if actions == 1 and not stepping_in:
        return stage.line(seat, Verb.NARRATE, echo(stage))
    # An uncalled action settles nothing, and the Seeker should see that at once.
    if (stepping_in or actions % 2 == 0) and (worse := deck.follow_up(stage.danger, "worsens")):
        return stage.line(seat, Verb.NARRATE, worse)
    if mark := echo(stage):
        return stage.line(seat, Verb.NARRATE, mark)
    free = [mortal for mortal in stage.cast if mortal != stage.victim]
    who, roll = deck.dice.choice(free or stage.cast), deck.dice.random()
    if roll < EVENT_CHANCE:
        event = deck.draw(lambda file: file.events, mood=stage.mood(seat))
        return stage.line(seat, Verb.NARRATE, drawn(event), who)
    if free and roll < EVENT_CHANCE + RISKY_CHANCE:
        return stage.line(seat, Verb.NARRATE, act(stage, None, risky=True), who)
    return None


def answer_row(stage: Stage, to: str) -> Drawn | None:
    return drawn(stage.deck.draw(lambda file: file.answers, lambda row: row.to == to, needed=True))


def whether(stage: Stage, question: str) -> Drawn | None:
    """What is established is so, and the same question always gets the same answer."""
    scene = stage.state.scene
    asked = keywords(question) - keywords("still really anyone anything see")
    known = keywords(" ".join(stage.element_text(each.kind) for each in scene.contributions))
    luck = chance(stage.state.seed, scene.number, *sorted(asked)).random()
    return answer_row(stage, "yes" if (asked and asked <= known) or luck < YES_CHANCE else "no")


def answer(stage: Stage, seat: Name, text: str) -> Proposal | None:
    question, deck, who = sentences(text)[-1], stage.deck, stage.addressee(text)

    def asks(kind: str) -> bool:
        return stage.book.has_shape(question, f"asks_{kind}")

    found: Drawn | None = None
    if question.casefold().startswith(f"{who.label.casefold()},"):
        return stage.line(seat, REMARK, speech(stage, who) or answer_row(stage, "mind"), who)
    if asks("who") or (words(question)[:2] == ["who", "is"] and who.is_named_in(question)):
        cast = (f"{m.label}, the {m.row.role}" if m.row else m.label for m in stage.cast)
        return proposal(seat, REMARK, word("bare.who", cast=listed(cast)))
    if asks("mind"):
        found = answer_row(stage, "mind")
    elif asks("want") and not asks("whether"):
        found = speech(stage, who)
    elif stage.meets_bizarre(question) and not asks("whether"):
        found = deck.follow_up(stage.bizarre, "closer")
    elif (asks("why") or stage.meets_danger(question)) and not asks("whether"):
        found = deck.follow_up(stage.danger, "why") or deck.follow_up(stage.danger, "worsens")
        who = stage.victim
    elif asks("doing"):
        found = act(stage, None)
    elif sense := next((sense for sense in SENSES if asks(sense)), None):
        found = drawn(deck.draw(lambda file: file.details, lambda row: row.sense == sense))
    elif asks("whether"):
        found = whether(stage, question)
    kind = next((kind for kind in ("where", "when", "thing") if asks(kind)), "open")
    return stage.line(seat, REMARK, found or answer_row(stage, kind), who)
