"""Fetish cards, a rules aid and a blank ritual sheet, from the same data as the game."""

from collections.abc import Collection
from typing import TypeVar, get_args

from facilitator.chronicle import Printable
from facilitator.chronicle.templating import render
from facilitator.core.rules import OWN_FUNCTION, Term
from facilitator.rulebook.book import Rulebook
from facilitator.text.phrases import phrasebook

T = TypeVar("T", bound=Term)


def printables(
    rulebook: Rulebook, only: Printable | None = None, banned_topics: Collection[str] = ()
) -> str:
    """One HTML page for A4 or Letter. As in play, lines and veils hide what they cover."""
    rules, book = rulebook.rules, phrasebook(rulebook.phrase_sources)

    def allowed(terms: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(term for term in terms if set(term.topics).isdisjoint(banned_topics))

    shown = rules.but(
        functions=tuple(each for each in rules.functions if each.name != OWN_FUNCTION),
        goals=allowed(rules.goals),
        components=allowed(rules.components),
        risks=allowed(rules.risks),
        picks=allowed(rules.picks),
    )
    return render(
        "printables.html",
        wanted=[only] if only else get_args(Printable),
        rules=shown,
        numbers=rules.numbers,
        phrase=lambda intent: book.sayings(intent)[0],
    )
