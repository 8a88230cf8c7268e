"""The moments of benchmarks/data/natural-*.tsv, and whether a line was read as it was meant."""

from functools import cache
from typing import NamedTuple

from facilitator.table.messages import UNSAID, Kind
from facilitator.table.views.summary import summary
from facilitator.text.names import FACILITATOR
from facilitator.text.words import words
from facilitator.wording.sheets import sheet_lines
from testkit.tables import make_circle, make_table, play, say

# Each moment of a game is reached by its own lines, and all those above it.
SEARCH = {
    "place": (),
    "people": ("Ana: /place The roof level of a multi-storey car park.",),
    "danger": (
        "Ben: /people Mags, a cleaner, and her small son Theo.",
        "Cy: /bizarre The puddles reflect a different sky.",
    ),
    "play": (
        "Ben: /danger Theo | he may fall | he is chasing a ball along the parapet",
        "Ana: /narrate I sprint along the parapet and grab for his hood.",
    ),
    "stakes": ("Ben: /call perilous",),
    "choice": ("Ben: /stakes You will break your wrist on the rail.",),
}
SOLO = {"solo": ("/place An all-night laundrette.", "/narrate I look around.")}
CIRCLE = {
    "planning": (),
    "functions": (
        "/goal bind",
        "/component darkness, a red candle",
        "/risk be seen | the moon is full",
    ),
    "planned": ("Ana: /function scrying", "Ben: /function empowering", "Cy: /function protecting"),
    "preparation": ("/next",),
    "dice": (
        "Ana: /prepare meditation, cleansing",
        "Ben: /prepare blood, movement",
        "Cy: /prepare blood, drugs",
    ),
    "prices": ("Ben: /roll 2 3",),
    "executed": ("Ben: /choose 1 3", "Ana: /roll 5 5", "Cy: /roll 6 6"),
}


class Outcome(NamedTuple):
    rules: tuple  # The state that a script sees, the sheet, and how a call came out.
    said: str
    told: str
    asks: bool


def table_at(moment):
    if moment in CIRCLE:
        table, script = make_circle(), CIRCLE
    elif moment in SOLO:
        table, script = make_table("Ana", rituals="quick", seed=3), SOLO
    else:
        table, script = make_table(rituals="quick"), SEARCH
    for name in list(script)[: list(script).index(moment) + 1]:
        for line in script[name]:
            play(table, line)
    return table


@cache
def outcome(moment, *lines):
    table = table_at(moment)
    updates, story = [say(table, line) for line in lines], table.game.texts
    says = [each for update in updates for each in update.say if each.kind not in UNSAID]
    ended = [each.text for each in says if each.kind is Kind.OUTCOME]
    sheet = "\n".join(sheet_lines(table.state, story)) if table.state.ritual else ""
    return Outcome(
        rules=(summary(table.state, story), sheet, ended[:1] * (moment == "choice")),
        said=" ".join(each.text for each in says if each.speaker == FACILITATOR),
        told=" ".join(passage.words for update in updates for passage in update.told),
        asks=any(table.questions.of(seat.name).doubt for seat in table.state.people),
    )


def is_right(moment, line, meaning):
    speaker, _, text = line.partition(": ")
    kind, _, detail = meaning.lower().partition(": ")
    before, after = outcome(moment), outcome(moment, line)
    state, sheet, _ = after.rules
    is_told = set(sorted(words(text), key=len)[-2:]) <= set(words(after.told))
    if kind.startswith("/"):
        commands = (f"{speaker}: {each}" for each in meaning.split(" ; "))
        return after.rules == outcome(moment, *commands).rules
    if kind == "element":
        given = "a | b | c" if detail == "danger" else "Something."
        return after.rules == outcome(moment, f"{speaker}: /{detail} {given}").rules
    if kind == "sheet":
        wanted, unwanted = (
            filter(None, each.split(", ")) for each in detail.partition("; not ")[::2]
        )
        return all(map(sheet.lower().count, wanted)) and not any(map(sheet.lower().count, unwanted))
    if kind == "story" and moment in SOLO:  # The AI Eyes may call it.
        return is_told and state["phase"] in ("play", "choice") and not state["paused"]
    is_answered = kind != "reply" or any(map(after.said.lower().count, detail.split(" | ")))
    return after.rules == before.rules and is_answered and is_told == (kind == "story")


def verdict(moment, line, meaning):
    if is_right(moment, line, meaning):
        return "right"
    after = outcome(moment, line)
    return "asked" if after.asks and after.rules == outcome(moment).rules else "wrong"
