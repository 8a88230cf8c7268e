"""What can be told of a line by its form alone."""

import re

from facilitator.text.phrases import Phrasebook, is_asked
from facilitator.text.words import QUOTE, clean, sentences, tokens, unquoted, words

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


def slip_in(book: Phrasebook, text: str) -> str | None:
    """How an Eye's narration oversteps, if it does: the key of a gentle reminder."""
    for sentence in sentences(unquoted(text)):
        for slip in ("plays_fetish", "inner_life"):
            if book.has_shape(sentence, slip):
                return slip
    return None
