"""Whether what befalls a circle comes from its own plan, in 200 circles with held-out plans.

python -m benchmarks.plans [--circles 200] [--show]
"""

import argparse
from collections import Counter
from pathlib import Path

from facilitator.core.asks import asks
from facilitator.core.base import ORACLE
from facilitator.core.terms import Stage, Verb
from facilitator.table.messages import Care, Say
from facilitator.table.table import Table
from facilitator.text.story import said_back
from facilitator.world.plans import aims_of
from testkit.tables import make_circle, play

PLANS = Path(__file__).parent / "data" / "plans-held-out.tsv"
FUNCTIONS = {"Ana": "scrying", "Ben": "empowering", "Cy": "anchoring"}


def next_line(table: Table) -> str:
    seat, verb = asks(table.state)[0]
    made = table.state.sheet.roll_of(seat)
    chosen = " ".join(map(str, range(1, made.owed + 1))) if made else ""
    given = {Verb.FUNCTION: FUNCTIONS[seat], Verb.PREPARE: "movement, place", Verb.CHOOSE: chosen}
    return f"{seat}: /{verb} {given.get(verb, '')}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--circles", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print what is said")
    given, counts = parser.parse_args(), Counter[str]()
    plans = [row.split("\t") for row in PLANS.read_text("utf-8").splitlines()]
    for seed in range(given.circles):
        kind, goal, subject, component, risk = plans[seed % len(plans)]
        table, heard, closing = make_circle(seed=seed), list[Say](), ""
        lines = (f"/goal {goal}", f"/component {component}", f"/risk {risk}")
        cared = (play(table, line).care for line in lines)
        if any(care and (care is not Care.ASKED or play(table, "yes").care) for care in cared):
            counts["held for care"] += 1
            continue
        counts["kind"] += aims_of(table.game.texts, table.state)[0].kind == kind
        while table.state.sheet.stage is not Stage.DONE:
            update = play(table, next_line(table))
            heard, closing = [*heard, *update.say], " ".join(each.text for each in update.say)
        entries = (e for e in table.state.sheet.entries if e.kind is not Verb.COMPONENT)
        counts["closed"] += all(said_back(table.game.texts, e.what) in closing for e in entries)
        files, told = table.game.rulebook.oracle, table.game.texts.standing().values()
        keys = {row.key for file in files for row in file.visions}
        keys |= {row.key for file in files for row in file.frames if row.use.startswith("vision")}
        visions = [each.words for each in told if each.speaker == ORACLE and each.source in keys]
        counts["visions"] += len(visions)
        counts["named"] += sum(subject.lower() in each.lower() for each in visions)
        print(*(each.text for each in heard * given.show), sep="\n", end="\n\n" * given.show)
    played = given.circles - counts["held for care"]
    print(f"circles played: {played}, and {counts['held for care']} held by a care question")
    print(f"goals matched to their kind: {counts['kind']} of {played}")
    print(f"closings that speak of each goal and risk: {counts['closed']} of {played}")
    print(f"visions that name the goal's subject: {counts['named']} of {counts['visions']}")


if __name__ == "__main__":
    main()
