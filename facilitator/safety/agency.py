"""Whether narration takes over the Fetish, or looks inside a mortal."""

from functools import cache
from itertools import dropwhile

from facilitator.safety.clauses import BREAK, QUESTION, compiled, listed_words, pattern
from facilitator.text.words import stem

FELT = ("<moved>", "<feeling>", "<minding>", "(like|as if|as though) (a|an|you)", "small ,")
UNDER_WAY = "[*ly|already|still|now] *ing"
POSTURES = ("standing", "sitting", "bleeding", "being", "dripping", "shivering", "blocking")


@cache
def listed_stems(name: str) -> frozenset[str]:
    return frozenset(map(stem, listed_words(name)))


def is_padding(word: str) -> bool:
    return word in listed_words("skipped") or (word.endswith("ly") and stem(word) != "reply")


def oversteps(before: list[str], after: list[str], told: set[str], *, outcome: bool) -> bool:
    """Judges one "you" by the words on either side of it."""
    verb, *rest = dropwhile(is_padding, after)
    clause = " ".join([*rest, BREAK]).partition(BREAK)[0] + f"{BREAK} "
    lead, said = before[-1], " ".join([verb, *rest, ""])
    if lead in listed_words("supposers") or listed_words("reporters") & set(before[-8:]):
        return False
    subordinate = lead in listed_words("subordinators")
    if not subordinate and lead not in listed_words("clause_openers"):
        return stem(verb) in listed_stems("deliberate") and stem(verb) not in told
    if verb in listed_words("states"):
        busy = compiled(UNDER_WAY).match(clause) and not set(rest[:2]) & set(POSTURES)
        unasked = bool(busy) and not subordinate and not told & set(map(stem, rest[:2]))
        return unasked or bool(compiled(*FELT).search(clause))
    if verb in listed_words("possibilities") or pattern("lists", "befalls_phrases").match(said):
        return False
    if subordinate and stem(verb) in listed_stems("passing") | told:
        return False
    if outcome and (after[0] in ("will", "wont") or stem(verb) in listed_stems("outcomes")):
        return stem(verb) in listed_stems("deliberate") - told or bool(
            compiled("<mind>").match(said)
        )
    return stem(verb) not in listed_stems("befalls")


def plays_fetish(sentence: str, told: set[str], *, outcome: bool) -> bool:
    """`told` holds the stems of the Seeker's own words, which an Eye may refer back to.

    An `outcome` says how the Seeker's action would turn out.
    """
    said = sentence.split()
    if said[-1] == QUESTION:
        return False
    return bool(pattern("faults", "plays_fetish").search(sentence)) or any(
        oversteps(said[:at], said[at + 1 :], told, outcome=outcome)
        for at, word in enumerate(said)
        if word == "you"
    )


def tells_inner_life(sentence: str) -> bool:
    """A guess from outside ("as if he knows") and reported speech are both fair."""
    if sentence.split()[-1] == QUESTION:
        return False
    guess = compiled("(as if|as though|like (someone|somebody|people|a * who)|the way)")
    seen = guess.split(sentence)[0]
    if pattern("faults", "inner_life").search(seen):
        return True
    for found in pattern("faults", "unshown").finditer(seen):
        before = seen[: found.start()].split()
        start = seen.rfind(BREAK, 0, found.start() + 1)
        clause = set(seen[start + 1 :].partition(BREAK)[0].split())
        excused = (
            clause & listed_words("outward") and not compiled("<minds>").match(found[0])
        ) or listed_words("reporters") & set(before)
        subject = before[-1] if before else ""
        if not excused and subject not in {"you", "i", *listed_words("inanimate")}:
            return True
    return False
