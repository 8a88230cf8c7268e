"""Finding a call in a line: "Lying to a cop? Perilous." is one, "It's difficult to see" is not."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import DamerauLevenshtein

from facilitator.core.terms import Verb
from facilitator.language.grammar import spaced
from facilitator.language.phrases import Phrasebook
from facilitator.language.text import QUOTE, STRAIGHT, keywords, sentences, tokens, words

CLAUSE_BREAK = re.compile(r"[,;:(]|\s-+\s|--|[–—]|\.\.\.|\b(?=(?:but|because|since|cos)\b)", re.I)
QUOTED_CALL = re.compile(r'(?<=\w )"(difficult|perilous|both)([.!]?)"', re.I)
BROKEN_OFF = re.compile(r"\w--(\s|$)")  # As transcripts write an interruption.
TYPOS = {"difficult": 2, "perilous": 2}
LOOKALIKES = ("difficulty", "difficulties", "perils", "period", "periods", "serious", "previous")
PAIR = "pair"  # Stands for "difficult and perilous", which is surer than the everyday "both".
KINDS = {"difficult": Verb.DIFFICULT, "perilous": Verb.PERILOUS, "both": Verb.BOTH, PAIR: Verb.BOTH}
LONGEST_CLAUSE = 40


@dataclass(frozen=True)
class Spotted:
    kind: Verb
    sure: bool
    alone: bool  # Nothing else of substance was said.
    after: str  # The rest of the line, which may hold the stakes.


def respelled(word: str) -> str:
    if word in LOOKALIKES:
        return word
    for call, slack in TYPOS.items():
        if word[0] == call[0] and DamerauLevenshtein.distance(word, call) <= slack:
            return call
    return "both" if re.fullmatch(r"bo+t+h+|boht", word) else word


def clauses(book: Phrasebook, sentence: str) -> list[str]:
    """A sentence cut at its commas, with "difficult, and perilous too" kept as one word."""
    found = tokens(sentence)
    said = spaced(respelled(token.word) for token in found)
    if pair := book.shape("call_pair").search(said):
        first, last = said.count(" ", 0, pair.start()), said.count(" ", 0, pair.end()) - 1
        sentence = f"{sentence[: found[first].start]}{PAIR}{sentence[found[last].end :]}"
    return [clause for clause in CLAUSE_BREAK.split(sentence) if words(clause)]


def judge(book: Phrasebook, clause: str, action: str, *, opening: bool) -> tuple[Verb, bool] | None:
    """The kind of call that one clause makes, and whether it surely does."""
    said = [respelled(token.word) for token in tokens(clause)]
    if len(said) > LONGEST_CLAUSE or QUOTE in said:
        return None
    text = book.shape("call_denied").sub("", spaced(said))
    if not (named := [word for word in text.split() if word in KINDS]):
        return None
    kind, everyday = KINDS[named[-1]], named[-1] == "both"
    if book.has_shape(text, "call_outright"):
        return kind, True
    if book.has_shape(text, "call_bare"):
        return kind, opening or not everyday
    rest = [word for word in text.split() if word not in KINDS]
    if book.is_shop_talk(rest) and book.lists["negations"].isdisjoint(rest):
        if not everyday:
            return kind, True
        if book.has_shape(text, "call_both_named"):
            return kind, True
    if book.has_shape(text, "call_on_deed") and book.lists["not_deeds"].isdisjoint(said[:2]):
        return kind, True
    pointed = named[-1] in ("perilous", PAIR) or bool(keywords(text) & keywords(action))
    if book.has_shape(text, "call_on_thing"):
        return kind, pointed
    if pointed and book.has_shape(text, "call_if_about_action"):
        return kind, True
    if book.has_shape(text, "call_perhaps"):
        return kind, False
    return None


def is_slight(book: Phrasebook, clause: str) -> bool:
    return book.is_only(clause, "leads", "fillers", "tails") or book.has_shape(clause, "call_aside")


def spot_call(book: Phrasebook, line: str, action: str, names: list[str]) -> Spotted | None:
    """`action` is what the call would aim at: "the jump is difficult" needs there to be a jump."""
    line = QUOTED_CALL.sub(r"\1\2", line.translate(STRAIGHT))
    unnamed = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b(?!')", re.I)
    said, opening, doubtful = sentences(line), True, None
    for number, sentence in enumerate(said):
        parts = clauses(book, sentence)
        asked = sentence.endswith("?") and not book.has_shape(sentence, "call_hedged")
        wavers = asked or BROKEN_OFF.search(sentence)
        for index, part in enumerate(parts):
            clause = unnamed.sub("", part)
            if not (found := judge(book, clause, action, opening=opening)):
                opening = opening and is_slight(book, clause)
                continue
            rest = [each.strip() for each in parts[index + 1 :] if not is_slight(book, each)]
            after = " ".join([", ".join(rest), *said[number + 1 :]]).strip()
            queried = found[0] is Verb.BOTH and after.endswith("?") and len(words(clause)) == 1
            alone = (
                opening and is_slight(book, after) and not book.has_shape(clause, "call_on_deed")
            )
            spotted = Spotted(found[0], found[1] and not wavers and not queried, alone, after)
            if spotted.sure:
                return spotted
            doubtful = doubtful or spotted
        opening = opening or sentence.endswith("?")
    for kind in (Verb.DIFFICULT, Verb.PERILOUS):
        if not doubtful and book.has_shape(line, f"sounds_{kind}"):
            return Spotted(kind, sure=False, alone=True, after="")
    return doubtful
