"""A line's clauses, sorted into what is told, what is meant and what is only guessed."""

import re
from dataclasses import dataclass, field

from facilitator.core.terms import CALLS, Phase, Verb
from facilitator.reading.builders.moves import BRIEF
from facilitator.reading.clauses import clauses_in, phrase_in
from facilitator.reading.intents import REQUESTS, build, could_mean
from facilitator.reading.meaning import Context
from facilitator.reading.parts import ASIDE, STORY, Part
from facilitator.reading.policy import (
    SURE_OF_DEATH,
    Verdict,
    is_about_the_scene,
    is_named,
    least_story,
    verdict_on,
)
from facilitator.reading.senses import sense_of
from facilitator.reading.talk import is_noise
from facilitator.text.names import find_name
from facilitator.text.phrases import Intent
from facilitator.text.words import words

CARE = ("line", "veil", "line_on", "veil_on", Verb.PAUSE, Verb.RESUME, "uneasy")
FICTION = (STORY, "stakes", "lethal", "braves", "balks", "prepares")
NEEDS = {"entries": Verb.GOAL, "dice": Verb.ROLL, "preparing": Verb.PREPARE, "reject": Verb.CHOOSE}


def story_in(part: Part) -> float:
    """Its chance of being fiction, if it is either that or side talk."""
    told = sum(part.odds.get(label, 0) for label in FICTION)
    return told / (told + part.odds.get(ASIDE, 0) + 1e-9)


def is_call(intent: Intent) -> bool:
    return intent.name.partition("_")[0] == "call"


def is_open(context: Context, intent: Intent) -> bool:
    if is_call(intent):
        return bool({*CALLS, Verb.WITHDRAW} & context.legal)
    if intent.name in (*REQUESTS, "uneasy", "late"):
        return bool(build(context, intent))
    return could_mean(context, NEEDS.get(intent.name, intent.name))


def is_introduced(context: Context, part: Part) -> bool:
    """The name in "Benedikt, a bailiff, coughs" looks like a word to a player."""
    name = part.text.strip(" ,")
    is_a_name = name.istitle() and not find_name(name, (seat.name for seat in context.state.seats))
    is_described = re.match(r",? ?an? ", part.line[part.end :])
    return bool(part.kind == ASIDE and is_a_name and is_described and context.asked is Verb.PEOPLE)


@dataclass
class Sorted:
    context: Context
    least_story: float
    told: list[Part] = field(default_factory=list)
    meant: list[Intent] = field(default_factory=list)
    guessed: list[Intent] = field(default_factory=list)
    left_out: bool = False
    deadly: bool = False
    is_all_story: bool = False  # Alone, or on one's own phone, there is nobody to say an aside to.

    def add(self, part: Part) -> None:
        context, book = self.context, self.context.book
        self.deadly |= part.odds.get(Verb.LETHAL, 0) >= SURE_OF_DEATH
        hinted = (Intent("call", c) for c in CALLS[:2] if book.has_shape(part.text, f"sounds_{c}"))
        if guess := [each for each in hinted if is_open(context, each)]:
            self.guessed += guess
            return
        if any(map(is_call, self.meant)) and book.has_shape(part.text, "foretells"):
            self.meant.append(Intent(Verb.STAKES, part.text))
            return
        if is_noise(book, part.text) and part.kind not in (Verb.ACCEPT, Verb.REFUSE, Verb.NEXT):
            return
        is_idle = part.kind == ASIDE or (part.kind == Verb.PAUSE and not is_named(context, part))
        if (self.is_all_story and is_idle) or is_introduced(context, part):
            self.told.append(part)
            return
        intents = self._intents_in(part)
        verdict = verdict_on(context, part) if intents else Verdict.NARRATE
        is_told = story_in(part) >= self.least_story and part.kind not in CARE
        is_told |= part.kind == "rule" and is_about_the_scene(context, part)
        if verdict is Verdict.ACT:
            self.meant += intents
            self.told += [part] * (part.label == "prepares" and len(words(part.text)) > BRIEF)
        elif phrase := self._phrase_in(part):
            self.meant.append(phrase)
        else:
            self.guessed += intents * (verdict is Verdict.ASK)
            self.told += [part] * (
                is_told
                and not (
                    verdict is Verdict.ASK
                    and part.kind in ("call", "undo")
                    and len(words(part.text)) <= 2
                )
            )
            self.left_out |= not is_told

    def _intents_in(self, part: Part) -> list[Intent]:
        if part.kind == Verb.STAKES:  # Only after a call are they more than story.
            return sense_of(self.context, part) * any(map(is_call, self.meant))
        found = [] if part.kind in (STORY, ASIDE) else sense_of(self.context, part)
        return [each for each in found if is_open(self.context, each)]

    def _phrase_in(self, part: Part) -> Intent | None:
        """In planning, any sentence may be a phrase. Elsewhere, only one that keeps its words."""
        plans = Verb.GOAL in self.context.legal
        found = phrase_in(self.context, part.text) if plans or part.kind != ASIDE else ()
        return next((i for i in found if (plans or i.text) and i.name != "picking"), None)


def sort_out(context: Context, line: str) -> Sorted:
    clauses = list(clauses_in(context, line))
    parts = [each for each in clauses if isinstance(each, Part)]
    is_alone = len(context.state.people) == 1 and not (context.spoken or context.state.paused)
    is_alone |= context.private and context.state.phase is Phase.PLAY and not context.state.paused
    is_story = {each.kind for each in parts} in ({STORY, ASIDE}, {STORY, Verb.PAUSE})
    found = Sorted(context, least_story(context, parts), is_all_story=is_alone and is_story)
    for clause in clauses:
        if isinstance(clause, Intent):
            found.meant.append(clause)
        else:
            found.add(clause)
    return found
