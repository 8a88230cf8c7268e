"""Finding a call in a line: "Lying to a cop? Perilous." is one, "It's difficult to see" is not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import DamerauLevenshtein

from facilitator.core.terms import Verb
from facilitator.reading.talk import is_question
from facilitator.text.phrases import Phrasebook
from facilitator.text.templates import spaced
from facilitator.text.words import QUOTE, STRAIGHT, keywords, sentences, tokens, words

CLAUSE_BREAK = re.compile(r"[,;:(]|\s-+\s|--|[–—]|\.\.\.|\b(?=(?:but|because|since|cos)\b)", re.I)
QUOTED_CALL = re.compile(r'(?<=\w )"(difficult|perilous|both)([.!]?)"', re.I)
BROKEN_OFF = re.compile(r"\w--(\s|$)")  # As transcripts write an interruption.
TYPOS = {"difficult": 2, "perilous": 2}
LOOKALIKES = ("difficulty", "difficulties", "perils", "period", "periods", "serious", "previous")
# "Difficult and perilous" as one word that nobody types; it is surer than the everyday "both".
PAIR = "difficultperilous"
KINDS = {"difficult": Verb.DIFFICULT, "perilous": Verb.PERILOUS, "both": Verb.BOTH, PAIR: Verb.BOTH}
LONGEST_CLAUSE, LONGEST_LINE = 40, 80
SHORT_ANSWER = 3  # After so few words, a bare "both" is likelier the end of a list than a call.


@dataclass(frozen=True)
class Spotted:
    kind: Verb
    sure: bool
    opens: bool  # Nothing of substance came before it.
    alone: bool  # Nothing else of substance was said.
    after: str  # The rest of the line, which may hold the stakes.
    about: set[str]  # The keywords of its clause.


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


def stands_alone(book: Phrasebook, said: list[str], named: str) -> bool:
    """Whether the word is used as the call's name, and not to describe something."""
    at = len(said) - 1 - said[::-1].index(named)
    before, after = said[at - 1] if at else "", said[at + 1 :]
    if named == "both":
        ends = book.has_shape(spaced(["both", *after]), "call_bare")
        affirmed = book.lists["negations"].isdisjoint(said[:at][-2:])
        return ends and affirmed and before in book.lists["before_both"]
    if after and not book.is_shop_talk(after[:1]):
        return False  # "A perilous ledge."
    if named != "difficult":
        return True
    described = before in book.lists["describing"] or book.has_shape(spaced(said), "call_described")
    goes_on = after[:1] in (["to"], ["for"], ["at"]) or not book.is_shop_talk(after)
    return not described and (after[:1] == ["on"] or not goes_on)


def judge(
    book: Phrasebook, clause: str, *, opening: bool, pointed: bool
) -> tuple[Verb, bool] | None:
    """The kind of call that one clause makes, and whether it surely does."""
    said = [respelled(token.word) for token in tokens(clause)]
    if len(said) > LONGEST_CLAUSE or QUOTE in said:
        return None
    text = spaced(said)
    if not book.has_shape(text, "call_insisted"):
        text = book.shape("call_denied").sub("", text)
    if not (named := next((word for word in reversed(text.split()) if word in KINDS), None)):
        return None
    kind = KINDS[named]
    if book.has_shape(text, "call_outright"):
        return kind, True
    if book.has_shape(text, "call_bare"):
        return kind, opening or named != "both"
    on_deed = book.has_shape(text, "call_on_deed") and book.lists["not_deeds"].isdisjoint(said[:2])
    pointed = pointed or named in ("perilous", PAIR)
    about_action = pointed and book.has_shape(text, "call_if_about_action")
    if on_deed or about_action or stands_alone(book, text.split(), named):
        return kind, True
    if book.has_shape(text, "call_on_thing"):
        return kind, pointed
    return (kind, False) if book.has_shape(text, "call_perhaps") else None


def is_slight(book: Phrasebook, clause: str) -> bool:
    return book.is_only(clause, "leads", "fillers", "tails") or book.has_shape(clause, "call_aside")


def calls_in(book: Phrasebook, said: list[str], *, pointed: bool) -> Iterator[tuple[int, Spotted]]:
    """Each clause that may be a call, with the number of its sentence."""
    opening, previous = True, ""
    for number, sentence in enumerate(said):
        parts = clauses(book, sentence)
        asked = is_question(book, sentence) and not book.has_shape(sentence, "call_hedged")
        wavers = asked or BROKEN_OFF.search(sentence)
        for index, clause in enumerate(parts):
            remark = len(words(previous)) > SHORT_ANSWER and not book.has_shape(
                previous, "call_list_item"
            )
            if found := judge(book, clause, opening=opening or remark, pointed=pointed):
                kind, sure = found
                rest = [each.strip() for each in parts[index + 1 :] if not is_slight(book, each)]
                after = " ".join([", ".join(rest), *said[number + 1 :]]).strip()
                queried = words(clause) == ["both"] and after.endswith("?")
                besides = (word for word in words(clause) if respelled(word) not in KINDS)
                opens = opening and book.is_shop_talk(besides)
                alone = opens and is_slight(book, after)
                sure = sure and not wavers and not queried
                yield number, Spotted(kind, sure, opens, alone, after, keywords(clause))
            elif not is_slight(book, clause):
                opening, previous = False, clause
        opening = opening or sentence.endswith("?")


def spot_call(book: Phrasebook, line: str, *, pointed: bool) -> Spotted | None:
    """ "The gap is difficult" is a call only if `pointed`: if the action was about a gap."""
    line = QUOTED_CALL.sub(r"\1\2", line.translate(STRAIGHT))
    said = sentences(line)
    if len(words(line)) > LONGEST_LINE:  # After a speech, a call comes last if it comes at all.
        said = [last for last in said[-1:] if len(words(last)) <= LONGEST_CLAUSE]
    found = list(calls_in(book, said, pointed=pointed))
    if sure := [(number, spotted) for number, spotted in found if spotted.sure]:
        # Within a sentence the last word goes: "I was going to say difficult, but it's both".
        return [spotted for number, spotted in sure if number == sure[0][0]][-1]
    if found:
        return found[0][1]
    hinted = (
        kind for kind in (Verb.DIFFICULT, Verb.PERILOUS) if book.has_shape(line, f"sounds_{kind}")
    )
    return next(
        (
            Spotted(kind, sure=False, opens=True, alone=True, after="", about=set())
            for kind in hinted
        ),
        None,
    )
