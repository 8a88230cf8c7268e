"""What the benchmarks of the core and the store share."""

from collections.abc import Callable
from time import perf_counter

from facilitator.table.messages import Line
from facilitator.table.table import Table
from testkit.tables import Bot


def report(name: str, figure: float, most: float, detail: str = "") -> None:
    verdict = "met" if figure <= most else "MISSED"
    print(f"{name}: {figure:.3g} (target: at most {most:g}, {verdict}) {detail}".strip())


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


class EndlessBot(Bot):
    """Names no ritual and refuses lethal stakes, so that its game never ends."""

    def __init__(self, table: Table, seed: int = 0) -> None:
        super().__init__(table, seed, ritual_share=0)

    def next_line(self) -> str:
        line, call = super().next_line(), self.table.state.scene.call
        return f"{call.actor}: /refuse" if call and call.stakes and call.stakes.lethal else line

    def play(self, lines: int) -> Table:
        for _ in range(lines):
            self.table.step(Line(self.next_line()))
        return self.table
