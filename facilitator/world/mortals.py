"""The mortals of a scene, whether the oracle drew them or a player made them up."""

import re
from dataclasses import dataclass

from facilitator.rulebook.oracle import SLOT, Person
from facilitator.text.phrases import Phrasebook
from facilitator.text.words import SMALL_WORDS, capitalised, fold, mentions, tokens

PRONOUNS = {"she": ("her", "her"), "he": ("him", "his"), "they": ("them", "their")}
PLURALS = {"men": "man", "women": "woman", "children": "child", "people": "person"}
GENDERED = {
    "she": "woman girl lady sister mother grandmother widow nun waitress landlady",
    "he": "man boy guy brother father grandfather widower fisherman watchman",
}
SENTENCE_START = re.compile(r'(^|[.!?]"?\s+|^"|\s")$')


@dataclass(frozen=True)
class Mortal:
    label: str  # "Abena", or "the busker".
    called: tuple[str, ...] = ()  # Words by which a player points at them.
    pronoun: str = "they"
    row: Person | None = None

    def fill(self, line: str) -> str:
        them, their = PRONOUNS[self.pronoun]

        def slot(match: re.Match[str]) -> str:
            word = {"who": self.label, "them": them, "their": their}[match[1]]
            return capitalised(word) if SENTENCE_START.search(line[: match.start()]) else word

        return SLOT.sub(slot, line)

    def is_named_in(self, text: str) -> bool:
        return mentions(text, self.called)


BYSTANDER = Mortal("the nearest of them")


def drawn_mortal(row: Person) -> Mortal:
    return Mortal(row.name, (row.name, row.role), row.pronoun, row)


def described_mortals(book: Phrasebook, text: str, roles: set[str]) -> list[Mortal]:
    """Mortals in a player's words: by their noun ("a busker"), or else by a name."""
    nouns, named, found = book.lists["mortals"] | roles, [], []
    for token in tokens(text):
        single = PLURALS.get(token.word, token.word.removesuffix("s"))
        pronoun = next((p for p, those in GENDERED.items() if single in those.split()), "they")
        spelled = text[token.start : token.end]
        if token.word in nouns:
            found.append(Mortal(f"the {token.word}", (token.word,), pronoun))
        elif single in nouns or token.word in PLURALS:
            found.append(Mortal(f"one of the {token.word}", (token.word, single), pronoun))
        elif spelled.istitle() and spelled.isalpha() and token.word not in SMALL_WORDS:
            opens = SENTENCE_START.search(text[: token.start])
            if not opens or text[token.end :].startswith((",", " is ")):
                named.append(Mortal(spelled, (fold(spelled),)))
    if len(found) == len(named) == 1:
        return [Mortal(named[0].label, named[0].called + found[0].called, found[0].pronoun)]
    return list(dict.fromkeys(found or named))
