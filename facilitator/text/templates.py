"""Phrase templates: `(this|that)`, `[optional]`, `<rule>`, `*ing`, `...` and one free `{text}`.

They compile to regular expressions over folded words, each followed by a space, so that a match
maps back to the player's own spelling and a pack can never supply a raw pattern.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

from facilitator.text.words import fold, tokens

PIECE = re.compile(r"<\w+>|\{text\}|\.\.\.|[()\[\]|]|[^\s()\[\]|<>{}]+|\S")
TEXT, SKIP = GAPS = ("{text}", "...")
# A skip stops at speech, which is a character's and not the player's.
GAP_PATTERNS = {TEXT: r"((?:\S+ )+?)", SKIP: r'(?:[^\s"]+ )*?'}
CLOSERS = {"(": ")", "[": "]"}
MAX_NESTING = 6
GAP_WEIGHT = 150  # The places, in a long line, at which a gap might end.
ANY_WORD, END = "*", ""

# A choice between branches, each a run of pieces and further choices. An optional part is a
# choice with an empty branch.
Tree = list[list["str | Tree"]]


def literal(piece: str) -> list[str]:
    """A word loses its punctuation, as it does in a line. A mark that stands alone is kept."""
    if piece.isascii() and piece.isalpha():
        return [piece.lower()]
    split = [] if "*" in piece else [token.word for token in tokens(piece)]
    return split or [fold(piece)]


def translate(part: str | Tree) -> str:
    if isinstance(part, list):
        return f"(?:{'|'.join(''.join(map(translate, branch)) for branch in part)})"
    if part.startswith("*"):
        return rf"\w\w+{re.escape(fold(part[1:]))} "
    return GAP_PATTERNS.get(part) or f"{re.escape(part)} "


def compile_any(
    templates: Iterable[str], rules: Mapping[str, str], start: str = ""
) -> re.Pattern[str]:
    choices = "|".join(translate(parsed(each, rules)) for each in templates)
    return re.compile(f"{start}(?:{choices or '(?!)'})")


def spaced(words: Iterable[str]) -> str:
    return "".join(f"{word} " for word in words)


def parsed(template: str, rules: Mapping[str, str]) -> Tree:
    """Raises `ValueError`, with the cause, for whatever would not compile as it was meant."""
    tree: Tree = [[]]
    outer: list[tuple[str, Tree]] = []
    for piece in PIECE.findall(template):
        if piece in CLOSERS:
            outer.append((piece, tree))
            tree = [[]]
        elif piece in CLOSERS.values():
            if not outer or CLOSERS[outer[-1][0]] != piece:
                raise ValueError(f"a {piece} closes nothing")
            inner, (opener, tree) = tree, outer.pop()
            tree[-1].append([*inner, []] if opener == "[" else inner)
        elif piece == "|":
            tree.append([])
        elif piece.startswith("<") and piece[1:-1] in rules:
            tree[-1].append(parsed(rules[piece[1:-1]], rules))
        elif piece[0] in "<>{}" and piece != TEXT:
            raise ValueError(f"{piece} is not a known rule or slot")
        else:
            tree[-1] += [piece] if piece in GAPS or piece.startswith("*") else literal(piece)
        if len(outer) > MAX_NESTING:
            raise ValueError(f"brackets are nested more than {MAX_NESTING} deep")
    if outer:
        raise ValueError(f"a {outer[-1][0]} is never closed")
    return tree


def wordings(tree: Tree, most: int, text: Sequence[str] = ()) -> list[str]:
    """The shortest ways to say it, with each of `text` in its slot and nothing for a skip."""

    def ways(part: str | Tree) -> Sequence[str]:
        if isinstance(part, list):
            return wordings(part, most, text)
        return text if part == TEXT else [""] if part == SKIP else [part] * (part[0] != ANY_WORD)

    def shortest(found: Iterable[str]) -> list[str]:
        return sorted(dict.fromkeys(found), key=lambda each: each.count(" "))[:most]

    def then(heads: list[str], part: str | Tree) -> list[str]:
        return shortest(f"{head} {tail}".strip() for tail in ways(part) for head in heads)

    return shortest(each for branch in tree for each in reduce(then, branch, [""]))


def how_many(tree: Tree, counts: Callable[[str], bool]) -> tuple[int, int]:
    """The fewest and the most such pieces that one way through the template passes."""
    totals = []
    for branch in tree:
        parts = [
            (counts(p), counts(p)) if isinstance(p, str) else how_many(p, counts) for p in branch
        ]
        totals.append((sum(low for low, _ in parts), sum(high for _, high in parts)))
    return min(low for low, _ in totals), max(high for _, high in totals)


def effort(tree: Tree) -> int:
    """A bound on the ways in which one line could be tried against the template before failing."""

    def worst(ways: Counter[str]) -> int:
        return ways[ANY_WORD] + max((n for word, n in ways.items() if word != ANY_WORD), default=0)

    def by_first_word(part: str | Tree, rest: Counter[str]) -> Counter[str]:
        if isinstance(part, list):
            ways: Counter[str] = Counter()
            for branch in part:
                ways.update(reduce(lambda r, p: by_first_word(p, r), reversed(branch), rest))
            return ways
        if part in GAPS:  # One that ends the template cannot fail.
            return Counter({ANY_WORD: worst(rest) * (1 if set(rest) == {END} else GAP_WEIGHT)})
        return Counter({ANY_WORD if part.startswith("*") else part: worst(rest)})

    return worst(by_first_word(tree, Counter({END: 1})))
