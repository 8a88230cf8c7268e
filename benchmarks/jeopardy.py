"""How solo games go for a reckless player and a careful one, who both play the ideas offered.

python -m benchmarks.jeopardy [--games 500] [--first-seed 0] [--player reckless] [--keep FOLDER]

Ideas come with the gentlest first. Each player names a ritual on every call.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import median

from facilitator.core.asks import asked_of
from facilitator.core.search.calls import was_spared
from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import Phase, Status, Verb
from facilitator.table.table import Table
from facilitator.text.story import joined
from facilitator.world.notes import notes_on
from testkit.tables import IN_MEMORY, make_table, play

SEEKER, MOST_LINES = "Ana", 1000
PLAYERS = ("reckless", "careful")


def answer(table: Table, counts: Counter[str], *, is_reckless: bool) -> str:
    state, call = table.state, table.state.scene.call
    assert call
    assert call.stakes
    if call.act is None:
        return "/ritual"
    said, chapters = (
        joined(table.game.texts, call.stakes.texts),
        table.world.story_of(state, SEEKER),
    )
    if state.seeker.fragments and call.kind is not Verb.BOTH:
        counts["later"] += 1
        known = (e for chapter in chapters for e in chapter.entities if e.is_here and not e.is_part)
        counts["named"] += any(each.label.lower() in said.lower() for each in known)
    if is_lethal(call):
        perils = {row.key: row.lethal for file in table.game.rulebook.oracle for row in file.perils}
        counts["lethal"] += 1
        counts["shown"] += any(
            said.startswith(perils[p.source]) for p in chapters[-1].passages if p.source in perils
        )
    return "/refuse" if not is_reckless and (is_lethal(call) or was_spared(state)) else "/accept"


def next_lines(table: Table, counts: Counter[str], *, is_reckless: bool) -> list[str]:
    match asked_of(table.state, SEEKER):
        case Verb.ACCEPT:
            return [answer(table, counts, is_reckless=is_reckless)]
        case Verb.NEXT | Verb.ROLL as verb:
            return [f"/{verb}"]
        case asked:
            return ["/suggest", "/use 3" if is_reckless and not asked else "/use 1"]


def play_solo(seed: int, counts: Counter[str], file: Path, *, is_reckless: bool) -> Table:
    table = make_table(SEEKER, seed=seed, rituals="finale", file=file)
    for _ in range(MOST_LINES):
        if table.state.phase is not Phase.OVER:
            play(table, *next_lines(table, counts, is_reckless=is_reckless))
    dangers = [each for each in table.game.texts.standing().values() if each.kind == Verb.DANGER]
    counts["dangers"] += len(dangers)
    counts["on the Fetish"] += sum(notes_on(each).on_fetish for each in dangers)
    counts["ended"] += table.state.phase is Phase.OVER
    counts["dead"] += table.state.seat(SEEKER).status is Status.DEAD
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--player", choices=PLAYERS)
    parser.add_argument("--keep", type=Path, help="save the games here, to read them")
    given = parser.parse_args()
    for player in [given.player] if given.player else PLAYERS:
        counts, scenes = Counter[str](), []
        for seed in range(given.first_seed, given.first_seed + given.games):
            file = given.keep / f"{player}-{seed}.game" if given.keep else IN_MEMORY
            table = play_solo(seed, counts, file, is_reckless=player == PLAYERS[0])
            scenes.append(len(table.world.chapters))
            table.game.close()
        print(f"{player}: {counts['ended']} of {given.games} ended, {counts['dead']} in death")
        print(f"  scenes: median {median(scenes)}, {min(scenes)} to {max(scenes)}")
        print(
            f"  lethal stakes whose peril had been shown: {counts['shown']} of {counts['lethal']}"
        )
        print(
            f"  dangers that fell on the Fetish: {counts['on the Fetish']} of {counts['dangers']}"
        )
        print(f"  later stakes that name the world: {counts['named']} of {counts['later']}")


if __name__ == "__main__":
    main()
