"""How long solo games with no model last, for a Seeker who takes risks and names rituals.

python -m benchmarks.solo [--games N] [--keep FOLDER]
"""

import argparse
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from facilitator.core.asks import asked_of
from facilitator.core.terms import Phase, Rituals, Status, Verb
from facilitator.rulebook.book import standard_rulebook
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.table import Table

SEEKER = "Ana"
MOST_LINES = 1500
RITUAL_CHANCE, ACCEPT_CHANCE = 0.75, 0.9
OPENINGS = (
    "I walk over and ask what is wrong.",
    "What is going on?",
    "I look closer at the thing that is wrong here.",
    "I sit down nearby and say hello.",
    "What can I hear?",
    "I ask what they need.",
)
RISKS = (
    "I throw myself in the way.",
    "I offer everything I have on me.",
    "I shout until everybody stops and looks.",
    "I climb up to where I can reach it.",
    "I pretend to be in charge here.",
    "I grab hold and pull with all my strength.",
    "I beg for one more chance, on their behalf.",
)


def next_lines(table: Table, dice: Random) -> list[str]:
    state = table.state
    match asked_of(state, SEEKER):
        case None:
            return [dice.choice(OPENINGS if state.scene.seeker_actions < 2 else RISKS)]
        case Verb.ACCEPT:
            named = ["This is a ritual."] * (dice.random() < RITUAL_CHANCE)
            refuses = Verb.REFUSE in table.context(SEEKER).legal and dice.random() > ACCEPT_CHANCE
            return [*named, "I refuse." if refuses else "I accept."]
        case Verb.NEXT:
            return ["Next."]
        case Verb.ROLL:
            return ["Roll for me."]
        case Verb.CHOOSE:
            made = state.sheet.roll_of(SEEKER)
            assert made
            options = range(1, len(state.rules.move(made.move, made.stage).options) + 1)
            return [" and ".join(map(str, dice.sample(options, made.owed)))]
        case _:
            return ["Give me ideas.", "The first one."]


def play_solo(folder: Path, seed: int, rituals: Rituals) -> Table:
    choices = Choices(players=(SEEKER,), seed=seed, rituals=rituals)
    table, dice = Table(GamesFolder(folder, standard_rulebook()).create(choices)), Random(seed)
    for _ in range(MOST_LINES):
        if table.state.phase is Phase.OVER:
            break
        for line in next_lines(table, dice):
            table.step(Line(line))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="save the games here, to read them")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        for rituals in Rituals:
            states = []
            for seed in range(given.games):
                table = play_solo(given.keep or Path(folder), seed, rituals)
                states.append(table.state)
                table.game.close()
            scenes = [state.scene.number for state in states]
            ended = sum(state.phase is Phase.OVER for state in states)
            dead = sum(state.seat(SEEKER).status is Status.DEAD for state in states)
            print(f"{rituals}: {ended} of {given.games} ended, {dead} in death")
            spread = f"{min(scenes)} to {max(scenes)}"
            print(f"  scenes: median {median(scenes)} (target 3 to 10), {spread}")


if __name__ == "__main__":
    main()
