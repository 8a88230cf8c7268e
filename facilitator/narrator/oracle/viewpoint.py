"""The open scene as an AI Eye sees it: who is there, what is wrong, what the Seeker just did."""

from collections.abc import Callable, Sequence
from functools import cached_property

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Deck, Drawn, R
from facilitator.narrator.oracle.listening import (
    HARD,
    RISKS,
    RISKY,
    SAFE,
    Heard,
    heard_in,
    may_be_daring,
)
from facilitator.narrator.oracle.quoting import is_well_spelled
from facilitator.narrator.oracle.sides import Sides, sides_of
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import Bizarre, Danger, Deed, OracleFile
from facilitator.text.phrases import ear, phrasebook
from facilitator.text.story import Passage, told
from facilitator.text.story_model import story_labels
from facilitator.text.words import keywords, mentions, stem, unquoted, words
from facilitator.world.chapter import FRAMING, RECENT, Chapter
from facilitator.world.entities import PRONOUNS, Entity, bystander
from facilitator.world.notes import Notes, notes_on
from facilitator.world.rescues import is_of_the_endangered, is_put_right
from facilitator.world.utterances import defers, tells
from facilitator.world.world import World

# Deeds that are a way of stepping in, whoever or whatever they name.
RESCUES = ("shield",)
FIRST_AID = (*RESCUES, "mend", "plunge", "force")
PLAIN_DEEDS = {
    **dict.fromkeys(("read", "listen", "sniff", "open"), "look"),
    **dict.fromkeys(("go", "settle"), "approach"),
    **{"comfort": "comfort", "threaten": "defy", "offer": "give", "write": "perform"},
}
STEPPING_IN = ("bid", "request", "offer", "buy", "help", "warn", "move", "take", "use")
ASIDE_FROM_DANGER = ("perform", "steal", "burn", "look", "approach")


def verbs_in(action: str) -> str:
    """A word after "the" or "my" is a thing, not a deed: "the light", "my hand"."""
    said, things = words(unquoted(action)), phrasebook().lists["determiners"]
    pairs = zip(["", *said], said, strict=False)
    return " ".join(word for before, word in pairs if before not in things)


class Viewpoint:
    def __init__(self, world: World, state: State, *key: object) -> None:
        self.world, self.story, self.book, self.state = world, world.story, world.book, state
        self.deck, self._heard = Deck(world, state, *key), dict[str, Heard]()

    def mood(self, seat: Name) -> str | None:
        eye = self.deck.rulebook.eye(seat)
        return eye.mood if eye else None

    def element(self, kind: Verb) -> Passage | None:
        given = self.state.scene.given(kind)
        return self.story.passage(given.texts[0]) if given else None

    def element_text(self, kind: Verb) -> str:
        return told(self.story, self.state.scene.given(kind))

    def _row(self, kind: Verb, table: Callable[[OracleFile], Sequence[R]]) -> R | None:
        passage = self.element(kind)
        keys = passage.source.split() if passage else []
        return next((row for row in self.deck.everything(table) if row.key in keys), None)

    @cached_property
    def chapter(self) -> Chapter:
        return self.world.here(self.state)

    @cached_property
    def cast(self) -> list[Entity]:
        return self.chapter.cast or [bystander()]

    def rows_for(self, entity: Entity, field: str) -> tuple[Sequence[str], Sequence[str]]:
        """Those of its kind, then those that suit anything of its sort."""
        return getattr(entity.kind, field, ()), getattr(
            self.world.lexicon.general(entity.sort), field
        )

    @cached_property
    def danger(self) -> Danger | None:
        return self._row(Verb.DANGER, lambda file: file.dangers)

    @cached_property
    def bizarre(self) -> Bizarre | None:
        return self._row(Verb.BIZARRE, lambda file: file.bizarre)

    @cached_property
    def sides(self) -> Sides:
        return sides_of(self.chapter, self.element_text(Verb.DANGER))

    @cached_property
    def _endangered(self) -> Entity | None:
        passage = self.element(Verb.DANGER)
        if not passage:
            return None
        named = (
            entity for _, entity in self.chapter.found_in(passage.words) if entity in self.cast
        )
        subject = self.chapter.labelled(notes_on(passage).subject)
        return subject or self.sides.threatened or next(named, None)

    @cached_property
    def victim(self) -> Entity:
        found = self._endangered
        return found if found and not found.is_missed else self.cast[0]

    def addressee(self, text: str) -> Entity:
        """Whom the words name or point at; failing that, the one in danger."""
        said = set(words(text))
        by_pronoun = (
            m for m in (self.victim, *self.cast) if said & {m.pronoun, *PRONOUNS[m.pronoun]}
        )
        return next((m for m in self.cast if m.is_named_in(text)), next(by_pronoun, self.victim))

    def heard(self, text: str) -> Heard:
        if text not in self._heard:
            self._heard[text] = heard_in(self.chapter, text)
        return self._heard[text]

    def is_in_doubt(self, action: str) -> bool:
        return not self.heard(action).does and may_be_daring(action)

    def _worded_deed(self, action: str) -> Deed | None:
        """A deed's own words count where the model is unsure, or does not know it, as in a pack."""
        is_unsure, known = self.is_in_doubt(action), story_labels()["does"]
        deeds = (each for each in self.deck.everything(lambda file: file.deeds) if each.call)
        open_to_words = (each for each in deeds if is_unsure or each.name not in known)
        return next(
            (each for each in open_to_words if mentions(verbs_in(action), each.words)), None
        )

    def deed(self, action: str) -> Deed | None:
        does = self.heard(action).does
        is_talk = does == "ask" or does in ear().lists["spoken"]
        name = PLAIN_DEEDS.get(does, "talk" if is_talk else does)
        named = (each for each in self.deck.everything(lambda f: f.deeds) if each.name == name)
        return self._worded_deed(action) or next(named, None)

    def _dared(self, action: str) -> str:
        """The least that it risks, if it began as one of the oracle's ideas."""
        told = (each for each in self.chapter.passages[::-1][:RECENT] if each.words == action)
        return next((self.chapter.notes[each.id].risk for each in told), "")

    def risk(self, action: str) -> str:
        """One of RISKS."""
        heard, dared = self.heard(action), self._dared(action)
        if deed := self._worded_deed(action):
            found = RISKY if deed.call == "perilous" else HARD
        elif heard.does == "threaten":
            found = RISKY
        elif heard.does in STEPPING_IN and self.names_the_danger(action):
            found = HARD
        else:
            found = heard.detail if heard.detail in RISKS else SAFE
        return HARD if dared == HARD else max(found, dared or SAFE, key=RISKS.index)

    @property
    def has_struck(self) -> bool:
        return any(each.strikes for each in self.chapter.notes.values())

    @property
    def is_over(self) -> bool:
        """Whether the danger has run its course, one way or another."""
        is_moot = bool(self._endangered and self._endangered.is_missed)
        return self.has_struck or is_moot or is_put_right(self.chapter)

    def plea(self, who: Entity) -> Drawn | None:
        is_in_it = who is self.victim and not self.is_over
        return self.deck.follow_up(self.danger, "plea") if is_in_it else None

    @cached_property
    def actions(self) -> int:
        """The Seeker's in this scene. To answer the Eyes, or to state a fact, is not to act."""
        scene, answers = self.state.scene, self.chapter.answers
        own = (p for p in self.chapter.of_kind(Verb.NARRATE)[-RECENT:] if p.speaker == scene.seeker)
        idle = sum(p.id in answers or tells(p.words) or defers(p.words) for p in own)
        return max(scene.seeker_actions - idle, 0)

    def may_quote(self, said: str) -> bool:
        frame = " ".join(
            each.words for each in self.chapter.passages[:RECENT] if each.kind in FRAMING
        )
        return is_well_spelled(self.world.lexicon, said, frame)

    def _shared(self, text: str, kind: Verb) -> set[str]:
        vague = set(map(stem, self.book.lists["vague"]))
        return (keywords(text) & keywords(self.element_text(kind))) - vague

    def names_the_danger(self, action: str) -> bool:
        """Beyond naming the one whom it falls on, or what the player put in the place."""
        shared = self._shared(action, Verb.DANGER) - keywords(
            f"{self.deck.place} {self.victim.label}"
        )
        keyed = self.danger and [w for w in self.danger.words if not mentions(self.deck.place, [w])]
        return len(shared) > 1 or bool(keyed and mentions(action, keyed))

    def meets_danger(self, action: str) -> bool:
        """Whether the words plainly deal with the danger, or with somebody who is in it."""
        deed, target, passage = (
            self.deed(action),
            self.heard(action).target,
            self.element(Verb.DANGER),
        )
        is_in_it = target and (target is self.victim or (passage and target.text == passage.id))
        steps_in = deed and (
            deed.name in RESCUES or (deed.call and is_in_it and deed.name not in ASIDE_FROM_DANGER)
        )
        meets = steps_in or self._dared(action) or self.names_the_danger(action)
        return bool(meets) and not self.is_over

    def is_a_rescue(self, action: str) -> bool:
        """A daring deed for the very one who is in danger."""
        heard = self.heard(action)
        is_for_them = heard.target is self._endangered and is_of_the_endangered(
            self.chapter, action
        )
        is_daring = heard.does in FIRST_AID and self.risk(action) != SAFE
        return is_for_them and is_daring and not self.is_over

    def meets_bizarre(self, text: str) -> bool:
        if mentions(text, (*self.book.lists["bizarre"], "thing that is wrong")):
            return True
        own = self._shared(text, Verb.BIZARRE) - self._shared(text, Verb.DANGER)
        return bool(own - keywords(self.deck.place))

    def line(
        self,
        seat: Name,
        intent: str,
        found: Drawn | None,
        who: Entity | None = None,
        notes: Notes | None = None,
    ) -> Proposal | None:
        if not found:
            return None
        who = who or self.victim
        if notes:
            notes = notes.but(subject=notes.subject or who.label)
        return proposal(seat, intent, who.fill(found.text), found.source, notes)
