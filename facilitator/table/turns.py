"""What is stored for one line: the kind of turn that it is, and its prose."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from facilitator.core import events as ev
from facilitator.core.commands import Command
from facilitator.core.terms import Verb
from facilitator.language.reading import Context
from facilitator.language.story import Passage
from facilitator.store.game import Turn


@dataclass(frozen=True)
class Origin:
    """Where a line's words came from, when a person did not simply make them up."""

    generated: bool = False
    source: str = ""
    about: str = ""


def turn_kind(events: Sequence[ev.Event], origin: Origin) -> Turn:
    if all(isinstance(event, ev.CareEvent) for event in events):
        return Turn.CARE
    unseen = all(isinstance(event, ev.Passed) for event in events)
    return Turn.FOLLOW if origin.generated or unseen else Turn.LINE


def passages(context: Context, commands: Sequence[Command], origin: Origin) -> list[Passage]:
    """The prose that these commands hold, leaving out whatever a rejected reading wrote."""
    kinds: dict[int, Verb] = {}
    for command in commands:
        kinds |= dict.fromkeys(command.prose, command.verb)
    scene = context.state.scene.number
    return [
        Passage(text, context.seat, kinds[text], words, scene, *astuple(origin))
        for text, words in context.written.items()
        if text in kinds
    ]
