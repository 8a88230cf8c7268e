"""Which of the oracle's settings a place belongs to, and which rows would not suit it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from facilitator.rulebook.oracle import ANY
from facilitator.text.phrases import ear
from facilitator.text.templates import spaced
from facilitator.text.words import keywords, mentions, words
from facilitator.world.lexicon import Lexicon
from facilitator.world.mentions import mentions_in
from facilitator.world.world import World

PLURAL = re.compile(r"(?<=ch|sh|ss|us)es$|(?<!s|u)s$")
# What follows one of these only says where the place is: "a laundry at the end of a bus line".
WHEREABOUTS = re.compile(
    r"(?i)[.,;]|\b(?:at|on|in|behind|beyond|outside|past|near|by|beside|above|below|under|off)\b"
)
BESIDE = re.compile(
    r"(?i)\b(?:at|on|in|behind|beyond|outside|near|by|beside|above|under|off|with)\b"
)
OUT_OF = re.compile(r"(?i)\W*(?:just |right )?(?:behind|outside|in front of|on top of)\b")


@lru_cache(maxsize=4096)
def nouns(text: str) -> str:
    """Singulars only, not stems: a drained pool is no drain."""
    return f" {spaced(PLURAL.sub('', word) for word in words(text))}"


@lru_cache(maxsize=128)
def all_nouns(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(nouns, names))


@lru_cache(maxsize=8192)
def taken_for_granted(lexicon: Lexicon, text: str) -> frozenset[str]:
    """The fixtures that a row speaks of as there already: "the stairs", and not "a ladder"."""
    said, found = words(text), set()
    for at in (at for at, word in enumerate(said[:-1]) if word == "the"):
        listed = filter(None, (lexicon.noun(word) for word in said[at + 1 : at + 3][::-1]))
        noun = next(listed, None)
        is_fixed = noun and noun.kind.sort in ("thing", "place") and not noun.kind.is_small
        if noun and is_fixed and not mentions(" ".join(said[:at]), [noun.name]):
            found.add(noun.name)
    return frozenset(found - set(ear().lists["anywhere"]))


@lru_cache(maxsize=4096)
def is_out_of_place(lexicon: Lexicon, text: str, place: str) -> bool:
    """Whether a row needs a crowd in a deserted place, or a fixture that nobody has put there."""
    lists = ear().lists
    is_too_busy = mentions(place, lists["deserted"]) and mentions(text, lists["crowded"])
    return is_too_busy or not all(mentions(place, [e]) for e in taken_for_granted(lexicon, text))


def is_outdoors(place: str) -> bool:
    """A yard behind a cafe is, and a cafe by a yard is not."""
    lists = ear().lists
    head = next(filter(keywords, BESIDE.split(place)), "")
    is_open = any(nouns(each) in f"{nouns(head)} " for each in lists["outdoors"])
    return bool(OUT_OF.match(place)) or (is_open and not mentions(head, lists["roofed"]))


@lru_cache(maxsize=8192)
def needs_a_room(text: str) -> bool:
    return mentions(text, ear().lists["indoors"])


def likeliest(world: World, names: Iterable[str]) -> str | None:
    """The setting that has the most of these as its own words. A pack's wins a tie."""
    named = set(map(nouns, names))
    counts = [(len(named & all_nouns(f.words)), f.setting) for f in world.rulebook.oracle]
    count, setting = max(reversed(counts), key=lambda each: each[0])
    return setting if count else None


def setting_in(world: World, phrase: str) -> str | None:
    """A greyhound track goes with its kind, not with other tracks. Else the last word decides."""
    said = words(phrase)
    # The model may mark only the dock of a loading dock.
    pairs = (" ".join(pair) for pair in pairwise(said))
    if found := next(filter(None, (likeliest(world, [pair]) for pair in pairs)), None):
        return found
    for each in mentions_in(world.lexicon, phrase):
        if (noun := each.noun) and noun.kind.sort == "place" and noun.kind.nouns:
            of_its_kind = (name for entry in noun.kind.nouns for name in entry.split("/"))
            is_compound = len(words(noun.name)) > 1
            found = likeliest(world, [each.spelled, *world.lexicon.synonyms(noun.name)])
            if found := found or (likeliest(world, of_its_kind) if is_compound else None):
                return found
    runs = (
        " ".join(said[max(end - 2, 0) + n : end]) for end in range(len(said), 0, -1) for n in (0, 1)
    )
    return next(filter(None, (likeliest(world, [run]) for run in runs)), None)


def setting_of(world: World, place: str) -> str:
    """By the first phrases that name something."""
    phrases = [each for each in WHEREABOUTS.split(place) if keywords(each)]
    return next(filter(None, (setting_in(world, each) for each in phrases[:2])), ANY)
