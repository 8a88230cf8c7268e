"""One scene's share of the world: its texts, folded in the order of telling."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from facilitator.core.base import TextId
from facilitator.core.terms import ELEMENTS, Verb
from facilitator.rulebook.oracle import Person
from facilitator.text.phrases import is_asked
from facilitator.text.story import Passage
from facilitator.text.words import QUOTE, STRAIGHT, fold, sentences, words
from facilitator.world.departures import departures
from facilitator.world.entities import Entity, Fact, drawn_mortal
from facilitator.world.lexicon import Lexicon
from facilitator.world.mentions import PART, Mention
from facilitator.world.notes import Notes, notes_on
from facilitator.world.stage import Stage
from facilitator.world.utterances import (
    asks,
    defers,
    is_a_deed,
    is_a_question,
    is_a_statement,
    pronoun_in,
    tells,
)

FRAMING = (Verb.PLACE, *ELEMENTS, Verb.DETAIL)
SUPPOSED = (Verb.STAKES, Verb.LETHAL, Verb.RISK)  # What they tell of may never happen.
MOST_ENTITIES, RECENT = 120, 40
NEW_NAME = r"[^\W\d][\w-]+(?: [A-ZÀ-Ý][\w-]+)?"
LETS_CALL = r"(?i:(?:(?:let.?s|i.?ll|we.?ll) )?(?:call|name|rename))"
RENAMINGS = (
    rf"{LETS_CALL} (.+?) (?:to |as )?(?=[A-ZÀ-Ý])({NEW_NAME})\W*",
    rf"(.+?)(?:.s name is| name is| is called| is named|.s called) ({NEW_NAME})(?:, .*)?\W*",
)


def opens_a_clause(text: str, mention: Mention) -> bool:
    return bool(re.search(r"(?:^|[.,;:!] |\b(?:and|where|while) )$", text[: mention.opens]))


def entity_for(mention: Mention, passage: Passage) -> Entity:
    noun, is_part = mention.noun, mention.mark.type == PART
    return Entity(
        mention.spelled.lower() if noun else "",
        noun.kind.sort if noun else "mortal",
        text=passage.id,
        is_own=not (passage.generated or passage.source or is_part),
        is_part=is_part,
    )


class Chapter(Stage):
    def __init__(
        self,
        scene: int,
        lexicon: Lexicon,
        people: Mapping[str, Person],
        earlier: Callable[[str], Entity | None],
        players: Iterable[str],
    ) -> None:
        super().__init__(lexicon, players)
        self.scene, self.seeker, self._people, self._earlier = scene, "", people, earlier
        self.passages: list[Passage] = []
        self.amended = 0  # How many of the world's corrections it has been told of.
        self._asked = ""
        self.notes: dict[TextId, Notes] = {}
        self.answers: set[TextId] = set()  # Texts that settle something, and do nothing.

    def of_kind(self, *kinds: str) -> list[Passage]:
        return [each for each in self.passages if each.kind in kinds]

    @property
    def met(self) -> list[Entity]:
        """The cast, without those whom a danger only brought by and nobody dealt with."""
        people = {each.id for each in self.of_kind(Verb.PEOPLE)}
        seen = (m for m in self.entities if m.sort == "mortal" and (m.is_here or m.was_here))
        return [m for m in seen if m.is_own or m.name or m.text in people or m in self.focus]

    def add(self, passage: Passage) -> None:
        self.passages.append(passage)
        self.notes[passage.id] = notes = notes_on(passage)
        self.seeker = passage.speaker if passage.kind == Verb.PLACE else self.seeker
        is_free = passage.kind not in FRAMING and not passage.generated
        self.players |= {fold(passage.speaker)} - {""}
        if passage.kind in SUPPOSED:
            return
        present = [each for each in self.entities if each.is_here]
        if is_free and passage.speaker == self.seeker:
            self.learn_own_names(passage.words)
        only_renames = is_free and self._renames(passage.words) and not sentences(passage.words)[1:]
        if only_renames or (is_free and self._settles(passage)):
            self.answers.add(passage.id)
        if notes.brings:
            self._read(passage, notes.brings, present=True)
        is_a_reply = passage.generated and passage.kind not in FRAMING and passage.source
        is_a_row = is_a_reply and not notes.invents  # A row declares whom it brings.
        if not (self._bring_in(passage, notes) or is_a_row):
            self._read(passage, passage.words, present=passage.kind in FRAMING)
        if not (passage.generated or passage.source):
            self._see_off(passage, present)
        if is_free:
            self._asked = passage.words
            self._learn_pronouns(passage.words)
        if subject := self.labelled(notes.subject):
            self._note(subject, passage, notes)

    def amend(self, correction: Passage) -> None:
        """A name is one mortal wherever it turns up; "the busker" is one only to one Fetish."""
        self.amended += 1
        notes = notes_on(correction)
        alike = (each for each in self.entities if each.title == notes.subject)
        meant = [each for each in alike if each.name or notes.seeker == self.seeker]
        if notes.value:
            for each in meant:
                each.rename(notes.value)
        else:
            self.entities = [each for each in self.entities if each not in meant]
            self.focus = [each for each in self.focus if each not in meant]

    def _see_off(self, passage: Passage, present: list[Entity]) -> None:
        for who, is_gone in list(departures(self, passage.words)):
            who.is_gone = is_gone
            if passage.kind not in FRAMING and is_a_statement(passage.words):
                self.answers.add(passage.id)
            if is_gone:
                who.is_here, who.was_here = False, who.was_here or who in present
            else:
                who.is_here |= who.was_here

    def _returning(self, label: str, text: TextId) -> Entity | None:
        """With all that was known of them. The earlier scene's entity stays as it was."""
        if not label or not (old := self._earlier(label)):
            return None
        back = replace(old, text=text, facts=[*old.facts], other_names={*old.other_names})
        return replace(back, is_here=False, was_here=False)

    def _bring_in(self, passage: Passage, notes: Notes) -> bool:
        keys = (source.partition(".")[0] for source in passage.source.split())
        rows = [self._people[key] for key in keys if key in self._people]
        for row in rows:
            if all(each.row is not row for each in self.entities):
                back = self._returning(row.name, passage.id)
                self.entities.append(replace(back or drawn_mortal(row, passage.id), is_here=True))
        back = self._returning(notes.recalls, passage.id)
        if back and not self.labelled(notes.recalls):
            self.entities.append(replace(back, is_here=True))
        is_the_oracles = passage.generated and notes.subject
        return passage.kind == Verb.PEOPLE and bool(rows or back or is_the_oracles)

    def _meet(self, mention: Mention, passage: Passage) -> Entity | None:
        noun, entity = mention.noun, self.known_as(mention)
        if not entity:
            # In a row, a name or a person that the lexicon lacks is far likelier a misreading.
            is_a_row = passage.source and not self.notes[passage.id].invents
            is_known = (noun and noun.kind.nouns) or (mention.name and self._earlier(mention.name))
            is_listed = is_known or (mention.is_mortal and not is_a_row)
            is_idle = not (noun or mention.name) or (passage.generated and not is_listed)
            is_idle = is_idle or (
                mention.is_doubtful and passage.kind == Verb.PLACE and not is_known
            )
            if is_idle or len(self.entities) >= MOST_ENTITIES:
                return None
            entity = self._returning(mention.name, passage.id) or entity_for(mention, passage)
            self.entities.append(entity)
        if noun and not entity.kind:
            entity.noun, entity.kind, entity.plural = noun
            entity.spelled = entity.spelled or mention.spelled.lower()
        entity.name = entity.name or mention.name
        entity.pronoun = mention.pronoun if entity.pronoun == "they" else entity.pronoun
        return entity

    def _read(self, passage: Passage, text: str, *, present: bool) -> None:
        found = self.mentions_in(text)
        may_bring = not (passage.generated or passage.id in self.answers or asks(text))
        for mention in found:
            if not (entity := self._meet(mention, passage)):
                continue
            is_quoted = text[: mention.mark.start].translate(STRAIGHT).count(QUOTE) % 2
            is_new = mention.determiner in ("a", "an") or tells(text)
            arrives = (present or (may_bring and is_new)) and not (mention.owns or is_quoted)
            # Scenes may be out of order, so a player's own frame can still put the dead on stage.
            is_staged = present and not passage.generated and opens_a_clause(text, mention)
            entity.is_here |= (
                arrives and not mention.is_absent and (is_staged or not entity.is_gone)
            )
            is_one = entity.is_alive and not entity.plural
            if is_one and entity.pronoun == "they" and not passage.generated:
                end = mention.mark.end
                others = (m.mark.start for m in found if m.mark.start > end and m.is_mortal)
                entity.pronoun = pronoun_in(text[end : next(others, None)])

    def _learn_pronouns(self, text: str) -> None:
        sex = pronoun_in(text)
        if sex != "they" and (meant := self.pointed_at(sex)) and meant.is_own:
            meant.pronoun = sex

    def _note(self, subject: Entity, passage: Passage, notes: Notes) -> None:
        subject.warmth += notes.warmth
        if passage.kind not in FRAMING:
            self.focus = [subject, *(each for each in self.focus if each is not subject)][:RECENT]
            is_met = subject.sort == "mortal" and not (notes.trait or subject.is_gone)
            subject.is_here |= is_met
        if notes.trait:
            settled = (notes.trait, notes.value, passage.words)
            fact = Fact(passage.id, *settled, self._asked, notes.question, notes.is_open)
            kept = (f for f in subject.facts[-RECENT:] if not (f.is_open and f.is_like(fact)))
            subject.facts = [*kept, fact]
        if notes.trait == "name" and notes.value and subject.is_alive:
            subject.rename(notes.value)

    def _renames(self, text: str) -> bool:
        told = (each[:200] for each in sentences(text)[:3] if not is_asked(each))
        tried = (re.fullmatch(way, each) for each in told for way in RENAMINGS)
        if not (found := next(filter(None, tried), None)):
            return False
        old, new = found.groups()
        named = (entity for entity in self.nearest_first() if entity.is_named_in(old))
        if entity := next(named, None) or self.pointed_at("".join(words(old)[-1:])):
            entity.rename(new.title() if new.islower() else new)
        return bool(entity)

    def handed_back(self, before: TextId) -> Entity | None:
        """Whose last fact was left for this text to settle, by the reply just before it."""
        just_told = [each.id for each in self.passages[-RECENT:] if each.id < before][-2:]
        holders = (each for each in self.focus[:1] if each.facts and each.facts[-1].is_open)
        return next((each for each in holders if each.facts[-1].text in just_told), None)

    def _settles(self, passage: Passage) -> bool:
        """What follows a question that was handed back answers it, unless it asks or does more."""
        said, holder = passage.words, self.handed_back(passage.id)
        if not holder or defers(said):
            return False
        if is_a_deed(said) or is_a_question(said):
            return False
        holder.facts[-1] = holder.facts[-1]._replace(text=passage.id, told=said, is_open=False)
        return True
