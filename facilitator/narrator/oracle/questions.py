"""What a sentence asks for, by its form."""

import re
from functools import cache

from facilitator.text.phrases import ear, is_asked
from facilitator.text.words import sentences, words


@cache
def traits() -> list[str]:
    return [name.removeprefix("asks_") for name in ear().shape_names if name.startswith("asks_")]


def clauses_of(question: str) -> list[str]:
    """The whole, and what follows each comma: "Sorry, Ana, what is it?"."""
    return [question[at:] for at in (0, *(m.end() for m in re.finditer(r"[,;:] ", question)))]


def trait_in(question: str) -> str:
    bare = re.sub(r"(?i)^.*?\b(?:remind me|tell me|do you know|i wonder) (?=wh|how)", "", question)
    is_open = any(ear().has_shape(each, "open_question") for each in clauses_of(question))
    possible = traits() if is_open else ("identity", "holds")
    found = (t for t in possible for each in clauses_of(bare) if ear().has_shape(each, f"asks_{t}"))
    return next(found, "") or ("" if is_open else "whether")


def is_a_question(sentence: str) -> bool:
    return is_asked(sentence) or (
        ear().has_shape(sentence, "question")
        and (
            not sentence.endswith((".", "!"))
            or words(sentence)[0] in ("remind", "describe")
            or words(sentence)[:2] == ["tell", "me"]
        )
    )


def leaning(text: str) -> str:
    """Which way the player expects an answer to go, if they say."""
    said = [text, *sentences(text)]
    return next(
        (way for way in ("unlikely", "likely") for each in said if ear().has_shape(each, way)), ""
    )


def states_a_fact(text: str) -> bool:
    """ "The dog is black": the player tells of the world, and the Fetish does nothing."""
    said = words(text)
    return (
        not {"i", "im", "me", "my", "ill"} & set(said[:2])
        and bool({"is", "are", "was", "has", "hes", "shes", "its", "theres"} & set(said[:5]))
        and "i" not in said
    )
