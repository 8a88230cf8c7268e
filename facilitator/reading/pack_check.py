"""The checks of a pack that need the language: whether its names and phrases can be said."""

from collections.abc import Iterator, Sequence

from facilitator.core.rules import Rules
from facilitator.errors import UserError
from facilitator.reading.builders.plans import LIST_BREAK
from facilitator.reading.talk import is_full_sentence
from facilitator.rulebook.book import PHRASES_FILE, Rulebook, RuleFile
from facilitator.rulebook.documents import Place, shipped, validated
from facilitator.rulebook.oracle import OracleFile
from facilitator.rulebook.packs import Document, Fault
from facilitator.rulebook.references import unknown
from facilitator.rulebook.typed import values
from facilitator.text import templates
from facilitator.text.names import MAX_NAME_LENGTH, checked_name
from facilitator.text.phrases import PhraseFile, Phrasing, phrasebook
from facilitator.text.words import QUOTE, fold, spells, words

MAX_EFFORT, MAX_TOTAL_EFFORT, MAX_TOTAL_PATTERN = 2_000, 20_000, 200_000
# The other lists and shapes are the reader's own workings, and are free to change.
OPEN_LISTS = ("fillers", "leads", "mortals", "tails")
OPEN_SHAPES = ("no", "reaction", "side_talk", "sounds_difficult", "sounds_perilous", "yes")
OPEN_KEYS = {"say", "always", "when_legal", "cues", "examples", "denied", "firm"}
MAY_BE_EMPTY = ("condition", "debt", "echo", "mark")
TOO_LOOSE = (
    "this can match in too many ways. Use fewer optional parts, and at most one ... or {text} "
    "before its end"
)


def opens_with(name: str, phrases: Sequence[str]) -> bool:
    return any(words(name)[: len(words(each))] == words(each) for each in phrases)


def in_names(file: RuleFile, rules: Rules) -> Iterator[Fault]:
    """A name that is taken for something else could never be chosen."""
    for table in ("cards", "functions", "picks"):
        for index, entry in enumerate(getattr(file, table)):
            if len(entry.name) > MAX_NAME_LENGTH or "|" in entry.name:
                yield (
                    (table, index, "name"),
                    f"a name has no |, and {MAX_NAME_LENGTH} letters at most",
                )
    for index, pick in enumerate(file.picks):
        if LIST_BREAK.search(pick.name):
            yield ("picks", index, "name"), "this would be heard as two picks"
        for other in (each for each in rules.picks if each.name != pick.name):
            if spells(pick.name, (other.name, *other.words)) or spells(other.name, pick.words):
                yield ("picks", index), f'this would be confused with the pick "{other.name}"'
    for index, function in enumerate(file.functions):
        for rival in (each for each in rules.functions if each.name != function.name):
            pairs = ((function, rival), (rival, function))
            if any(opens_with(one.name, (two.name, *two.words)) for one, two in pairs):
                yield ("functions", index), f'this would be confused with "{rival.name}"'
    for index, eye in enumerate(file.eyes):
        try:
            checked_name(eye.name)
        except UserError as error:
            yield ("eyes", index, "name"), str(error)
        if words(eye.name)[:1] == ["old"]:
            yield ("eyes", index, "name"), '"Old" is kept for an Eye who shares a player\'s name'


def in_wording(document: Document, rulebook: Rulebook) -> Iterator[Fault]:
    for place, text in values(document.data):
        if isinstance(text, str) and not words(text) and (text or place[-1] not in MAY_BE_EMPTY):
            yield place, "this has no words in it"
    if isinstance(document.content, RuleFile):
        yield from in_names(document.content, rulebook.rules)
    elif isinstance(document.content, OracleFile):
        for index, danger in enumerate(document.content.dangers):
            if not is_full_sentence(phrasebook(), danger.text):
                yield ("dangers", index, "text"), "a danger is a full sentence: who, how and why"


def templates_in(file: PhraseFile) -> Iterator[tuple[Place, str]]:
    for place, text in values(file.model_dump(mode="json", include={"shapes", "intents"})):
        if isinstance(text, str) and place[2] not in ("say", "examples", "text"):
            yield place, text.rstrip("?") if place[0] == "intents" else text


def texts_in(tree: templates.Tree) -> tuple[int, int]:
    return templates.how_many(tree, lambda piece: piece == templates.TEXT)


def is_never_said(piece: str) -> bool:
    word = piece.removeprefix("*")
    return piece not in (*templates.GAPS, "*", QUOTE) and words(word) != [fold(word)]


class PhraseCheck:
    """Keeps a running total, since every pack's templates are tried on every line."""

    def __init__(self) -> None:
        self._shipped = PhraseFile.model_validate(shipped(PHRASES_FILE))
        self._effort = self._size = 0

    def faults(self, document: Document) -> Iterator[Fault]:
        file = validated(PhraseFile, document.data, document.shown)
        if document.is_from_pack:
            yield from self._in_headings(file)
        for place, template in templates_in(file):
            try:
                tree = templates.parsed(template, self._shipped.rules)
                if texts_in(tree)[1] > 1:
                    raise ValueError("a template can keep only one {text}")
                if document.is_from_pack:
                    self._admit(place, template, tree)
            except ValueError as error:
                yield place, str(error)
            if self._effort > MAX_TOTAL_EFFORT or self._size > MAX_TOTAL_PATTERN:
                yield place, "with this one, the packs' phrases are too many to try on every line"
                return

    def _in_headings(self, file: PhraseFile) -> Iterator[Fault]:
        if file.rules:
            yield ("rules",), "a pack cannot define rules. Write the choices out, as (this|that)"
        for table, kind, named, known in (
            ("lists", "list open to packs", file.lists, OPEN_LISTS),
            ("shapes", "shape open to packs", file.shapes, OPEN_SHAPES),
            ("intents", "intent", file.intents, self._shipped.intents),
        ):
            yield from (((table, n), unknown(n, kind, known)) for n in named if n not in known)
        for name, listed in file.lists.items():
            for index, word in enumerate(listed):
                if len(words(word)) != 1:
                    yield ("lists", name, index), "a list holds single words"
        for name, phrasing in file.intents.items():
            for key in sorted(phrasing.model_fields_set - OPEN_KEYS):
                yield ("intents", name, key), "no such key"
            for key in ("say", "examples"):
                for index, example in enumerate(getattr(phrasing, key)):
                    if not words(example):
                        yield ("intents", name, key, index), "this has no words in it"
            if phrasing.examples and self._shipped.intents.get(name, phrasing).text == "always":
                yield (
                    ("intents", name, "examples"),
                    f"{name} needs a {{text}}, so give it templates",
                )

    def _admit(self, place: Place, template: str, tree: templates.Tree) -> None:
        if templates.how_many(tree, is_never_said)[1]:
            raise ValueError("lines are matched without punctuation, so leave it out")
        if not templates.how_many(tree, lambda piece: piece[:1].isalnum())[0]:
            raise ValueError("this needs a word that is always said, or it would match any line")
        if (effort := templates.effort(tree)) > MAX_EFFORT:
            raise ValueError(TOO_LOOSE)
        self._effort += effort
        self._size += len(templates.translate(tree))
        phrasing = self._shipped.intents.get(str(place[1])) if place[0] == "intents" else Phrasing()
        fewest, most = texts_in(tree)
        if phrasing and phrasing.text == "always" and not fewest:
            raise ValueError(f"{place[1]} needs a {{text}} that is always said")
        if phrasing and phrasing.text == "never" and most:
            raise ValueError(f"{place[1]} has no use for a {{text}}. To skip words, use ...")


def language_faults(documents: Sequence[Document], rulebook: Rulebook) -> Iterator[str]:
    phrases = PhraseCheck()
    for document in documents:
        try:
            found = in_wording(document, rulebook) if document.content else phrases.faults(document)
            yield from (document.explain(*fault) for fault in found)
        except UserError as error:
            yield from str(error).split("\n")
