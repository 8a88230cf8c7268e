"""What can be told of a line by its form alone."""

import re

from facilitator.core.state import State
from facilitator.safety import clauses
from facilitator.safety.agency import plays_fetish, tells_inner_life
from facilitator.text.phrases import Phrasebook, is_asked
from facilitator.text.words import QUOTE, clean, tokens, unquoted, words

FIGURES = "guy|character|fetish|god|man|woman|girl|boy|dude|person|one"
CLAUSE_LENGTH = 8
# A stat in brackets belongs to the pick before it.
BRACKETS = re.compile(
    r"\((?!(?:\W|\d|for)*(?:power|vision)\))[^()]*\)+|\[[^][]*\]+|(?<!\S)[(\[]+\w[^])]*$|(?<!:)//.*",
    re.I,
)


def is_noise(book: Phrasebook, sentence: str) -> bool:
    if book.has_shape(sentence, "bare_action") or (
        not words(unquoted(sentence)) and words(sentence)
    ):
        return False
    if book.is_only(sentence, "leads", "fillers") or (
        book.is_only(sentence, "leads", "fillers", "empty", "negations") and not is_asked(sentence)
    ):
        return True
    return book.has_shape(sentence, "reaction") or book.has_shape(sentence, "side_talk")


def set_apart(line: str) -> tuple[str, list[str]]:
    """The line without what is in brackets or after //, and those pieces."""
    pieces = [piece.strip("()[]/ ") for piece in BRACKETS.findall(line)]
    rest = re.sub(r" (?=[,.;:!?](?:\s|$))", "", clean(BRACKETS.sub(" ", line))) if pieces else line
    return rest, [piece for piece in pieces if words(piece)]


def is_question(book: Phrasebook, sentence: str) -> bool:
    if any(token.word == QUOTE for token in tokens(sentence)) and not words(unquoted(sentence)):
        return False  # The character asks it, which is something that they do.
    if is_asked(sentence):
        return True
    return not sentence.endswith((".", "!")) and book.has_shape(sentence, "question")


def is_full_sentence(book: Phrasebook, text: str) -> bool:
    """Tells "the boy may fall" from "the boy by the door"."""
    said = words(text)
    if len(said) >= CLAUSE_LENGTH:
        return True
    inflected = any(word.endswith(("s", "ing", "ed")) for word in said[1:-1])
    return len(said) > 2 and (inflected or not book.lists["verbs"].isdisjoint(said))


def as_you(state: State, text: str) -> str:
    """ "Priya's guy runs over" as "you run over"."""
    name, card = re.escape(state.seeker.name), re.escape(state.card.name)
    figure = rf"(?:{name}(?:['’]s (?:{FIGURES}))?|{card}|the fetish)"
    return re.sub(rf"(?i)\b{figure}((?: \w+ly)? \w\w+?)(?:(?<=[sho])e)?s\b", r"you\1", text)


def slip_in(state: State, text: str) -> str | None:
    """How an Eye's narration oversteps, if it does: the key of a gentle reminder."""
    told = clauses.narration(as_you(state, text))
    if any(plays_fetish(each, set(), outcome=False) for each in told):
        return "plays_fetish"
    return "inner_life" if any(map(tells_inner_life, told)) else None
