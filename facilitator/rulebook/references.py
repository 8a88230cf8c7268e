"""What a file says of other entries must be so, and what a game needs must be left to it."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from facilitator.core.rules import NOTHING, Pick, Rules
from facilitator.rulebook.book import Rulebook, RuleFile, standard_rulebook
from facilitator.rulebook.documents import shipped
from facilitator.rulebook.oracle import ANY, FRAME_SLOT, SLOT, OracleFile
from facilitator.rulebook.packs import Document, Fault
from facilitator.rulebook.typed import values

MAX_OF_A_KIND, MAX_OPTIONS = 100, 6
NAMED = ("cards", "functions", "goals", "components", "risks", "picks", "eyes")
# These are read out with no mortal at hand to fill a slot.
WITHOUT_SLOTS = ("names", "plans", "preparations", "sparks")
WITHOUT_SLOTS_KEYS = (
    "name",
    "role",
    "words",
    "only",
    "nouns",
    "value",
    "holds",
    "reads",
    "materials",
    "colours",
)
MORTAL = "mortal"
Vocabularies = dict[tuple[str, ...], tuple[str, set[str]]]


def unknown(name: str, kind: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, 1)
    advice = f'Did you mean "{close[0]}"?' if close else f"There are: {', '.join(sorted(known))}."
    return f'there is no {kind} called "{name}". {advice}'


def vocabularies(rulebook: Rulebook) -> Vocabularies:
    """For each path of keys, or last key, what its values name and which of those there are."""
    rules = rulebook.rules
    functions = {function.name for function in rules.functions}
    deeds = {deed.name for file in rulebook.oracle for deed in file.deeds}
    own = standard_rulebook().oracle
    return {
        ("truths", "trait"): ("trait", {row.trait for file in own for row in file.truths}),
        ("replies", "to"): ("kind of speech", {row.to for file in own for row in file.replies}),
        ("frames", "use"): ("use", {row.use for file in own for row in file.frames}),
        ("topics",): ("topic", set(shipped("care.toml")["topics"])),
        ("cards", "acts", "function"): ("function", functions),
        ("plans", "functions"): ("function", functions),
        ("stakes", "deed"): ("deed", {*deeds, ANY, MORTAL}),
        ("actions", "after"): ("deed", deeds),
        ("preparations", "pick"): ("pick", {pick.name for pick in rules.picks}),
        ("omens", "risk"): ("risk", {ANY, *(risk.name for risk in rules.risks)}),
    }


def suggestible(pick: Pick) -> bool:
    """Open to every table, whatever its lines and veils."""
    return pick.bonus > 0 and not pick.topics and not pick.debt


def in_picks(picks: tuple[Pick, ...], rules: Rules, *, own: bool) -> Iterator[Fault]:
    numbers = rules.numbers
    for index, pick in enumerate(picks):
        if abs(pick.bonus) > numbers.max_stat:
            limits = f"-{numbers.max_stat} to {numbers.max_stat}"
            yield ("picks", index, "bonus"), f"a bonus runs from {limits}"
        if own and pick.name == NOTHING:
            yield ("picks", index), "this pick has rules of its own, and cannot be replaced"
    if picks and sum(map(suggestible, rules.picks)) < numbers.picks:
        yield ("picks",), f"at least {numbers.picks} picks must have a bonus, and no topic or debt"


def in_rules(file: RuleFile, rulebook: Rulebook, *, own: bool) -> Iterator[Fault]:
    rules = rulebook.rules
    for table in NAMED:
        names = [entry.name.casefold() for entry in getattr(file, table)]
        for index, name in enumerate(names):
            if (first := names.index(name)) < index:
                yield (table, index, "name"), f"entry #{first + 1} already has this name"
        if names and len(getattr(rulebook if table == "eyes" else rules, table)) > MAX_OF_A_KIND:
            yield (table,), f"a game can have {MAX_OF_A_KIND} of these, with those that ship"
    for index, function in enumerate(file.functions):
        for stage, move in (("execution", function.execution), ("closing", function.closing)):
            if len(move.options) > MAX_OPTIONS:
                yield ("functions", index, stage, "options"), f"the limit is {MAX_OPTIONS} options"
    yield from in_picks(file.picks, rules, own=own)


def in_oracle(file: OracleFile, data: object, rulebook: Rulebook) -> Iterator[Fault]:
    recognised = {each.setting for each in rulebook.oracle if each.words}
    if file.setting == ANY and file.words:
        yield ("words",), 'these recognise a setting, so name one: setting = "..."'
    elif file.setting not in (ANY, *recognised):
        cause = unknown(file.setting, "setting", {ANY, *recognised})
        yield ("setting",), f"{cause} A new one needs `words`, by which to recognise its places."
    most = rulebook.rules.numbers.max_entries
    for index, plan in enumerate(file.plans):
        if not 0 < len(plan.components) <= most:
            yield ("plans", index, "components"), f"a plan has 1 to {most} components"
    for place, text in values(data):
        if not isinstance(text, str):
            continue
        if "|" in SLOT.sub("", text):
            yield place, "a row cannot hold |, which divides the parts of a command"
        fillable = place[0] not in WITHOUT_SLOTS and not set(place) & set(WITHOUT_SLOTS_KEYS)
        plain = FRAME_SLOT.sub("", text) if place[0] == "frames" else text
        if set(SLOT.sub("", plain) if fillable else text) & set("{}"):
            yield place, "a brace here is not part of a slot that can be filled"


def in_document(document: Document, rulebook: Rulebook, known: Vocabularies) -> Iterator[Fault]:
    for place, text in values(document.data):
        keys = tuple(step for step in place if isinstance(step, str))
        if isinstance(text, str) and (found := known.get(keys) or known.get(keys[-1:])):
            kind, names = found
            if text not in names:
                yield place, unknown(text, kind, names)
    if isinstance(document.content, RuleFile):
        yield from in_rules(document.content, rulebook, own=document.is_from_pack)
    elif document.content:
        yield from in_oracle(document.content, document.data, rulebook)


def reference_faults(documents: Sequence[Document], rulebook: Rulebook) -> Iterator[str]:
    known = vocabularies(rulebook)
    for document in documents:
        yield from (document.explain(*fault) for fault in in_document(document, rulebook, known))
