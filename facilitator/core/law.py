"""How a rule is written down: a gate that says who may try now, and a ruling on what they ask."""

from collections.abc import Callable
from typing import Any, NamedTuple

from facilitator.core.base import Name
from facilitator.core.events import Event
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import Verb

Decision = list[Event] | Refusal
Gate = Callable[[State, Name], Refusal | None]


class Law(NamedTuple):
    """`legal` asks only the gate and `decide` asks it first, so the two cannot drift apart."""

    gate: Gate
    rule: Callable[[State, Any], Decision]


Laws = dict[Verb, Law]
