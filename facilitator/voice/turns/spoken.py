"""Words as they are spoken and as Whisper writes them: names, controls and loose ends."""

import re
from collections.abc import Sequence

from facilitator.text.catalogue import entry
from facilitator.text.phonemes import likeness, plain_words
from facilitator.text.phrases import phrasebook
from facilitator.text.words import capitalised, words

NAME_ALIKE, ECHO_ALIKE = 0.65, 0.78
FEWEST_WORDS = 3
INTRODUCTIONS = [
    # Whisper drops the comma as often as not, so only the exact name may go without one.
    r"(?P<name>\S+(?: \S+)??),? (?:here|hear|speaking)(?:(?P<mark>[,.:;!]+|$)|(?= (?!is|has|was)))",
    r"(?:this is|it's|it is) (?P<name>\S+?(?: \S+?)??)(?: here| speaking)?(?:[,.:;!]+|$)",
    r"(?P<name>\S+(?: \S+)??):",
]


def control_in(text: str) -> str | None:
    """Which of "mute", "unmute", "hush" and "more" the text is."""
    return next((name for name in entry("voice.say") if phrasebook().has_shape(text, name)), None)


def name_like(said: str, names: Sequence[str], least: float = NAME_ALIKE) -> str | None:
    """The player whose name this is, or the only one that it sounds like."""
    if exact := [name for name in names if plain_words(name) == plain_words(said)]:
        return exact[0]
    *_, second, best = sorted([(0.0, ""), (0.0, ""), *((likeness(said, n), n) for n in names)])
    return best[1] if best[0] >= least and best[0] > second[0] else None


def name_in(text: str, shape: str, names: Sequence[str], least: float = 0.8) -> str | None:
    found = (name_like(said, names, least) for said in phrasebook().slots(text, shape))
    return next(filter(None, found), None)


def introduced(text: str, names: Sequence[str]) -> tuple[str | None, str]:
    """Splits "Ben here: perilous" into the name and the rest."""
    for pattern in INTRODUCTIONS:
        if found := re.match(pattern, text, re.IGNORECASE):
            name = name_like(found["name"], names, NAME_ALIKE if found.lastgroup == "mark" else 1)
            if name:
                return name, capitalised(text[found.end() :].strip())
    return None, text


def echoes(text: str, ours: str) -> bool:
    """Whether the text may be a stretch of our own sentences, or holds one."""
    said, own = plain_words(text), plain_words(ours)
    sizes = range(max(1, len(said) - 1), len(said) + 2)
    spans = (" ".join(own[at : at + size]) for size in sizes for at in range(len(own)))
    shared = set(zip(said, said[1:], said[2:], strict=False)) & set(
        zip(own, own[1:], own[2:], strict=False)
    )
    return bool(shared) or any(likeness(text, span) >= ECHO_ALIKE for span in spans)


def is_finished(text: str) -> bool:
    """Whisper ends nearly anything with a full stop, so the words must be finished too."""
    return text.endswith((".", "!", "?")) and not dangles(text) and len(words(text)) >= FEWEST_WORDS


def dangles(text: str) -> bool:
    last = words(text)[-1:]
    return text.endswith((",", "...", "…", "-")) or not phrasebook().lists["dangling"].isdisjoint(
        last
    )


def joined(first: str, rest: str, names: Sequence[str]) -> str:
    """Two pieces of one turn. Whisper wrote each as if it stood alone."""
    if not first or not dangles(first):
        return f"{first}{'.' if first[-1:].isalnum() else ''} {rest}".strip()
    proper = re.match(r"I\b", rest) or rest.startswith(tuple(names))
    return f"{first.rstrip('.…- ')} {rest if proper else rest[:1].lower() + rest[1:]}"


def as_list_of_names(text: str) -> str:
    """Puts back the commas that Whisper leaves out of "Ana Ben. Cy and Dee."."""
    said = re.findall(r"[^\s,.]+", text)
    if len(said) > 1 and all(word[0].isupper() or word == "and" for word in said):
        return ", ".join(word for word in said if word.lower() != "and")
    return text


def as_dice(text: str) -> str:
    """Whisper writes "four, five" as 45, 4.5 or 4-5. Eleven and twelve stay totals."""
    return re.sub(r"(?<![\d.])(?!1[12]\b)([1-6])[-.,:/]?([1-6])(?!\d)", r"\1 and \2", text)


def without_notes(text: str) -> str:
    return re.sub(r"\[[^\]]*\]?|\([^)]*\)?|\*[^*]*\*|[♪♫]", " ", text)
