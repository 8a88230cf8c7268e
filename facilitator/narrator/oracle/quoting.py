"""Whether a player's words are fit to be said back."""

import re

from facilitator.text.story_model import is_in_vocabulary
from facilitator.text.words import STRAIGHT, stem, swapped, words
from facilitator.world.lexicon import Lexicon, singulars

APOSTROPHES = {
    "i": "I",
    "im": "I'm",
    "ive": "I've",
    **{f"{each}s": f"{each}'s" for each in ("that", "what", "who", "where", "there", "he", "she")},
    **{
        f"{each}nt": f"{each}n't" for each in ("is", "are", "was", "do", "does", "did", "has", "ca")
    },
    **{f"{each}re": f"{each}'re" for each in ("you", "they")},
}
LOWER_CASE_WORD = re.compile(r"(?<![\w'])[a-z]+(?![\w'])")


def tidied(text: str) -> str:
    return swapped(text, APOSTROPHES)


def is_well_spelled(lexicon: Lexicon, text: str, told: str) -> bool:
    """By the story model's vocabulary, the lexicon and what was `told`. A rare word may fail."""
    known = set(words(told))

    def is_a_word(word: str) -> bool:
        forms = (word, *singulars(word), *[stem(word)] * word.endswith(("ed", "ing", "ly")))
        is_listed = any(map(is_in_vocabulary, forms))
        return is_listed or word in known or bool(lexicon.noun(word))

    return all(map(is_a_word, LOWER_CASE_WORD.findall(text.translate(STRAIGHT))))
