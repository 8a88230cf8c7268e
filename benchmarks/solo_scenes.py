"""Plays scenes of a solo player's own making, and prints what the AI Eyes reply, to be graded.

python -m benchmarks.solo_scenes [--scenes tuning | --file FILE] [--brief]

benchmarks/data/README.md has the grades. A call is left unanswered, and so ends the scene.
"""

import argparse
import json
from pathlib import Path

from facilitator.core.terms import Phase
from facilitator.table.messages import UNSAID, Kind, Update
from testkit.tables import make_table, say


def show(update: Update, most: int | None) -> None:
    said = [each for each in update.say if each.kind not in (*UNSAID, Kind.PROMPT) or update.care]
    print(*(f"    {each.speaker}: {each.text}" for each in said[:most]), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", default="held-out", help="which benchmarks/data/solo-*.json")
    parser.add_argument("--file", type=Path)
    parser.add_argument("--brief", action="store_true", help="no frame, and one reply to a line")
    given = parser.parse_args()
    file = given.file or Path(__file__).parent / "data" / f"solo-{given.scenes}.json"
    for scene in json.loads(file.read_text("utf-8")):
        table = make_table("Ana", rituals="quick", seed=scene["id"])
        print(f"=== {scene['id']}. {scene['place']}")
        show(say(table, scene["place"]), 0 if given.brief else None)
        for number, line in enumerate(scene["lines"], 1):
            print(f"{scene['id']}.{number} [{line['kind']}] {line['text']}")
            if table.state.phase is Phase.PLAY:
                show(say(table, line["text"]), 1 if given.brief else None)


if __name__ == "__main__":
    main()
