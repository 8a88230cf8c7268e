"""Tables to test with, and a bot that plays whole games at them.

table = make_table("Ana,Ben", rituals="quick")
open_scene(table)
play(table, "Ana: I climb the fence.", "Ben: /call difficult")
assert say(table, "Ana: /accept").reason == "stakes_first"
"""

from pathlib import Path
from random import Random

from facilitator.core.asks import asks
from facilitator.core.game import obstacle
from facilitator.core.ritual.preparation import open_picks, picks_due
from facilitator.core.terms import CALLS, Ending, Mode, Order, Phase, Rituals, Stage, Verb
from facilitator.rulebook.book import standard_rulebook
from facilitator.store.game import SavedGame
from facilitator.table.games_folder import Choices, GamesFolder
from facilitator.table.messages import Line
from facilitator.table.table import Table

IN_MEMORY = Path(":memory:")
KINDS = {"mode": Mode, "order": Order, "rituals": Rituals, "ending": Ending}
NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Max")
FRAMING = {
    Verb.PLACE: "/place A flooded underpass.",
    Verb.PEOPLE: "/people A busker tunes a wet guitar.",
    Verb.BIZARRE: "/bizarre The water flows uphill.",
    Verb.DANGER: "/danger a courier | she may drown | her bike has pinned her leg",
    Verb.DETAIL: "/detail It smells of oranges.",
}
ACTIONS = (
    "I climb the fence",
    "I grab the rope and pull",
    "I beg the stranger to listen",
    "I jump into the water",
    "I look under the bench",
    "I force the door",
)
MORTAL_ACTIONS = ("A woman runs for the stairs", "The old man swings a bottle", "A boy dives in")


def make_table(players="Ana,Ben,Cy", *, file=IN_MEMORY, rulebook=None, **choices):
    """A new game, greeted. The first player seeks first.

    Keywords are the fields of `Choices`, or `coaches` or `is_live`, which coaches too.
    """
    names = tuple(players.split(",")) if isinstance(players, str) else tuple(players)
    is_live = choices.pop("is_live", False)
    coaches = choices.pop("coaches", is_live)
    given = {"seed": 1, "first": names[0], "players": names, "file": file} | choices
    given |= {key: kind(given[key]) for key, kind in KINDS.items() if key in given}
    game = GamesFolder(file.parent, rulebook or standard_rulebook()).create(Choices(**given))
    table = Table(game, coaches=coaches, is_live=is_live)
    table.greet(resumed=False)
    return table


def make_circle(players="Ana,Ben,Cy", **choices):
    return make_table(players, mode=Mode.CIRCLE, **choices)


def reopen(table):
    """Closes a game that was made with `file=`, and resumes it."""
    table.game.close()
    resumed = Table(SavedGame.resume(table.game.path))
    resumed.greet(resumed=True)
    return resumed


def say(table, line):
    """One line, "Name: words", whether or not it is accepted. Gives its `Update`."""
    return table.step(Line(line))


def said(update):
    return "\n".join(each.text for each in update.say)


def play(table, *lines):
    """Lines that must all be accepted. Gives the last one's `Update`."""
    for line in lines:
        update = say(table, line)
        assert update.accepted, f"{line!r} was refused as {update.reason}: {said(update)}"
    return update


def open_scene(table):
    """Gives the place and whatever else is owed, up to free play."""
    while table.state.phase in (Phase.PLACE, Phase.FRAMING):
        seat, verb = asks(table.state)[0]
        play(table, f"{seat}: {FRAMING[verb]}")
    return table


class Bot:
    """Plays every person's seat, by the seed. No two pieces of its prose are the same.

    `mischief` is the share of lines that undo, X-card, pause, pass, redraw or change seats.
    A Search ends when it is over, and a circle after `rituals` rituals.
    """

    def __init__(self, table, seed=0, *, mischief=0.0, rituals=2, ritual_share=0.7):
        self.table, self.dice, self.lines = table, Random(seed), 0
        self.mischief, self.rituals, self.ritual_share = mischief, rituals, ritual_share

    @property
    def finished(self):
        state = self.table.state
        if state.mode is Mode.CIRCLE:
            return state.sheet.stage is Stage.DONE and state.sheet.number >= self.rituals
        return state.phase is Phase.OVER

    def step(self):
        return say(self.table, self.next_line())

    def finish(self, most_lines=5000):
        while not self.finished:
            assert self.lines < most_lines, f"the game stalled: {self.table.state}"
            self.step()
        return self.table

    def next_line(self):
        self.lines += 1
        state = self.table.state
        people = [seat.name for seat in state.people if not seat.away]
        if state.paused:
            return "/resume"
        if self.dice.random() < self.mischief:
            return self._mischief(people)
        if owed := [ask for ask in asks(state) if ask.seat in people]:
            return f"{owed[0].seat}: {self._answer(*owed[0])}"
        if state.mode is Mode.CIRCLE:
            return f"{people[0]}: /again"
        return self._free_play(people)

    def _may(self, seat, verb):
        return obstacle(self.table.state, seat, verb) is None

    def _told(self, words):
        return f"{words}, at {self.lines} past the hour."

    def _mischief(self, people):
        away = [f"/return {seat.name}" for seat in self.table.state.people if seat.away]
        tricks = ["/undo", "/undo", "/x", "/x", "/pause", "/pass", "/redraw", "/withdraw", "/leave"]
        return f"{self.dice.choice(people)}: {self.dice.choice(tricks + 3 * away)}"

    def _free_play(self, people):
        state, roll, pick = self.table.state, self.dice.random(), self.dice.choice
        seeker, eyes = state.scene.seeker, [name for name in people if name != state.scene.seeker]
        if eyes and self._may(eyes[0], Verb.DIFFICULT) and (state.scene.judging or roll < 0.5):
            return f"{pick(eyes)}: /call {self.dice.choices(CALLS, (5, 4, 1))[0]}"
        if self._may(seeker, Verb.DIFFICULT) and roll < 0.15:
            return f"{seeker}: /call {pick(CALLS)}"
        if eyes and roll > 0.7:
            return f"{pick(eyes)}: {self._told(pick(MORTAL_ACTIONS))}"
        if not eyes and roll > 0.8 and self._may(seeker, Verb.JUDGE):
            return f"{seeker}: /judge"
        return f"{seeker}: {self._told(pick(ACTIONS))}"

    def _answer(self, seat, verb):
        state, dice = self.table.state, self.dice
        match verb:
            case Verb.DANGER:
                return f"/danger a courier | she may drown | {self._told('her leg was pinned')}"
            case Verb.STAKES:
                deadly = self._may(seat, Verb.LETHAL) and dice.random() < 0.1
                return f"/{'lethal' if deadly else 'stakes'} {self._told('The rail gives way')}"
            case Verb.ACCEPT:
                unnamed = self._may(seat, Verb.RITUAL) and state.scene.call.act is None
                if unnamed and dice.random() < self.ritual_share:
                    return f"/ritual {dice.randint(1, 2)}"
                refuses = self._may(seat, Verb.REFUSE) and dice.random() < 0.2
                return "/refuse" if refuses else "/accept"
            case Verb.NAME | Verb.TRANSCEND:
                return f"/transcend Oru the {self.lines}th | {self._told('The lamps all bow')}"
            case Verb.GOAL | Verb.COMPONENT | Verb.RISK:
                return f"/{verb} the bell of house {self.lines}"
            case Verb.FUNCTION:
                known = [each.name for each in state.rules.functions if each.name != "own"]
                return f"/function {dice.choice(known)}"
            case Verb.PREPARE:
                picks = [each.name for each in open_picks(state) if each.bonus >= 0]
                return f"/prepare {', '.join(dice.sample(picks, picks_due(state)))}"
            case Verb.CHOOSE:
                roll = state.sheet.roll_of(seat)
                options = range(1, len(state.rules.move(roll.move, roll.stage).options) + 1)
                return f"/choose {' '.join(map(str, dice.sample(options, roll.owed)))}"
        return self._told(FRAMING[verb].rstrip(".")) if verb in FRAMING else f"/{verb}"
