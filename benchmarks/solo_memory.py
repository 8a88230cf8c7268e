"""Whether what a player invents comes back, and whether the AI Eyes repeat themselves.

python -m benchmarks.solo_memory [--scenes tuning] [--games 100]

Each game strings together scenes of benchmarks/data/solo-*.json, and ends each with a call.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from random import Random

from facilitator.core.terms import Phase, Verb
from facilitator.table.messages import Kind
from facilitator.table.table import Table
from facilitator.text.words import mentions
from testkit.tables import make_table, say

SCENES, EARLY = 10, 5
ENDING = ("/narrate I climb up the outside.", "/judge", "/refuse", "/accept")


def play_scene(table: Table, place: str, lines: list[str]) -> int:
    """Gives the number of lines that met no reply."""
    number, unanswered = table.state.scene.number, 0
    say(table, f"/place {place}")
    for line in lines:
        if table.state.phase is Phase.PLAY:
            unanswered += all(each.kind is Kind.ECHO for each in say(table, line).say)
    for line in ENDING:
        if table.state.scene.number == number:
            say(table, line)
    return unanswered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", default="held-out")
    parser.add_argument("--games", type=int, default=100)
    given, counts = parser.parse_args(), Counter[str]()
    scenes = json.loads((Path(__file__).parent / "data" / f"solo-{given.scenes}.json").read_bytes())
    for seed in range(given.games):
        table = make_table("Ana", rituals="quick", seed=seed)
        chosen = Random(seed).sample(scenes, SCENES)
        for scene in chosen:
            lines = [line["text"] for line in scene["lines"]]
            counts["unanswered"] += play_scene(table, scene["place"], lines)
            counts["lines"] += len(lines)
        told = [each for each in table.game.texts.standing().values() if each.generated]
        counts["returns"] += any(
            mentions(each.words, [invented["name"].removeprefix("the ")])
            for at, scene in enumerate(chosen[: EARLY - 1], 1)
            for invented in scene["invented"]
            for each in told
            if at < each.scene <= EARLY and each.kind == Verb.PEOPLE
        )
        uses = Counter((source, each.scene) for each in told for source in each.source.split())
        counts["twice"] += sum(n > 1 for n in uses.values())
        counts["thrice"] += sum(
            n > 2 for n in Counter(source for source, _ in uses.elements()).values()
        )
    print(
        f"games of {EARLY} scenes with a return: {counts['returns']} of {given.games} (target 90%)"
    )
    print(f"rows used twice in a scene: {counts['twice']}; three times in ten: {counts['thrice']}")
    print(f"lines with no reply: {counts['unanswered']} of {counts['lines']}")


if __name__ == "__main__":
    main()
