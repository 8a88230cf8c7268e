"""The phrases of rules/phrases.toml and of a table's packs, ready to match."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from pydantic import Field

from facilitator.core.base import Frozen
from facilitator.rulebook.documents import SHIPPED, parse
from facilitator.text.templates import compile_any, spaced
from facilitator.text.words import QUOTE, Token, fold, tokens, words

MAX_TRIM = 5
LONGEST_GIST, LONGEST_PHRASE = 24, 80


class Intent(NamedTuple):
    """What a line asks for: a verb or a request by name, and the words that go with it."""

    name: str
    text: str = ""


class Phrasing(Frozen):
    say: tuple[str, ...] = ()  # Examples for help, completion and speech.
    always: tuple[str, ...] = ()  # Unmistakable, so refused with advice when out of place.
    when_legal: tuple[str, ...] = ()  # Ordinary words, read so only when they could be meant.
    cues: tuple[str, ...] = ()  # Enough by themselves, in a line with no story in it.
    examples: tuple[str, ...] = ()  # A pack's whole lines. One that is much the same counts too.
    misheard: tuple[str, ...] = ()  # What speech recognition makes of it. Typed, it does not count.
    text: Literal["never", "maybe", "always"] = "never"  # Whether its templates keep a {text}.
    denied: str | None = None  # The intent meant by a cue with "not".
    firm: bool = False  # A cue with "if" or "maybe" does not count.
    stands_for: str | None = None  # The verb that it is another way to say.
    tried_in: tuple[str, ...] = ()  # Stages in which it is meant even if refused.
    opens: bool = False  # It may have narration after it, in the same line.
    closes: bool = False  # It may have narration before it.
    often: bool = False  # A microphone should expect it whenever it is legal.


class PhraseFile(Frozen):
    rules: dict[str, str] = Field(default_factory=dict)
    lists: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    shapes: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    intents: dict[str, Phrasing] = Field(default_factory=dict)


class Phrasebook:
    def __init__(self, files: list[PhraseFile]) -> None:
        self._files = files
        self._patterns: dict[tuple[object, ...], re.Pattern[str]] = {}
        self.rules = files[0].rules
        self.intents, self.shape_names = list(files[0].intents), list(files[0].shapes)
        self.lists = {
            name: frozenset(fold(word) for file in files for word in file.lists.get(name, ()))
            for name in files[0].lists
        }
        self.examples = [
            (name, example)
            for file in files
            for name, phrasing in file.intents.items()
            for example in phrasing.examples
        ]
        shop = ("leads", "tails", "fillers", "empty", "shop_talk", "negations")
        self.trimmed = lru_cache(maxsize=256)(self._trimmed)
        self.has_shape = lru_cache(maxsize=2048)(self._has_shape)
        self._shop_words = frozenset().union(*(self.lists.get(name, ()) for name in shop))

    def phrasing(self, intent: str) -> Phrasing:
        return self._files[0].intents.get(intent) or Phrasing()

    def sayings(self, intent: str) -> list[str]:
        return [text for file in self._files for text in file.intents.get(intent, Phrasing()).say]

    def templates(self, intent: str) -> list[str]:
        found = (file.intents[intent] for file in self._files if intent in file.intents)
        return [t for each in found for t in (*each.always, *each.when_legal, *each.cues)]

    def shape(self, name: str) -> re.Pattern[str]:
        if (name,) not in self._patterns:
            templates = (each for file in self._files for each in file.shapes.get(name, ()))
            self._patterns[name,] = compile_any(templates, self.rules)
        return self._patterns[name,]

    def _pattern(self, intent: str, key: str, *, question: bool) -> re.Pattern[str]:
        if (intent, key, question) not in self._patterns:
            found = (file.intents[intent] for file in self._files if intent in file.intents)
            templates = askable(
                (t for each in found for t in getattr(each, key)), question=question
            )
            start = "(?<= )" * (key == "cues")
            self._patterns[intent, key, question] = compile_any(templates, self.rules, start)
        return self._patterns[intent, key, question]

    def _trimmed(self, text: str) -> list[tuple[Token, ...]]:
        """The text's tokens, then the same without each run of "oh well" and "please"."""
        found = tokens(text)

        def run(order: tuple[Token, ...], among: frozenset[str]) -> range:
            spare = (i for i, token in enumerate(order[:MAX_TRIM]) if token.word not in among)
            return range(next(spare, min(len(order), MAX_TRIM)) + 1)

        leads, tails = run(found, self.lists["leads"]), run(found[::-1], self.lists["tails"])
        if len(found) > LONGEST_PHRASE:  # Only an opening such as "the danger is" can match.
            leads, tails = leads[-1:], tails[:1]
        cuts = (found[lead : len(found) - tail] for lead in leads for tail in tails)
        return [cut for cut in cuts if cut]

    def _has_shape(self, text: str, name: str) -> bool:
        cuts = (spaced(token.word for token in cut[:LONGEST_PHRASE]) for cut in self.trimmed(text))
        return any(map(self.shape(name).fullmatch, cuts))

    def slots(self, text: str, name: str) -> Iterator[str]:
        for cut in self.trimmed(text):
            if match := self.shape(name).fullmatch(spaced(token.word for token in cut)):
                yield slot(text, cut, match)

    def is_only(self, text: str, *lists: str) -> bool:
        return all(any(word in self.lists[name] for name in lists) for word in words(text))

    def matches(self, text: str, *, spoken: bool = False) -> Iterator[tuple[Intent, bool]]:
        """Every intent that the whole text could be, in the file's order, and if unmistakably."""
        question = is_asked(text)
        cuts = [(cut, spaced(token.word for token in cut)) for cut in self.trimmed(text)]
        for intent in self.intents:
            unmatched = ["always", "when_legal", *["misheard"] * spoken]
            for (cut, said), key in product(cuts, unmatched):
                match = self._pattern(intent, key, question=question).fullmatch(said)
                if match and key in unmatched:
                    kept = slot(text, cut, match)
                    if match.lastindex is None or words(kept):
                        unmatched.remove(key)
                        yield Intent(intent, kept), key == "always"

    def is_shop_talk(self, said: Iterable[str]) -> bool:
        """Whether these are all words of the table, with nothing of the story in them."""
        return self._shop_words.issuperset(said)

    def gists(self, text: str) -> Iterator[tuple[Intent, str]]:
        """What is meant, and by whose cue, however it is wrapped: "I guess I'd better pay"."""
        said = [token.word for token in tokens(text)]
        if len(said) > LONGEST_GIST:
            return
        if "but" in said[1:-1]:  # "I was going to refuse, but I'll take it."
            said = said[len(said) - said[::-1].index("but") :]
        haystack, question = f" {spaced(said)}", is_asked(text)
        for intent in self.intents:
            cues, phrasing = self._pattern(intent, "cues", question=question), self.phrasing(intent)
            if not (cue := cues.search(haystack)):
                continue
            rest, before = cues.sub("", haystack).split(), haystack[: cue.start()].split()
            wavers = phrasing.firm and not self.lists["hesitations"].isdisjoint(before)
            if self.is_shop_talk(rest) and not wavers:
                plain = self.lists["negations"].isdisjoint(before) and before[-1:] != ["no"]
                if meant := intent if plain else phrasing.denied:
                    yield Intent(meant), intent


def is_asked(text: str) -> bool:
    return text.rstrip("!. ").endswith("?")


def askable(templates: Iterable[str], *, question: bool) -> Iterator[str]:
    """ "Undo?" is no order: only a template that ends in "?" may be said as a question."""
    return (each.rstrip("?") for each in templates if each.endswith("?") or not question)


def slot(text: str, cut: tuple[Token, ...], match: re.Match[str]) -> str:
    if match.lastindex is None:
        return ""
    start, end = (match.string.count(" ", 0, index) for index in match.span(match.lastindex))
    if end < len(cut):
        return text[cut[start].start : cut[end - 1].end]
    return text[cut[start].start :].removesuffix(QUOTE * (text.count(QUOTE) % 2))


@cache
def phrasebook(packs: tuple[tuple[str, str], ...] = ()) -> Phrasebook:
    own = ("phrases.toml", SHIPPED.joinpath("phrases.toml").read_text("utf-8"))
    return Phrasebook([parse(PhraseFile, source, name) for name, source in (own, *packs)])


@cache
def ear() -> Phrasebook:
    """The words by which the story itself is followed."""
    source = SHIPPED.joinpath("listening.toml").read_text("utf-8")
    return Phrasebook([parse(PhraseFile, source, "listening.toml")])
