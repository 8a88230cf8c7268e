"""How long a line of 40 words takes to read, care included, against `import openai`.

python -m benchmarks.reading_time
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import report, seconds
from facilitator.table.messages import Line
from testkit.situations import fresh

WORDS, WARM_UP, IMPORTS = 40, 5, 7


def main() -> None:
    scenes = json.loads((Path(__file__).parent / "data" / "solo-tuning.json").read_bytes())
    told = (" ".join([each["place"], *(line["text"] for line in each["lines"])]) for each in scenes)
    lines, table = [" ".join(each.split()[:WORDS]) for each in told], fresh("play")
    times = [seconds(partial(table.preview, Line(line, "Ben"))) for line in lines][WARM_UP:]
    importing = partial(subprocess.run, [sys.executable, "-c", "import openai"], check=True)
    base = median(seconds(importing) for _ in range(IMPORTS))
    detail = f"{1000 * median(times):.0f} ms against {1000 * base:.0f}"
    report(f"a line of {WORDS} words", median(times) / base, 0.02, detail)


if __name__ == "__main__":
    main()
