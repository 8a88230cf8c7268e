"""Yes or no, with odds that the player can lean, and an "and" or a "but"."""

import re

from facilitator.narrator.oracle.deck import Drawn, drawn, verbatim
from facilitator.narrator.oracle.listening import INVERTED, WHETHER, Heard
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.text.phrases import ear
from facilitator.text.words import as_sentence, sentences, swapped
from facilitator.world.mentions import mentions_in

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
SUBJECTS = re.compile(
    r"(?i)(?:i|he|she|it|they|there|we|you|this|that|any(?:one|body|thing)|my \w+)(?= )"
)
LEANING = re.compile(
    r"(?i),? \b(?:probably|likely|surely|by any chance|by some miracle|or not|again|at all|yet)\b"
)
SUBCLAUSE = re.compile(r"(?i)\b(?:that's|that (?:is|are|was)|which|who)\b")
SOME = {"any": "some", "anyone": "someone", "anybody": "somebody", "anything": "something"}
NONE = {"any": "no", "anyone": "nobody", "anybody": "nobody", "anything": "nothing"}
THIRD_PERSON = (
    (r"^have$", "has"),
    (r"([^aeiou])y$", r"\g<1>ies"),
    (r"(s|sh|ch|x|o)$", r"\g<1>es"),
    ("$", "s"),
)


def leaning(text: str) -> str:
    """Which way the player expects an answer to go, if they say."""
    said = [text, *sentences(text)]
    ways = (way for way in ("unlikely", "likely") for each in said if ear().has_shape(each, way))
    return next(ways, "")


def taken_apart(view: Viewpoint, question: str) -> tuple[str, str, str] | None:
    """The verb, its subject and the rest, if the grammar and spelling are plain."""
    question = re.sub(r"(?i)^a(?=ny(one|body|thing)\b)", "is there a", question)
    clauses = (LEANING.sub("", each).rstrip("?.! ") for each in re.split(r"[,;:] ", question))
    asked = next((each for each in clauses if INVERTED.match(each)), "")
    verb, _, rest = asked.partition(" ")
    things = [
        m for m in mentions_in(view.world.lexicon, asked) if (m.noun or m.name) and not m.owns
    ]
    lead = len(verb) + 1
    if things and re.fullmatch(r"(?i)(any of |all )?([\w' ]+'s )?", asked[lead : things[0].opens]):
        owners = (m for m in things[1:2] if asked[things[0].mark.end : m.opens] == " of ")
        end = next(owners, things[0]).mark.end - lead
    elif subject := SUBJECTS.match(rest):
        end = subject.end()
    else:
        return None
    who, what = rest[:end], rest[end:].strip()
    is_plain = who and what and " or " not in what and not what.startswith(("of ", "'"))
    is_fit = not SUBCLAUSE.search(what) and view.may_quote(asked)
    return (verb.lower(), who, what) if is_plain and is_fit else None


def affirmed(verb: str, what: str) -> str:
    """ "does" and "still have wheels" as "still has wheels"."""
    if verb != "does":
        return what if verb == "do" else f"{verb} {what}"
    still, main, rest = re.split(r"\b(?!still\b|ever\b|really\b)(\w+)", f"{what} x", maxsplit=1)
    main = next(re.sub(old, new, main) for old, new in THIRD_PERSON if re.search(old, main))
    return f"{still}{main}{rest}".removesuffix(" x")


def statement(view: Viewpoint, question: str, *, holds: bool) -> str:
    """ "Is the door open?" as "the door is not open"."""
    if not (parts := taken_apart(view, question)):
        return ""
    verb, who, what = parts
    if verb == "does" and ear().has_shape(what, "goes_on_naming"):
        return ""  # Where its subject ends is not known, so it cannot be said back.
    if holds:
        said = swapped(f"{who} {affirmed(verb, what)}", SOME)
    elif who.lower().startswith("any") or (who == "there" and what.startswith("any")):
        said = swapped(f"{who} {affirmed(verb, what)}", NONE).replace("no of ", "none of ")
    else:
        said = f"{who} {verb} not {what.removeprefix('still ')}".replace("can not", "cannot")
    return swapped(said, TURNED).replace("you was", "you were")


def whether(view: Viewpoint, heard: Heard, verdict: str = "") -> tuple[Drawn | None, str]:
    """The answer, and how to give it again. The dice decide, unless a verdict is given."""
    deck = view.deck
    verdict = verdict or ("yes" if deck.dice.random() < ODDS[leaning(heard.text)] else "no")
    use = f"{verdict}_{'and' if deck.dice.random() < TWIST else 'but'}"
    if heard.speaker:
        return deck.frame(f"says_{verdict}"), verdict
    twist = deck.frame(f"{heard.detail}.{use}", needed=False) or deck.frame(use)
    said = statement(view, heard.question, holds=verdict == "yes")
    if twist and (said or heard.detail != WHETHER):
        told = ", ".join(filter(None, (verdict, said)))
        return verbatim(as_sentence(f"{told}, {twist.text}"))._replace(source=twist.source), told
    row = deck.draw(lambda file: file.answers, lambda row: row.to == verdict, needed=True)
    return drawn(row), verdict
