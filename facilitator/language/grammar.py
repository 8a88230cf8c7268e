"""Phrase templates: `(this|that)`, `[optional]`, `<rule>`, `*ing`, `...` and one free `{text}`.

They compile to regular expressions over folded words, each followed by a space, so that a match
maps back to the player's own spelling and a pack can never supply a raw pattern.
"""

import re
from collections.abc import Iterable, Mapping

from facilitator.language.text import fold

PIECE = re.compile(r"<\w+>|\{text\}|\.\.\.|[()\[\]|]|[^\s()\[\]|<>{}]+|\S")
SYNTAX = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "{text}": r"((?:\S+ )+?)",
    "...": r"(?:\S+ )*?",
}


def translate(template: str, rules: Mapping[str, str]) -> str:
    def piece(match: re.Match[str]) -> str:
        found = match[0]
        if found.startswith("<") and found[1:-1] in rules:
            return translate(rules[found[1:-1]], rules)
        if found[0] in "<>{}" and found not in SYNTAX:
            raise ValueError(f"{found} is not a known rule or slot")
        if found.startswith("*"):
            return rf"\w\w+{re.escape(found[1:])} "
        return SYNTAX.get(found) or re.escape(fold(found)) + " "

    return f"(?:{''.join(map(piece, PIECE.finditer(template)))})"


def compile_any(templates: Iterable[str], rules: Mapping[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(translate(template, rules) for template in templates) or "(?!)")


def spaced(words: Iterable[str]) -> str:
    return "".join(f"{word} " for word in words)


def found_in(pattern: re.Pattern[str], words: list[str]) -> bool:
    """Whether the pattern matches from the start of any word."""
    haystack, start = spaced(words), 0
    for word in words:
        if pattern.match(haystack, start):
            return True
        start += len(word) + 1
    return False
