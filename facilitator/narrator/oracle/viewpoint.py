"""The open scene as an AI Eye sees it: who is there, what is wrong, what the Seeker just did."""

from collections.abc import Callable, Sequence
from functools import cached_property

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.narrator.oracle.deck import Deck, Drawn, R
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.rulebook.oracle import Bizarre, Danger, Deed, OracleFile
from facilitator.text.phrases import phrasebook
from facilitator.text.story import Passage, told
from facilitator.text.words import keywords, mentions, position, stem, unquoted, words
from facilitator.world.chapter import Chapter
from facilitator.world.entities import PRONOUNS, Entity, bystander
from facilitator.world.notes import Notes, notes_on
from facilitator.world.world import World

# Deeds that are a way of stepping in, whoever or whatever they name.
RESCUES = ("shield",)
ASIDE_FROM_DANGER = ("perform", "steal", "burn", "look", "approach")


def verbs_in(action: str) -> str:
    """A word after "the" or "my" is a thing, not a deed: "the light", "my hand"."""
    said, things = words(unquoted(action)), phrasebook().lists["determiners"]
    pairs = zip(["", *said], said, strict=False)
    return " ".join(word for before, word in pairs if before not in things)


class Viewpoint:
    def __init__(self, world: World, state: State, *key: object) -> None:
        self.world, self.story, self.book, self.state = world, world.story, world.book, state
        self.deck = Deck(world, state, *key)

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
    def victim(self) -> Entity:
        passage = self.element(Verb.DANGER)
        if not passage:
            return self.cast[0]
        named = (
            entity for _, entity in self.chapter.found_in(passage.words) if entity in self.cast
        )
        return self.chapter.labelled(notes_on(passage).subject) or next(named, None) or self.cast[0]

    def addressee(self, text: str) -> Entity:
        """Whom the words name or point at; failing that, the one in danger."""
        said = set(words(text))
        by_pronoun = (
            m for m in (self.victim, *self.cast) if said & {m.pronoun, *PRONOUNS[m.pronoun]}
        )
        return next((m for m in self.cast if m.is_named_in(text)), next(by_pronoun, self.victim))

    def deed(self, action: str) -> Deed | None:
        """The riskiest thing that an action does; speech alone is talk."""
        deeds = [deed for file in self.deck.rulebook.oracle for deed in file.deeds]
        verbs = verbs_in(action)
        found = [(deed, at) for deed in deeds if (at := position(verbs, deed.words)) is not None]
        found.sort(key=lambda each: (each[0].call is None, each[1]))
        talk = next((deed for deed in deeds if deed.name == "talk"), None)
        addressed = any(action.casefold().startswith(f"{m.label.casefold()},") for m in self.cast)
        if talk and (addressed or (found and max(found, key=lambda each: each[1])[0] is talk)):
            return talk  # Whatever came before it, speech that ends a line wants an answer.
        if found and found[0][0].call:
            return found[0][0]
        spoken = unquoted(action) != action or any(deed is talk for deed, _ in found)
        return talk if spoken else found[0][0] if found else None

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
        """Whether the words plainly deal with the danger, or with the one it falls on."""
        deed, victim = self.deed(action), self.victim
        at_victim = victim.is_named_in(action) or PRONOUNS[victim.pronoun][0] in words(action)
        steps_in = deed is not None and (
            deed.name in RESCUES
            or bool(deed.call and at_victim and deed.name not in ASIDE_FROM_DANGER)
        )
        return steps_in or self.names_the_danger(action)

    def settles_danger(self, action: str) -> bool:
        """A scene's deciding action is taken to be about its danger, unless it looks elsewhere."""
        deed = self.deed(action)
        on_bizarre = len(self._shared(action, Verb.BIZARRE)) > 1
        elsewhere = on_bizarre or not deed or deed.name in ASIDE_FROM_DANGER
        return self.meets_danger(action) or not elsewhere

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
        if notes or intent == Verb.DANGER:
            notes = (notes or Notes()).but(subject=(notes and notes.subject) or who.label)
        return proposal(seat, intent, who.fill(found.text), found.source, notes)
