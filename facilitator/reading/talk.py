"""What kind of talk a line is, when it is no command."""

from enum import Enum, auto

from facilitator.text.phrases import Phrasebook, is_asked
from facilitator.text.words import QUOTE, sentences, tokens, unquoted, words

ASIDE_MARKS = ("(", "//", "[")
CLAUSE_LENGTH = 8
SOMEBODY = frozenset(("a", "an", "the", "you", "your", "youll", "he", "she", "they", "someone"))
FIRST_PERSON = frozenset(("i", "im", "ive", "ill", "id", "me", "my"))


class Talk(Enum):
    NOISE = auto()  # Filler, a bare reaction or side talk: it is not part of the story.
    QUESTION = auto()
    STATEMENT = auto()


def is_noise(book: Phrasebook, sentence: str) -> bool:
    if book.has_shape(sentence, "bare_action"):
        return False
    if book.is_only(sentence, "leads", "fillers") or (
        book.is_only(sentence, "leads", "fillers", "empty", "negations") and not is_asked(sentence)
    ):
        return True
    return book.has_shape(sentence, "reaction") or book.has_shape(sentence, "side_talk")


def is_question(book: Phrasebook, sentence: str) -> bool:
    if any(token.word == QUOTE for token in tokens(sentence)) and not words(unquoted(sentence)):
        return False  # The character asks it, which is something that they do.
    if is_asked(sentence):
        return True
    return not sentence.endswith((".", "!")) and book.has_shape(sentence, "question")


def kind_of(book: Phrasebook, text: str) -> Talk:
    if text.startswith(ASIDE_MARKS) or book.has_shape(text, "out_of_character"):
        return Talk.NOISE
    said = [sentence for sentence in sentences(text) if not is_noise(book, sentence)]
    if not said:
        return Talk.NOISE
    return Talk.QUESTION if all(is_question(book, each) for each in said) else Talk.STATEMENT


def is_full_sentence(book: Phrasebook, text: str) -> bool:
    """Tells "the boy may fall" from "the boy by the door"."""
    said = words(text)
    if len(said) >= CLAUSE_LENGTH:
        return True
    inflected = any(word.endswith(("s", "ing", "ed")) for word in said[1:-1])
    return len(said) > 2 and (inflected or not book.lists["verbs"].isdisjoint(said))


def is_thinking_aloud(book: Phrasebook, text: str, *, as_fetish: bool) -> bool:
    """A few words that bring nobody and nothing in. Only the Seeker says "I" in the story."""
    said = words(unquoted(text))
    if not said or len(said) > CLAUSE_LENGTH or not SOMEBODY.isdisjoint(said):
        return False
    opening = next((word for word in said if word not in book.lists["leads"]), "")
    return book.is_shop_talk(said) or (opening in FIRST_PERSON and not as_fetish)


def slip_in(book: Phrasebook, text: str) -> str | None:
    """How an Eye's narration oversteps, if it does: the key of a gentle reminder."""
    for sentence in sentences(unquoted(text)):
        for slip in ("plays_fetish", "inner_life"):
            if book.has_shape(sentence, slip):
                return slip
    return None
