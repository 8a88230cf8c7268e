"""Who and what a scene holds, and which of them a name, a noun or a pronoun means."""

import re
from collections.abc import Iterable, Iterator

from facilitator.text.phrases import ear
from facilitator.text.words import STRAIGHT, fold, words
from facilitator.world.entities import Entity
from facilitator.world.lexicon import Lexicon, Noun
from facilitator.world.mentions import PRONOUN, Mention, mentions_in

TITLES = ("titles", "titles_she", "titles_he")
INDEFINITE = ("a", "an", "another", "")
OWN_NAME = re.compile(
    r"(?i)\b(?:(?:it'?s|it is|only) me,|my name(?: is|'?s|:)|call me|i(?:'?m| am)(?: called)?) $"
)


class Stage:
    def __init__(self, lexicon: Lexicon, players: Iterable[str]) -> None:
        self._lexicon = lexicon
        self.players = set(map(fold, players))  # With any name that a Fetish has given as its own.
        self.entities: list[Entity] = []
        self.whole = Entity("place", "place", kind=lexicon.general("place"))  # Until one is named.
        self.focus: list[Entity] = []  # What the Seeker has been busy with, the latest first.

    @property
    def place(self) -> Entity:
        return next((each for each in self.entities if each.sort == "place"), self.whole)

    @property
    def cast(self) -> list[Entity]:
        return [each for each in self.entities if each.sort == "mortal" and each.is_here]

    def labelled(self, label: str) -> Entity | None:
        for each in (*self.entities, self.whole):
            if label in (each.label, f"the {each.spelled}", *each.other_names):
                return each
        return next((each for each in self.cast if label and each.is_named_in(label)), None)

    def nearest_first(self) -> list[Entity]:
        own_first = sorted(self.entities, key=lambda each: not each.is_own)
        return list(dict.fromkeys([*self.focus, *own_first]))

    def nearest_mortals(self) -> list[Entity]:
        return [each for each in self.nearest_first() if each.sort == "mortal" and each.is_here]

    def pointed_at(self, word: str, *, mortals_only: bool = False) -> Entity | None:
        """By a pronoun: the last in hand, then the player's own, and mortals before animals."""
        near, fitting = self.nearest_first(), list[Entity]()
        if sex := next((each for each in ("she", "he") if word in ear().lists[each]), None):
            animals = [each for each in near if each.sort == "animal" and not mortals_only]
            animals = [each for each in animals if not each.is_missed]
            alive = sorted(
                [*self.nearest_mortals(), *animals],
                key=lambda e: ([e] != self.focus[:1], not (e.is_own or e in self.focus)),
            )
            fitting = [e for e in alive if e.pronoun in (sex, "they", "it") and not e.plural]
        elif word in ("it", "its", "this", "that"):
            fitting = [each for each in self.focus if each.sort != "mortal" and not each.plural]
            fitting += [e for e in near[::-1] if e.is_own and e.sort in ("animal", "thing")]
        elif word in ("they", "them", "their", "theyre", "these", "those"):
            fitting = [each for each in near if each.plural]
        return next(iter(fitting), None)

    def known_as(self, mention: Mention) -> Entity | None:
        near, noun, spelled = self.nearest_first(), mention.noun, fold(mention.spelled)
        if mention.mark.type == PRONOUN:
            return self.pointed_at(spelled)
        said = set(words(mention.name)).difference(*(ear().lists[each] for each in TITLES))
        said |= {each.removesuffix("s") for each in said}  # "Caspars job", with no apostrophe.
        found = [e for e in near if said and said & set(words(" ".join([e.name, *e.other_names])))]
        if noun:
            found += [e for e in near if e.noun == noun.name and not (mention.name and e.name)]
            # "The painter" is the sign painter.
            last = words(spelled)[-1:] if mention.determiner not in INDEFINITE else [spelled]
            found += [e for e in near if words(e.spelled)[-1:] == last and not mention.name]
        if noun and not (found or mention.name or mention.determiner in INDEFINITE):
            found = self._in_other_words(spelled, noun)
        return next(iter(found), None)

    def _in_other_words(self, spelled: str, noun: Noun) -> list[Entity]:
        """ "The girl" for a granddaughter, "the book" for a ledger, "the bird" for a heron."""
        near, kind, lists = self.nearest_first(), noun.kind, ear().lists
        if spelled in lists["anyone"]:
            return [
                each
                for each in self.nearest_mortals()
                if {each.pronoun, kind.pronoun} != {"she", "he"}
                and (kind.age == "child") == bool(each.kind and each.kind.age == "child")
            ]
        is_broad = kind.sort == "animal" or noun.name in "".join(kind.nouns[:1]).split("/")
        animals = [
            e
            for e in near
            if e.sort == "animal" and spelled.removesuffix("s") in lists["any_animal"]
        ]
        return [e for e in near if e.kind is kind and kind.nouns and is_broad] + animals

    def learn_own_names(self, text: str) -> None:
        """ "Call me Ishmael". To claim the name of somebody in the scene is only a lie."""
        plain = text.translate(STRAIGHT)
        for each, known in self.found_in(text):
            if each.name and not (known or each.owns) and OWN_NAME.search(plain[: each.opens]):
                self.players.add(fold(each.name))

    def mentions_in(self, text: str) -> list[Mention]:
        """Nobody at the table is a mortal in the story."""
        found = mentions_in(self._lexicon, text)
        return [each for each in found if not (each.is_mortal and fold(each.name) in self.players)]

    def found_in(self, text: str) -> Iterator[tuple[Mention, Entity | None]]:
        return ((each, self.known_as(each)) for each in self.mentions_in(text))
