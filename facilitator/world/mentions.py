"""The names and noun phrases of a text, found by the lexicon and a little grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from facilitator.rulebook.oracle import Pronoun
from facilitator.text.phrases import ear
from facilitator.text.words import QUOTE, SMALL_WORDS, STRAIGHT, tokens
from facilitator.world.lexicon import LONGEST_NOUN, Lexicon, Noun

MOST_MODIFIERS, MOST_WORDS, SHORT_NAME = 3, 300, 4
TITLES = ("titles", "titles_she", "titles_he")
POSSESSIVE = re.compile(r"'s$", re.I)
NAMING = re.compile(r" (?:is |was )?(?:called|named) |'s name is | name is |'s called ")
APPOSITION = re.compile(r"(?:, (?:an?|the|my|his|her|their)| the| is an?) (?:[\w'-]+ ){0,3}")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    spelled: str  # The noun or the name, as it was written.
    noun: Noun | None = None
    name: str = ""
    pronoun: Pronoun = "they"  # As a title or the noun tells it.
    owns: bool = False  # As in "the girl's homework".
    determiner: str = ""
    opens: int = 0  # Where its phrase starts.

    @property
    def is_mortal(self) -> bool:
        return self.noun.kind.sort == "mortal" if self.noun else bool(self.name)


class Scan:
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon, self._lists, self._text = lexicon, ear().lists, text.translate(STRAIGHT)
        self._tokens = [each for each in tokens(text)[:MOST_WORDS] if each.word != QUOTE]
        self._spelled = [self._text[each.start : each.end] for each in self._tokens]
        self._words = [
            each.word[:-1] if POSSESSIVE.search(spelled) and len(each.word) > 3 else each.word
            for each, spelled in zip(self._tokens, self._spelled, strict=True)
        ]
        self._original = text

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _gap(self, at: int) -> str:
        """What stands before this word."""
        if not 0 < at < len(self._tokens):
            return "."
        return self._text[self._tokens[at - 1].end : self._tokens[at].start].strip()

    def _is(self, at: int, *lists: str) -> bool:
        return any(self._word(at) in self._lists[name] for name in lists)

    def _owns(self, at: int) -> bool:
        return bool(POSSESSIVE.search(self._spelled[at])) and self._word(at + 1) not in (
            "a",
            "been",
        )

    def _mention(self, first: int, last: int, **found: object) -> Mention:
        start, end = (
            self._tokens[first].start,
            self._tokens[last].end - 2 * bool(POSSESSIVE.search(self._spelled[last])),
        )
        mention = Mention(start, end, self._original[start:end], owns=self._owns(last), opens=start)
        return replace(mention, **found)  # type: ignore[arg-type]

    def _noun_at(self, at: int) -> tuple[int, Noun] | None:
        for last in range(min(at + LONGEST_NOUN, len(self._words)) - 1, at - 1, -1):
            is_joined = all(self._gap(each) in ("", "-") for each in range(at + 1, last + 1))
            if is_joined and (noun := self._lexicon.noun(*self._words[at : last + 1])):
                return last, noun
        return None

    def _opening(self, at: int, floor: int) -> int | None:
        """The determiner before a noun and its modifiers."""
        for before in range(at - 1, max(floor, at - MOST_MODIFIERS - 2, -1), -1):
            if self._gap(before + 1) not in ("", "-"):
                return None
            if self._is(before, "determiners") or self._owns(before):
                return before
            if self._word(before) in SMALL_WORDS or self._is(before, "prepositions"):
                return None
        return None

    def _is_bare_noun(self, at: int, noun: Noun, floor: int) -> bool:
        """With no determiner: "sorts bottles", "covered in graffiti", but not "Odette rocks"."""
        if self._word(at) in SMALL_WORDS or self._is(at, "auxiliaries"):
            return False
        if self._gap(at) not in ("", "-"):
            return not self._is(at + 1, "determiners") and self._word(at + 1) not in (
                "me",
                "at",
                "it",
            )
        if at - 1 == floor or self._is(at - 1, "before_verbs", "auxiliaries"):
            return False
        is_verb = self._is(at + 1, "determiners") and not self._gap(at + 1)
        return not is_verb and (
            self._word(at - 1) != "and" or noun.plural or noun.kind.sort != "mortal"
        )

    def _head(self, at: int, *, single: bool) -> tuple[int, int, Noun] | None:
        """In "a water seller rests", the seller."""
        if not (found := self._noun_at(at)):
            return None
        last, noun = found
        more = (
            None
            if self._gap(last + 1) not in ("", "-") or self._owns(last)
            else self._head(last + 1, single=single)
        )
        if not more or self._word(last + 1) in SMALL_WORDS or self._is(last + 1, "auxiliaries"):
            return at, last, noun
        is_alive = noun.kind.sort in ("mortal", "animal")
        takes_object = self._is(more[1] + 1, "determiners") and not self._gap(more[1] + 1)
        is_verb = (
            noun.plural
            or self._word(more[1]).endswith("ing")
            or (
                more[2].plural
                and (single or is_alive or takes_object or self._is(more[1] + 1, "prepositions"))
            )
        )
        return (
            (at, last, noun)
            if is_verb
            else (
                max(at, more[0] - 1) if more[0] == more[1] == last + 1 == at + 1 else more[0],
                *more[1:],
            )
        )

    def _is_capital(self, at: int) -> bool:
        spelled = self._spelled[at] if 0 <= at < len(self._spelled) else ""
        is_common = self._word(at) in SMALL_WORDS or spelled.startswith("I'")
        return spelled[:1].isupper() and not spelled.isupper() and not is_common

    def _starts_a_sentence(self, at: int) -> bool:
        return bool(set(self._gap(at)) & set('.!?:"'))

    def _names_a_place(self, at: int, last: int) -> bool:
        """ "outside Tulsa", "Marzahn, Berlin", "City of the Dead", "the Dandora dump"."""
        gap, follows_a_name = (
            self._gap(at),
            self._is_capital(at - 1) and not self._starts_a_sentence(at - 1),
        )
        if not gap and (follows_a_name or self._is(at - 1, "before_places", "cities")):
            return True
        if gap == "," and follows_a_name and not self._acts(last):
            return True
        ending = self._lexicon.noun(self._word(last)) if last > at else None
        head = None if self._gap(last + 1) or self._owns(last) else self._noun_at(last + 1)
        is_described = (head and not head[1].plural) or (ending and ending.kind.sort != "mortal")
        return bool(is_described) or self._word(last + 1) == "of"

    def _name_at(self, at: int) -> int | None:
        """The last word of a name that starts here."""
        last = at
        while self._is_capital(last + 1) and self._gap(last + 1) in (
            "",
            "." * self._is(last, *TITLES),
        ):
            last += 1
        if (
            not self._is_capital(at)
            or self._is(at, "cities")
            or self._is(last, "cities", "no_names", *TITLES)
        ):
            return None
        if last > at and self._is(at, *TITLES):
            return last
        if self._is(at, "no_names", "determiners", "prepositions", "auxiliaries"):
            return None
        is_a_name = (
            self._opens_with_a_name(at, last)
            if self._starts_a_sentence(at)
            else not self._names_a_place(at, last)
        )
        return last if is_a_name else None

    def _acts(self, last: int) -> bool:
        """Whether a verb follows: "Odette rocks on the porch", but not "Rusty boxcars, weeds"."""
        after = self._word(last + 1)
        goes_on = self._is(last + 2, "determiners", "prepositions") or self._lexicon.noun(
            self._word(last + 2)
        )
        is_a_verb = not self._lexicon.noun(after) or (goes_on and not self._gap(last + 2))
        return (
            not self._gap(last + 1)
            and (after.endswith("s") or after == "still")
            and bool(is_a_verb)
        )

    def _opens_with_a_name(self, at: int, last: int) -> bool:
        """Any sentence starts with a capital, so the next words must bear it out."""
        word, after = self._word(at), self._word(last + 1)
        describes = word.endswith(("ed", "ing", "ly", "less")) and len(word) > SHORT_NAME
        if self._lexicon.noun(word) or (
            describes and (self._lexicon.noun(after) or len(after) < 2)
        ):
            return False
        if self._gap(last + 1):
            return self._gap(last + 1) == "," and after in ("a", "an", "the", "my", "who", "you")
        return (
            self._acts(last) or self._owns(last) or (after == "and" and self._is_capital(last + 2))
        )

    def _unknown(self, at: int) -> int | None:
        """The last word of a phrase that follows a determiner, and holds no known noun."""
        last = at - 1
        while last - at < 1 and (word := self._word(last + 1)) and self._gap(last + 1) in ("", "-"):
            is_verb = last >= at and word.endswith(("s", "ed", "ing"))
            if (
                is_verb
                or word in SMALL_WORDS
                or self._is(
                    last + 1, "prepositions", "auxiliaries", "padding", "determiners", "abstract"
                )
            ):
                break
            last += 1
        return last if last >= at else None

    def mentions(self) -> Iterator[Mention]:
        at, floor, waiting = 0, -1, None
        while at < len(self._words):
            opening = self._opening(at, floor - (floor >= 0 and self._owns(floor)))
            determiner = self._word(opening) if opening is not None else ""
            head = self._head(at, single=determiner in ("a", "an", "one"))
            if (last := self._name_at(at)) is not None and determiner != "the":
                title = next((p for p in ("she", "he") if self._is(at, f"titles_{p}")), "they")
                found = self._mention(at, last, pronoun=title)
                found = replace(found, name=found.spelled)
            elif (
                head
                and self._gap(head[1] + 1) != "-"
                and (determiner or self._is_bare_noun(at, head[2], floor))
            ):
                first, last, noun = head
                opens = self._tokens[at if opening is None else opening].start
                found = self._mention(
                    first,
                    last,
                    noun=noun,
                    pronoun=noun.kind.pronoun,
                    determiner=determiner,
                    opens=opens,
                )
            else:
                if (
                    determiner in ("the", "a", "an", "my", "his", "her", "its", "your", "their")
                    and opening == at - 1
                    and (last := self._unknown(at)) is not None
                ):
                    yield from filter(None, [waiting])
                    waiting = self._mention(
                        at, last, determiner=determiner, opens=self._tokens[at - 1].start
                    )
                at += 1
                continue
            if waiting and waiting.opens != found.opens and waiting.end <= found.start:
                yield waiting
            yield found
            at, floor, waiting = last + 1, last, None
        yield from filter(None, [waiting])


def one_and_the_same(text: str, first: Mention, second: Mention) -> Mention | None:
    """ "My friend Darlene", "Marta, a nurse", "a dog called Rex"."""
    between = text.translate(STRAIGHT)[first.end : second.start]
    named, described = (first, second) if first.name else (second, first)
    if not named.name or not described.noun or described.name:
        return None
    is_one_alive = described.noun.kind.sort in ("mortal", "animal") and not described.noun.plural
    if named is second:
        fits = bool(NAMING.fullmatch(between)) or (is_one_alive and between in (" ", ", "))
    else:
        fits = is_one_alive and not described.owns and bool(APPOSITION.fullmatch(between))
    pronoun = named.pronoun if named.pronoun != "they" else described.pronoun
    whole = replace(described, start=first.start, end=second.end, owns=second.owns)
    return replace(whole, name=named.name, pronoun=pronoun) if fits else None


def mentions_in(lexicon: Lexicon, text: str) -> list[Mention]:
    found: list[Mention] = []
    for mention in Scan(lexicon, text).mentions():
        both = found and one_and_the_same(text, found[-1], mention)
        found[len(found) - bool(both) :] = [both or mention]
    return found
