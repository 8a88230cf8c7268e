"""What a circle's goals and risks are about, in whatever words they were put."""

import re
from typing import NamedTuple

from facilitator.core.ritual.sheet import Entry
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.text.story import Story, prose, said_back
from facilitator.text.story_model import gist_of
from facilitator.text.words import words

SUBJECT = "g"
ASKING = re.compile(r"(?i)^(?:where|whether|if|why|how|when) ")


class Aim(NamedTuple):
    kind: str
    subject: str  # As the facilitator would say it: "Ana's drowned sister". It may have none.


def aim_of(story: Story, entry: Entry) -> Aim:
    said = f"{entry.kind}: {prose(story, entry.what)}"
    gist = gist_of(said)
    marks = (each for each in gist.marks if each.type == SUBJECT)
    subject = next((said[each.start : each.end] for each in marks), "")
    subject = ASKING.sub("", subject)
    is_a_pronoun = set(words(subject)) <= {"it", "him", "her", "them"}
    return Aim(
        next(iter(gist.details(entry.kind))),
        "" if is_a_pronoun else said_back(story, entry.what, subject),
    )


def aims_of(story: Story, state: State) -> list[Aim]:
    """Those with a subject first."""
    goals = (each for each in state.sheet.listed(Verb.GOAL) if prose(story, each.what))
    return sorted((aim_of(story, each) for each in goals), key=lambda each: not each.subject)
