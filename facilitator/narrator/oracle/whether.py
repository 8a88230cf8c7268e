"""Yes or no, with odds that the player can lean, and an "and" or a "but"."""

import re

from facilitator.narrator.oracle.deck import NO_BRACES, Drawn, drawn
from facilitator.narrator.oracle.listening import Heard
from facilitator.narrator.oracle.questions import clauses_of, leaning
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.text.catalogue import word
from facilitator.text.phrases import ear
from facilitator.text.words import words

ODDS, TWIST = {"": 0.55, "likely": 0.85, "unlikely": 0.2}, 0.5
TURNED = {
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "am": "are",
    "i'm": "you're",
    "i've": "you've",
    "we": "you",
    "our": "your",
}
SUBJECTS = (
    "i",
    "he",
    "she",
    "it",
    "they",
    "there",
    "we",
    "you",
    "this",
    "that",
    "anyone",
    "anybody",
    "anything",
)
LEANING = re.compile(
    r"(?i),? \b(?:probably|likely|surely|by any chance|by some miracle|or not|again|at all|yet)\b"
)
SOME = {"any": "some", "anyone": "someone", "anybody": "somebody", "anything": "something"}


def swapped(text: str, pairs: dict[str, str]) -> str:
    return re.sub(r"[\w']+", lambda found: pairs.get(found[0].lower(), found[0]), text)


def statement(view: Viewpoint, question: str, *, holds: bool) -> str:
    """ "Is the door open?" as "the door is not open". Nothing, if its grammar is not plain."""
    question = re.sub(r"(?i)^a(?=ny(one|body|thing)\b)", "is there a", question)
    clauses = (
        each
        for each in clauses_of(question)
        if words(each)[:1] and words(each)[0] in ear().lists["auxiliaries"] | {"am"}
    )
    asked = LEANING.sub("", next(clauses, "")).rstrip("?.! ").partition(",")[0]
    verb, _, rest = asked.partition(" ")
    things = [m for m, _ in view.chapter.found_in(f"to {rest}") if not m.owns]
    first, opens, lead = next(iter(things), None), rest.partition(" ")[0], len("to ")
    before = rest[: first.opens - lead] if first else ""
    if (
        first
        and re.fullmatch(r"(?i)(any of )?([\w' ]+'s )?", before)
        and (first.noun or first.name or before or len(words(rest[first.end - lead :])) > 0)
    ):
        owner = next(
            (m for m in things[1:2] if rest[first.end - lead : m.opens - lead] == " of "), first
        )
        end = owner.end - lead
    elif opens.lower() in SUBJECTS or re.match(r"(?i)my \w+ ", rest):
        end = len(opens) if opens.lower() in SUBJECTS else rest.index(" ", 3)
    else:
        return ""
    who, what = rest[:end], rest[end:]
    if not what.strip() or " or " in what or what.startswith((" of ", "'")):
        return ""
    if holds or who.lower().startswith("any"):
        who = swapped(
            who,
            SOME
            if holds
            else {
                "any": "no" if " of " not in who else "none",
                "anyone": "nobody",
                "anybody": "nobody",
                "anything": "nothing",
            },
        )
        said = f"{who} {verb.lower()}{swapped(what, SOME) if holds else what}"
    else:
        said = f"{who} {verb.lower()} not{what.replace(' still', '', 1)}".replace(
            "can not", "cannot"
        )
    return swapped(said, TURNED).replace("you was", "you were")


def whether(view: Viewpoint, heard: Heard) -> tuple[Drawn | None, str]:
    """The answer, and "yes" or "no"."""
    deck = view.deck
    verdict = "yes" if deck.dice.random() < ODDS[leaning(heard.text)] else "no"
    joint = "and" if deck.dice.random() < TWIST else "but"
    if heard.speaker:
        return deck.frame(f"says_{verdict}"), verdict
    twist = deck.frame(f"{verdict}_{joint}") or Drawn("", "")
    if said := statement(view, heard.question, holds=verdict == "yes"):
        told = word(f"oracle.{verdict}", said=said.translate(NO_BRACES), twist=twist.text)
        return Drawn(told, twist.source), verdict
    if twist.text and deck.dice.random() < TWIST:
        return Drawn(word(f"oracle.bare_{verdict}", twist=twist.text), twist.source), verdict
    plain = deck.draw(lambda file: file.answers, lambda row: row.to == verdict, needed=True)
    return drawn(plain), verdict
