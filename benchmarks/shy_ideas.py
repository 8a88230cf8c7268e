"""The ideas that a shy table of four is offered over five scenes, to be graded for fit.

python -m benchmarks.shy_ideas

The places are those of benchmarks/data/solo-held-out.json, and each player takes their first idea.
"""

import json
from pathlib import Path

from facilitator.core.asks import asks
from facilitator.core.terms import Phase
from facilitator.table.table import Table
from testkit.tables import make_table, play, said

GAMES, SCENES = range(4), 5


def take_an_idea(table: Table, seat: str, wanted: str) -> None:
    offered = [
        line
        for line in said(play(table, f"{seat}: /suggest")).splitlines()
        if line.startswith("  ")
    ]
    print(f"Ideas for {wanted} (the first is taken):", *offered, sep="\n")
    play(table, f"{seat}: /use 1")


def main() -> None:
    scenes = json.loads((Path(__file__).parent / "data" / "solo-held-out.json").read_text("utf-8"))
    for seed in GAMES:
        table = make_table("Ana,Ben,Cy,Dee", seed=seed, rituals="quick")
        for scene in scenes[seed * SCENES :][:SCENES]:
            print(f"=== Game {seed + 1}. {scene['place']}")
            play(table, f"{(seeker := table.state.scene.seeker)}: /place {scene['place']}")
            while table.state.phase is Phase.FRAMING:
                take_an_idea(table, *asks(table.state)[0])
            take_an_idea(table, seeker, "what the Seeker does")
            play(table, f"{seeker}: /cut", f"{table.state.eyes[0].name}: /cut")


if __name__ == "__main__":
    main()
