"""What sort of line a player has given: a question, a deed, or a word on the world."""

import re

from facilitator.rulebook.oracle import Pronoun
from facilitator.text.phrases import ear, is_asked
from facilitator.text.story_model import gist_of
from facilitator.text.words import QUOTE, STRAIGHT, unquoted, words
from facilitator.world.mentions import LIKELY

QUESTIONS, TELLING = ("ask", "wonder"), ("scene", "state")


def asks(text: str) -> bool:
    return gist_of(text).deed in QUESTIONS


def tells(text: str) -> bool:
    """ "The dog is black": it tells of the world, and the Fetish does nothing."""
    gist = gist_of(text)
    return gist.deed in TELLING or sum(gist.does[each] for each in TELLING) > LIKELY


def is_a_question(text: str) -> bool:
    is_marked = is_asked(text.translate(STRAIGHT).rstrip(QUOTE))
    return is_marked or (asks(text) and ear().has_shape(text, "questions"))


def is_a_deed(text: str) -> bool:
    """ "Slowly, I lift the lid", or just "lift the lid". "I think it is a key" is none."""
    clauses = re.split(r"[.,;:!]", unquoted(text))
    has_shape = ear().has_shape
    is_own = any(has_shape(each, "own_deed") and not has_shape(each, "opines") for each in clauses)
    return (is_own or has_shape(text, "bare_deed")) and not tells(text)


def is_a_statement(text: str) -> bool:
    """By its grammar alone. Speech is none."""
    is_spoken = QUOTE in text.translate(STRAIGHT)
    return not (is_spoken or is_a_question(text) or is_a_deed(text) or defers(text))


def defers(text: str) -> bool:
    """ "No idea, you choose." """
    return ear().has_shape(text, "defers")


def pronoun_in(text: str) -> Pronoun:
    sexes: tuple[Pronoun, ...] = ("she", "he")
    return next((sex for word in words(text) for sex in sexes if word in ear().lists[sex]), "they")
