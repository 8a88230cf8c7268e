"""A rite inside the Search: a ritual for one, filled in from the Seeker's card."""

from facilitator.core.events import Event, FragmentLost, RiteClosed, RitualOpened
from facilitator.core.ritual.sheet import Entry, Part, Rite, Ritual
from facilitator.core.search.endings import end_scene
from facilitator.core.state import State
from facilitator.core.terms import Outcome, Stat, Verb


def open_rite(state: State, act_index: int, call: Verb, *, lethal: bool) -> RitualOpened:
    act = state.card.acts[act_index]
    function = state.rules.function(act.function)
    stat = function.stat if function else Stat.POWER
    return RitualOpened(
        ritual=Ritual(
            # Counted for each Seeker, so that nothing another player does changes these dice.
            number=state.seeker.rites + 1,
            entries=(
                Entry(kind=Verb.GOAL, what=act.goal, from_card=True),
                Entry(kind=Verb.COMPONENT, what=act.component, from_card=True),
                Entry(kind=Verb.RISK, what=act.risk, why=act.why, from_card=True),
            ),
            parts=(Part(name=state.seeker.name, function=act.function, stat=stat),),
            rushed=call is Verb.PERILOUS,
            rite=Rite(act=act_index, lethal=lethal),
        )
    )


def close_rite(state: State, rite: Rite) -> list[Event]:
    won = state.sheet.outcome is Outcome.SUCCESS
    lost: list[Event] = [] if won else [FragmentLost(name=state.seeker.name)]
    return [RiteClosed(), *lost, *end_scene(state, fragment=won, dies=rite.lethal)]
