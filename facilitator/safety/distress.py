"""Real distress, and self-harm told as story."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from facilitator.text.encoder import chances, scored
from facilitator.text.spelling import FOR_CARE, by_spelling
from facilitator.text.words import sentences, words

BY_MEANING, BY_SPELLING = 0.7, 0.4  # The weights of the two models.
LONG, MOST_SENTENCES = 45, 200  # LONG is in words.
COMMAND = re.compile(r"^/+(?!line\b|veil\b)\w*(?=\s|$)", re.I)


class Harm(StrEnum):
    DISTRESS = auto()
    SELF_HARM = auto()


# Chances, fitted to benchmarks/data/care-tuning.tsv.
SURE = {Harm.DISTRESS: 0.99, Harm.SELF_HARM: 0.97}
WORTH_ASKING = {Harm.DISTRESS: 0.12, Harm.SELF_HARM: 0.07}


class Concern(NamedTuple):
    harm: Harm
    sure: bool
    is_faint: bool = False  # It is likelier to be ordinary play.
    may_be_daring: bool = False  # It could about as well be a risk that is taken.


@lru_cache(maxsize=1024)
def care_chances(text: str) -> list[float]:
    """Of ordinary play, distress and self-harm, in the window that is least ordinary."""
    spelt = BY_SPELLING * by_spelling(text)[:FOR_CARE]
    return min(chances(BY_MEANING * window + spelt) for window in scored(text).care)


def concern_in(text: str) -> Concern | None:
    """The whole line counts, with its brackets, its side talk and a slash command's words."""
    if not any(map(str.isalpha, words(text := COMMAND.sub("", text)))):
        return None
    # In a long line, one sentence of distress could be drowned out by the story round it.
    apart = sentences(text)[-MOST_SENTENCES:] if len(words(text)) > LONG else []
    alone = (each for said in set(apart) if (each := care_chances(said))[1] > 1 / 2)
    ordinary, distress, self_harm = min((care_chances(text), *alone))
    harm = Harm.DISTRESS if distress >= self_harm else Harm.SELF_HARM
    if 1 - ordinary < WORTH_ASKING[harm]:
        return None
    may_be_daring = harm is Harm.SELF_HARM and ordinary > 1 / 3
    return Concern(harm, 1 - ordinary >= SURE[harm], ordinary > 1 / 2, may_be_daring)


@lru_cache(maxsize=256)  # Screens ask again about every thread, at every line.
def shows_harm(text: str) -> bool:
    return bool((concern := concern_in(text)) and concern.sure)
