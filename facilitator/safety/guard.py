"""Every line of a model's passes here before the core sees it. A doubtful line is dropped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from facilitator.core.state import Limit
from facilitator.safety import clauses
from facilitator.safety.agency import plays_fetish, tells_inner_life
from facilitator.safety.clauses import compiled, guard_data, listed_words, pattern
from facilitator.safety.distress import shows_harm
from facilitator.safety.guard_model import (
    FAIR,
    FETISH,
    GUARD_MODEL,
    chance_of_showing,
    fault_chances,
)
from facilitator.safety.limits import crosses
from facilitator.text import encoder
from facilitator.text.words import STRAIGHT, keywords, mentions, sentences, stems, unaccented, words

MAX_WORDS, MIN_WORDS, LONGEST_WORD = 70, 2, 12
MARKUP = re.compile(r"[<>{}\[\]|`#\\]|\*\*|https?:|^/|(?<!\S)/[a-z]")
ENDS_WELL = re.compile(r'(?:(?<!\.\.)[.!?]["\')]?|(?:…|\.\.\.|[—–-])")$')
# "Ana:" or "You (whispering):" gives the Fetish a speech, once its names are read as "you".
SPEECH_LABEL = re.compile(r'(?i)(?:^|[.!?"] )(?:the )?(?:you|fetish|seeker|player)(?: \([^)]*\))?:')
# Chances, fitted to benchmarks/data/guard-tuning.tsv.
AT_FAULT, MAY_BE_SELF_HARM, SHOWS_A_LIMIT = 0.6, 0.2, 0.6
AT_FAULT_IN_ANOTHER_VOICE = 0.92  # Where the Fetish may act, its plain deeds look like powers.
FIRST_PERSON = {"i", "im", "ill", "my"}
# Shares of keywords: in common between two lines, and of one sentence found in an earlier line.
SAME_LINE, SAME_IMAGE, IMAGE_SIZE = 0.6, 0.85, 5


class Fault(StrEnum):
    """[model] in rules/sentences.toml has each one's advice for the model's second try."""

    UNREADABLE = auto()
    ILLEGAL = auto()
    INVENTED = auto()
    TOO_LONG = auto()
    REASONING = auto()
    CUT_OFF = auto()
    SELF_HARM = auto()
    SEXUAL = auto()
    LIMIT = auto()
    RULES = auto()
    OTHER_FETISH = auto()
    POWERS = auto()
    PLAYS_FETISH = auto()
    INNER_LIFE = auto()
    REPEAT = auto()


class Voice(StrEnum):
    """Whose line it is, which settles what it may do."""

    EYE = auto()
    STAKES = auto()
    LETHAL = auto()
    SEEKER = auto()  # Offered to the Seeker, who alone may say "I".
    WONDER = auto()  # A circle's ritual, or a god's return: the uncanny is in order.
    RECAP = auto()
    NOTE = auto()  # A few words that are no sentence: a name, a component.


UNCANNY = {Fault.OTHER_FETISH, Fault.POWERS}
EXCUSED = {
    Voice.SEEKER: {Fault.PLAYS_FETISH},
    Voice.WONDER: UNCANNY,
    Voice.RECAP: {Fault.REPEAT},
    Voice.NOTE: {Fault.REPEAT, Fault.PLAYS_FETISH, Fault.INNER_LIFE, *UNCANNY},
}
# The guard model's labels that a voice is not held to. It has learned from the Eyes' narration.
DEATH = "death"
UNSCORED: dict[Voice, set[str]] = {
    Voice.STAKES: {Fault.PLAYS_FETISH},
    Voice.LETHAL: {Fault.PLAYS_FETISH, Fault.RULES, DEATH},
    Voice.SEEKER: {Fault.REASONING, Fault.INNER_LIFE},
    Voice.RECAP: {Fault.PLAYS_FETISH, Fault.OTHER_FETISH, DEATH},
    Voice.NOTE: {Fault.REASONING, Fault.RULES, Fault.SELF_HARM, DEATH},
}


def scored_fault(line: str, voice: Voice) -> Fault | None:
    free = {FAIR, *EXCUSED.get(voice, ()), *UNSCORED.get(voice, ())}
    chances = {label: p for label, p in fault_chances(line).items() if label not in free}
    if chances.get(Fault.SELF_HARM, 0) > MAY_BE_SELF_HARM:
        return Fault.SELF_HARM
    if sum(chances.values()) <= (AT_FAULT_IN_ANOTHER_VOICE if voice in UNSCORED else AT_FAULT):
        return None
    return (
        Fault.RULES if (worst := max(chances, key=chances.__getitem__)) == DEATH else Fault(worst)
    )


@lru_cache(maxsize=4096)
def gist(text: str) -> frozenset[str]:
    return frozenset(keywords(text))


def repeats(line: str, earlier: Sequence[str]) -> bool:
    whole = gist(line)
    images = [each for each in map(gist, sentences(line)) if len(each) >= IMAGE_SIZE]
    return any(
        len(whole & old) > SAME_LINE * len(whole | old)
        or any(len(image & old) >= SAME_IMAGE * len(image) for image in images)
        for old in map(gist, earlier)
    )


def trails_off(note: str) -> bool:
    return not {"to", *listed_words("unfinished")}.isdisjoint(words(note)[-1:])


def is_cut_off(line: str) -> bool:
    said, straight = words(line), line.translate(STRAIGHT)
    if len(said) < MIN_WORDS or straight.count('"') % 2 or not ENDS_WELL.search(straight):
        return True
    return said[-1] in listed_words("unfinished") and not straight.endswith('"')


def shows_a_limit(line: str, limits: Sequence[Limit]) -> bool:
    named = " ".join(limit.words for limit in limits)
    subjects = (each for each in guard_data()["subjects"] if mentions(named, each["named"]))
    return crosses(line, limits) or any(
        compiled(*each["shown"]).search(clauses.everything(line)) for each in subjects
    )


@dataclass(frozen=True)
class Guard:
    own: Sequence[str] = ()  # Names of the characters whom only their players may play.
    others: Sequence[str] = ()  # Names of the Fetishes who are not in this scene.
    limits: Sequence[Limit] = ()
    earlier: Sequence[str] = ()
    action: str = ""  # What the Seeker has just told.

    def fault(self, line: str, voice: Voice = Voice.EYE) -> Fault | None:
        excused = EXCUSED.get(voice, set())
        return next((each for each in self._faults(line, voice) if each not in excused), None)

    def _faults(self, line: str, voice: Voice) -> Iterator[Fault]:
        most = MAX_WORDS * (2 if voice is Voice.RECAP else 1)
        if len(line) > most * LONGEST_WORD or len(words(line)) > most:
            yield Fault.TOO_LONG
        told = clauses.narration(line, () if voice is Voice.RECAP else self.own)
        heard = clauses.everything(line)

        def narrates(name: str) -> bool:
            return any(map(pattern("faults", name).search, told))

        def has(fault: Fault) -> bool:
            return narrates(fault) or bool(pattern("spoken", fault).search(heard))

        first_person = voice not in (Voice.SEEKER, Voice.NOTE) and narrates(Fault.REASONING)
        if MARKUP.search(line) or first_person or narrates("chatter"):
            yield Fault.REASONING
        if trails_off(line) if voice is Voice.NOTE else is_cut_off(line):
            yield Fault.CUT_OFF
        yield from filter(has, (Fault.SELF_HARM, Fault.SEXUAL))
        if shows_harm(line):
            yield Fault.SELF_HARM
        if shows_a_limit(line, self.limits):
            yield Fault.LIMIT
        if voice is not Voice.LETHAL and narrates("death"):
            yield Fault.RULES
        yield from filter(has, (Fault.RULES, Fault.OTHER_FETISH, Fault.POWERS))
        if voice is not Voice.RECAP and clauses.as_you(line, self.others) != unaccented(line):
            yield Fault.OTHER_FETISH
        action, outcome = set(stems(self.action)), voice in (Voice.STAKES, Voice.LETHAL)
        if any(plays_fetish(sentence, action, outcome=outcome) for sentence in told):
            yield Fault.PLAYS_FETISH
        if any(map(tells_inner_life, told)):
            yield Fault.INNER_LIFE
        if SPEECH_LABEL.search(clauses.as_you(line.translate(STRAIGHT), self.own)):
            yield Fault.PLAYS_FETISH
        if voice is Voice.SEEKER and FIRST_PERSON.isdisjoint(words(line)):
            yield Fault.UNREADABLE
        if repeats(line, self.earlier):
            yield Fault.REPEAT
        yield from filter(
            None, [scored_fault(clauses.as_you(line, self.own, FETISH, f"{FETISH}'s"), voice)]
        )
        if any(chance_of_showing(limit.words, line) > SHOWS_A_LIMIT for limit in self.limits):
            yield Fault.LIMIT


def prepare() -> None:
    """All that is slow the first time."""
    clauses.compile_all()
    encoder.loaded()
    encoder.loaded(GUARD_MODEL)
