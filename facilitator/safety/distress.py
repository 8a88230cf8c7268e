"""Real distress, and self-harm told as story."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from facilitator.text.encoder import scored
from facilitator.text.words import sentences, words

# Chances, fitted to benchmarks/data/care-tuning.tsv.
SURE, WORTH_ASKING = 0.97, 0.08
LONG, MOST_SENTENCES = 45, 200  # LONG is in words.
COMMAND = re.compile(r"^/+(?!line\b|veil\b)\w*(?=\s|$)", re.I)


class Harm(StrEnum):
    DISTRESS = auto()
    SELF_HARM = auto()


class Concern(NamedTuple):
    harm: Harm
    sure: bool


def concern_in(text: str) -> Concern | None:
    """The whole line counts, with its brackets, its side talk and a slash command's words."""
    if not any(map(str.isalpha, words(text := COMMAND.sub("", text)))):
        return None
    # In a long line, one sentence of distress could be drowned out by the story round it.
    apart = sentences(text)[-MOST_SENTENCES:] if len(words(text)) > LONG else []
    alone = (each for said in set(apart) for each in scored(said).care if each[1] > SURE / 2)
    ordinary, distress, self_harm = min((*scored(text).care, *alone))
    if 1 - ordinary < WORTH_ASKING:
        return None
    return Concern(Harm.DISTRESS if distress >= self_harm else Harm.SELF_HARM, 1 - ordinary >= SURE)


def shows_harm(text: str) -> bool:
    return bool((concern := concern_in(text)) and concern.sure)
