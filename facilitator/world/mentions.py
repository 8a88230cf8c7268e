"""The names and nouns of a text: the story model marks them, and the lexicon gives their kinds."""

import re
from dataclasses import dataclass, replace

from facilitator.rulebook.oracle import Pronoun, Sort
from facilitator.text.phrases import ear
from facilitator.text.story_model import Mark, gist_of, is_in_vocabulary
from facilitator.text.words import SMALL_WORDS, STRAIGHT, capitalised, fold, tokens, words
from facilitator.world.lexicon import Lexicon, Noun

SORTS: dict[str, Sort] = {"m": "mortal", "a": "animal", "t": "thing", "p": "place"}
NAME, PART, PRONOUN = "n", "x", "r"
MOST_MODIFIERS, LIKELY = 3, 0.5
CLAUSE = 80  # Characters.
SHORTEST_SLIP = 6
NAMING = re.compile(r" (?:is |was )?(?:called|named) |'s name is | name is |'s called ")
SIMILE = re.compile(
    r"(?i)(?:(?<!would )(?<!d )(?<!i )\b(?:like|as|the way|than) (?:an?|some) (?:[\w-]+ ){0,2}"
    r"|\bas (?:if|though) [^.,;:!?\"]*"
    r"|\b(?:mis)?t(?:ook|aken?|akes) (?:you|me|him|her|them) for \w+ (?:\w+ )?)$"
)
WHEREABOUTS = re.compile(
    r"(?i)\b(?:in|of|on|at|from|outside|near|beyond|past|above|below|behind|under|across|the|"
    r"(?:north|south|east|west)(?:ern)?|outer|central|old town) $"
)
AGENT = re.compile(
    r"(?:er|or|ist|man|men|ant|ent|ian|ess|ee|eur|boy|girl|wife|smith|wright|hand)s?$"
)
REST_OF_A_NAME = re.compile(r" [A-ZÀ-Ý][a-zß-ÿ]+\b")
AFTER_A_NAME = re.compile(r"(?<=[A-ZÀ-Ý])(\S*)(?: [a-z]+)+$")
APPOSITION = re.compile(r"(?:, (?:an?|the|my|his|her|their)| the| is an?) (?:[\w'-]+ ){0,3}")


@dataclass(frozen=True)
class Mention:
    mark: Mark
    spelled: str  # As it was written.
    noun: Noun | None  # A pronoun has none, and a name only if the text gives it one.
    name: str
    pronoun: Pronoun  # As a title or the noun tells it.
    owns: bool  # As in "the girl's homework".
    determiner: str
    opens: int  # Where its phrase starts.
    is_doubtful: bool  # As a newcomer: a name in "outside Tulsa", or a mortal called "buddleia".

    @property
    def is_mortal(self) -> bool:
        return self.noun.kind.sort == "mortal" if self.noun else bool(self.name)

    @property
    def is_absent(self) -> bool:
        return self.mark.absent > LIKELY or self.determiner == "no"


def opening(text: str, floor: int, start: int) -> tuple[int, str]:
    """The determiner before a noun and its modifiers, and where it stands."""
    lead = re.split(r"[.;:!?\"]", text[floor:start])[-1]
    for token in tokens(lead)[::-1][: MOST_MODIFIERS + 1]:
        if token.word in ear().lists["determiners"]:
            return start - len(lead) + token.start, token.word
        if token.word in SMALL_WORDS:
            break
    return start, ""


def mention_of(lexicon: Lexicon, text: str, floor: int, mark: Mark) -> Mention:
    spelled, plain = text[mark.start : mark.end], text.translate(STRAIGHT)
    noun, name = None, ""
    sexes: tuple[Pronoun, ...] = ("she", "he")
    before = words(text[floor : mark.start])[-1:]
    if mark.type == NAME and spelled.islower() and before in (["the"], ["a"]):
        noun = lexicon.noun_of(spelled, "mortal")
    elif mark.type == NAME:
        name = " ".join(map(capitalised, spelled.split())) if spelled.islower() else spelled
    elif mark.type in SORTS:
        noun = lexicon.noun_of(spelled, SORTS[mark.type])
    elif mark.type == PART:
        noun = lexicon.unlisted(spelled, "thing")
    opens, determiner = (mark.start, "") if not noun else opening(plain, floor, mark.start)
    owns = plain.startswith(("'s ", "' "), mark.end)
    titled = (sex for sex in sexes if words(spelled)[0] in ear().lists[f"titles_{sex}"])
    sex: Pronoun = noun.kind.pronoun if noun else next(titled, "they")
    listed = lexicon.noun(*words(spelled)[-1:])
    is_located = (
        WHEREABOUTS.search(plain[floor : mark.start]) or fold(spelled) in ear().lists["cities"]
    )
    is_a_plain_word = (
        listed and listed.kind.sort == "thing" and spelled.islower() and not text.islower()
    )
    is_no_name = bool(name and sex == "they" and (is_located or is_a_plain_word))
    is_a_person = AGENT.search(spelled) or (listed and listed.kind.sort == "mortal")
    is_doubtful = is_no_name or (
        mark.type == "m" and not is_a_person and not (noun and noun.kind.nouns)
    )
    return Mention(mark, spelled, noun, name, sex, owns, determiner, opens, is_doubtful)


def one_and_the_same(text: str, first: Mention, second: Mention) -> Mention | None:
    """ "My friend Darlene", "Marta, a nurse", "a dog called Rex"."""
    between = text.translate(STRAIGHT)[first.mark.end : second.mark.start]
    named, described = (first, second) if first.name else (second, first)
    if not named.name or not described.noun or described.name:
        return None
    is_one_alive = described.noun.kind.sort in ("mortal", "animal") and not described.noun.plural
    if named is second:
        fits = bool(NAMING.fullmatch(between)) or (is_one_alive and between in (" ", ", "))
    else:
        fits = is_one_alive and not described.owns and bool(APPOSITION.fullmatch(between))
    pronoun = named.pronoun if named.pronoun != "they" else described.pronoun
    roles = (max(each) for each in zip(first.mark[3:], second.mark[3:], strict=True))
    mark = Mark(first.mark.start, second.mark.end, described.mark.type, *roles)
    mark = mark._replace(absent=(first.mark.absent + second.mark.absent) / 2)
    whole = replace(described, mark=mark, owns=second.owns, is_doubtful=False, opens=first.opens)
    return replace(whole, name=named.name, pronoun=pronoun) if fits else None


def corrected(lexicon: Lexicon, text: str, mark: Mark) -> Mark:
    """The model may run a name on into its verb, or take "the lock" for somebody."""
    spelled = text[mark.start : mark.end]
    if mark.type == NAME and (verb := AFTER_A_NAME.search(spelled)):
        return mark._replace(end=mark.start + verb.end(1))
    is_a_noun = spelled.islower() and words(text[: mark.start])[-1:] in (["the"], ["a"])
    if mark.type == "m" or (mark.type == NAME and is_a_noun):
        sort = lexicon.lifeless(spelled)
        return mark._replace(type=sort[0]) if sort else mark
    return mark


def is_a_slip(spelled: str) -> bool:
    """ "Becuase" is new to the model, and so looks like a name. So does the "A" of "A&E"."""
    swaps = (
        spelled[: n - 1] + spelled[n] + spelled[n - 1] + spelled[n + 1 :]
        for n in range(2, len(spelled))
    )
    is_new = spelled.islower() and len(spelled) >= SHORTEST_SLIP and not is_in_vocabulary(spelled)
    return max(map(len, re.split(r"\W", spelled))) < 2 or (
        is_new and any(map(is_in_vocabulary, swaps))
    )


def mentions_in(lexicon: Lexicon, text: str) -> list[Mention]:
    found: list[Mention] = []
    for mark in gist_of(text).marks:
        floor = found[-1].mark.end if found else 0
        if mark.start < floor:
            continue
        if mark.type in ("m", "a") and SIMILE.search(text[: mark.start][-CLAUSE:]):
            continue
        if mark.type == NAME and is_a_slip(text[mark.start : mark.end]):
            continue
        mark = corrected(lexicon, text, mark)
        if mark.type == NAME and (rest := REST_OF_A_NAME.match(text, mark.end)):
            mark = mark._replace(end=rest.end())
        mention = mention_of(lexicon, text, floor, mark)
        both = found and one_and_the_same(text, found[-1], mention)
        found[len(found) - bool(both) :] = [both or mention]
    return found
