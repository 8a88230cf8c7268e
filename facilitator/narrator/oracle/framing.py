"""The oracle's places, elements and details."""

from functools import reduce

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Drawn, drawn
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import Person
from facilitator.text.catalogue import word
from facilitator.text.words import fold
from facilitator.world.chapter import Chapter
from facilitator.world.departures import gone_from
from facilitator.world.entities import Entity, drawn_mortal
from facilitator.world.notes import Notes
from facilitator.world.utterances import is_a_deed

REUNION_CHANCE, PAIR_CHANCE, STRANGER_CHANCE, OWN_CHANCE = 0.75, 0.25, 0.4, 0.6
MOST_OWN, ON_THE_FETISH = 2, 0.25


def was_met(chapter: Chapter, mortal: Entity) -> bool:
    """Somebody who only came up in an Eye's telling may never have been face to face."""
    staged = chapter.of_kind(Verb.PLACE, Verb.PEOPLE)
    own = (each for each in chapter.of_kind(Verb.NARRATE) if each.speaker == chapter.seeker)
    deeds = (each for each in own if is_a_deed(each.words))
    return any(mortal.is_called_in(each.words) for each in (*staged, *deeds))


def reunion(view: Viewpoint) -> tuple[Drawn, Notes] | None:
    """Somebody or something from an earlier scene. What a person made up comes first."""
    deck, past = view.deck, view.world.past(view.state)
    ruled_out = {notes.recalls for chapter in past for notes in chapter.notes.values()}
    ruled_out |= gone_from(past)
    known = [
        e
        for chapter in past
        for e in chapter.entities
        if (e in chapter.met or (e.is_own and e.sort != "mortal")) and e.label not in ruled_out
    ]
    known = [e for e in deck.dice.sample(known, len(known)) if not view.chapter.labelled(e.label)]
    for each in sorted(known, key=lambda e: (not e.is_own, e.sort != "mortal", not e.name)):
        if each.row:
            found = deck.follow_up(each.row, "returns")
        elif each.sort == "mortal" and any(was_met(chapter, each) for chapter in past):
            found = drawn(deck.draw(lambda file: file.reunions, needed=True))
        elif each.sort == "mortal":
            found = deck.frame("heard_of")
        else:
            travels = each.is_own and (each.sort == "animal" or each.is_small)
            found = deck.frame("keepsake") if travels else None
        if found and deck.allows(each.label):
            return found._replace(text=each.fill(found.text)), Notes(recalls=each.label)
    return None


def stranger(view: Viewpoint, mood: str | None) -> Drawn | None:
    chapter, seats = view.chapter, {fold(seat.name) for seat in view.state.seats}

    def is_new(row: Person) -> bool:
        is_taken = fold(row.name) in seats or chapter.labelled(row.name)
        return not (is_taken or chapter.labelled(f"the {row.role}"))

    row = view.deck.draw_for_the_place(lambda file: file.people, is_new, mood=mood)
    return Drawn(drawn_mortal(row).fill(row.text), row.key) if row else None


def people(view: Viewpoint, seat: Name) -> Proposal | None:
    """Those whom the place has already, then a stranger, then perhaps an old acquaintance."""
    deck, mood, lines = view.deck, view.mood(seat), list[Drawn | None]()
    own = [each for each in view.chapter.cast if each.is_own and deck.allows(each.label)]
    for each in own[:MOST_OWN]:
        if seen := deck.one_of(*view.rows_for(each, "looks"), needed=True):
            lines.append(seen._replace(text=each.fill(seen.text)))
    back = reunion(view) if deck.dice.random() < REUNION_CHANCE else None
    more = deck.dice.random() < (STRANGER_CHANCE if lines else PAIR_CHANCE) and not back
    lines += [stranger(view, mood) for _ in range((not lines) + more)]
    if not (told := [each for each in (*lines, back and back[0]) if each]):
        return None
    text, source = reduce(Drawn.then, told)
    notes = (back[1] if back else Notes()).but(subject=own[0].label if own else "")
    return proposal(seat, Verb.PEOPLE, text, source, notes)


def bizarre(view: Viewpoint, seat: Name) -> Proposal | None:
    """Often on something that the player put there."""
    deck = view.deck
    own = [
        e
        for e in view.chapter.entities
        if e.is_own and e.sort in ("thing", "animal") and e.kind and deck.allows(e.label)
    ]
    if own and deck.dice.random() < OWN_CHANCE:
        thing = own[-1] if deck.dice.random() < OWN_CHANCE else deck.dice.choice(own)
        if found := deck.one_of(view.rows_for(thing, "bizarre")[0]):
            return view.line(seat, Verb.BIZARRE, found, thing)
    row = deck.draw_for_the_place(lambda file: file.bizarre, mood=view.mood(seat))
    return view.line(seat, Verb.BIZARRE, drawn(row))


def element(view: Viewpoint, seat: Name, kind: Verb) -> Proposal | None:
    deck, mood = view.deck, view.mood(seat)
    if kind is Verb.PEOPLE:
        return people(view, seat)
    if kind is Verb.PLACE:
        place = deck.draw(lambda file: file.places, anywhere=True, needed=True)
        return view.line(seat, kind, drawn(place))
    if kind is Verb.BIZARRE:
        return bizarre(view, seat)
    if kind is Verb.DANGER:
        is_theirs = deck.dice.random() < ON_THE_FETISH
        danger = deck.draw_for_the_place(
            lambda file: file.dangers,
            lambda row: row.on_fetish == is_theirs,
            mood=mood,
        ) or deck.draw(lambda file: file.dangers, needed=True)
        notes = Notes(on_fetish=bool(danger and danger.on_fetish))
        own = [each for each in view.cast if each.is_own and deck.dice.random() < OWN_CHANCE]
        return view.line(seat, kind, drawn(danger), deck.dice.choice(own or view.cast), notes)
    return view.line(seat, kind, drawn(deck.draw_for_the_place(lambda f: f.details, mood=mood)))


def bare(seat: Name, kind: Verb) -> Proposal:
    """For when the table's limits rule out every row: the game must still go on."""
    return proposal(seat, kind, word(f"bare.{kind}"))
