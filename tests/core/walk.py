"""Random walks through the core alone, with commands of every verb, good and bad."""

from collections import Counter, namedtuple
from itertools import count
from random import Random

from facilitator.core import commands as c
from facilitator.core.asks import asks
from facilitator.core.base import ORACLE
from facilitator.core.game import decide, fold, obstacle
from facilitator.core.refusals import Refusal
from facilitator.core.ritual.planning import droppable
from facilitator.core.ritual.preparation import picks_due
from facilitator.core.rules import Effects
from facilitator.core.start import Setup, first_state
from facilitator.core.state import Limit
from facilitator.core.terms import SHEET_LISTS, Stat, Verb
from facilitator.rulebook.book import standard_rulebook
from testkit.tables import NAMES

Step = namedtuple("Step", "before command decision after")
TOLD = ("place", "people", "bizarre", "detail", "add", "stakes", "lethal", "name", "transcend")


def setup_for(seed, mode):
    dice = Random(seed)
    people = dice.choice((1, 1, 2, 3, 4, 8) if mode == "search" else (1, 2, 3, 5, 13))
    eyes = dice.randint(people == 1, 4) * (people == 1 or dice.random() < 0.5) * (mode == "search")
    return Setup(
        mode=mode,
        seed=seed,
        players=NAMES[:people],
        ai_eyes=tuple(f"Eye {n}" for n in range(eyes)),
        order=dice.choice(("alternating", "sequential")),
        rituals=dice.choice(("staged", "quick")),
    )


class Walk:
    def __init__(self, seed, mode):
        self.dice, self.ids, self.told, self.events = Random(seed), count(1), [], []
        self.tried = Counter()
        self.start = self.state = first_state(setup_for(seed, mode), standard_rulebook().rules)

    @property
    def has_ended(self):
        sheet = self.state.ritual
        return sheet.stage == "done" if sheet else self.state.phase == "over"

    def take(self, command):
        decision = decide(self.state, command)
        if not isinstance(decision, Refusal):
            self.state = fold(self.state, decision)
            self.events += decision
            erased = command.texts if command.verb is Verb.ERASE else ()
            self.told = [text for text in (*self.told, *command.prose) if text not in erased]
        return decision

    def wander(self, count):
        """Each command, with the states before and after it and its decision."""
        steps = []
        for _ in range(count):
            before, command = self.state, self.any_command()
            steps.append(Step(before, command, self.take(command), self.state))
        return steps

    def any_command(self):
        """Often what is asked for, so that a walk gets somewhere; often legal; else anything."""
        state, roll, pick = self.state, self.dice.random(), self.dice.choice
        by = pick(state.seats).name
        if state.paused and roll < 0.5:
            return c.Command(Verb.RESUME, by)
        if roll < 0.25 and asks(state):
            return self.fitting(*pick(asks(state)))
        if roll < 0.35 and not self.has_ended:
            return self.onward()
        if roll < 0.75:
            verbs = self.dice.sample(list(Verb), len(Verb))
            # The least tried, or those that are always legal would crowd out the rest.
            verb = min((v for v in verbs if not obstacle(state, by, v)), key=self.tried.__getitem__)
            self.tried[verb] += 1
            return self.fitting(by, verb)
        return self.unfitting(pick((by, by, by, "Nobody", ORACLE)), pick(list(Verb)))

    def fitting(self, by, verb):
        """With arguments that are right, if the verb is legal at all."""
        state, pick, text = self.state, self.dice.choice, next(self.ids)
        scene, sheet = state.scene, state.ritual
        match verb:
            case Verb.DANGER:
                parts = tuple(next(self.ids) for _ in range(pick((1, 2, 3))))
                return pick((c.Tell(verb, by, text), c.TellDanger(verb, by, parts)))
            case Verb.NARRATE:
                return c.Narrate(verb, by, text, is_action=self.dice.random() < 0.8)
            case Verb.ACCEPT | Verb.REFUSE:
                return pick((c.Command(verb, by), c.Tell(verb, by, text)))
            case Verb.AIM:
                return c.Point(verb, by, tuple(action.text for action in scene.actions))
            case Verb.REDRAW:
                return c.Point(verb, by, scene.fresh[-1:])
            case Verb.REPLACE:
                return c.Replace(verb, by, text, pick(scene.fresh or [0]))
            case Verb.ERASE:
                return c.Point(verb, by, tuple(self.told[-pick((1, 1, 3)) :]))
            case Verb.RITUAL:
                return c.DeclareRitual(verb, by, pick((0, 1)))
            case Verb.JOIN | Verb.NPC:
                return c.Introduce(verb, by, f"Guest {text}")
            case Verb.LIMIT:
                topic = pick(("blood", "sex", "drugs"))
                return c.SetLimit(verb, by, Limit(kind="line", words=topic, topics=(topic,)))
            case Verb.STATS:
                return c.SetStats(verb, by, pick((-1, 0, 3)), pick((-1, 0, 3)))
            case Verb.DROP:
                kind, what = pick((sheet and droppable(sheet)) or [(None, 0)])
                return c.Strike(verb, by, what, kind)
            case Verb.SETTLE:
                held = (s.debts + s.conditions for s in state.seats if s.name == by)
                return c.Strike(verb, by, pick(next(held, None) or ["hunger"]))
            case Verb.FUNCTION | Verb.NEED | Verb.MOVE:
                name = pick([*(each.name for each in state.rules.functions), "drumming"])
                return c.Adopt(verb, by, name, pick(list(Stat)))
            case Verb.PREPARE:
                names = self.dice.sample(("place", "recovery", "entity"), 3)
                picks = pick((names[: picks_due(state) if sheet else 2], ["nothing"]))
                return c.Prepare(verb, by, tuple((name, pick((None, *Stat))) for name in picks))
            case Verb.ROLL:
                return c.Report(verb, by, pick(((), (), (2,), (3, 4), (6, 6))))
            case Verb.CHOOSE:
                made = sheet and sheet.roll_of(by)
                options = state.rules.move(made.move, made.stage).options if made else ()
                chosen = self.dice.sample(range(1, len(options) + 1), made.owed if made else 0)
                return c.Report(verb, by, tuple(chosen))
            case Verb.RECOVER:
                return c.Recover(verb, by, pick((None, True, False)))
            case Verb.SUFFER:
                blows = (Effects(harm=4), Effects(burnout=True), Effects(debt="a tooth"))
                burden = c.Burden(verb, by, text, is_debt=pick((True, False)))
                return pick((c.Suffer(verb, by, pick(blows)), burden))
            case Verb.SWAP:
                return c.Swap(verb, by)
        if verb in SHEET_LISTS:
            return c.Enter(verb, by, (text,))
        return c.Tell(verb, by, text) if verb in (*TOLD, Verb.AMEND) else c.Command(verb, by)

    def unfitting(self, by, verb):
        numbers = tuple(self.dice.randint(-2, 14) for _ in range(self.dice.randint(1, 3)))
        wrong = {
            Verb.ROLL: c.Report(verb, by, numbers),
            Verb.CHOOSE: c.Report(verb, by, numbers),
            Verb.AIM: c.Point(verb, by, numbers),
            Verb.REDRAW: c.Point(verb, by, numbers),
            Verb.RITUAL: c.DeclareRitual(verb, by, numbers[0]),
            Verb.STATS: c.SetStats(verb, by, numbers[0], numbers[-1]),
            Verb.JOIN: c.Introduce(verb, by, "Ana"),
            Verb.SWAP: c.Swap(verb, by, self.state.seats[0].card),
            Verb.DROP: c.Strike(verb, by, "the moon"),
            Verb.FUNCTION: c.Adopt(verb, by, "zithering"),
            Verb.PREPARE: c.Prepare(verb, by, (("blood", None),) * len(numbers)),
        }
        return wrong.get(verb) or self.fitting(by, verb)

    def onward(self):
        """A command that brings the end of the game, or of a circle's ritual, nearer."""
        state = self.state
        if state.paused:
            return c.Command(Verb.RESUME, state.seats[0].name)
        call = state.scene.call
        if call and call.act is None and call.actor == state.scene.seeker:
            return self.fitting(call.actor, Verb.RITUAL)
        if owed := asks(state):
            return self.fitting(*owed[0])
        if not obstacle(state, state.eyes[0].name, Verb.PERILOUS):
            return c.Command(Verb.PERILOUS, state.eyes[0].name)
        return self.fitting(state.scene.seeker, Verb.NARRATE)
