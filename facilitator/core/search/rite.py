"""A rite inside the Search: a ritual for one, filled in from the Seeker's card."""

from facilitator.core.events import Event, FragmentLost, RiteClosed, RitualOpened
from facilitator.core.ritual.sheet import Entry, Part, Rite, Ritual
from facilitator.core.search.endings import end_scene
from facilitator.core.state import State
from facilitator.core.terms import Outcome, Stat, Verb

# A card's own goal and risk might read as the death that follows.
FINALE_GOAL, FINALE_RISK = "call back the name", "be seen"


def open_rite(state: State, rite: Rite, call: Verb) -> RitualOpened:
    act, is_finale = state.card.acts[rite.act], rite.is_finale
    function = state.rules.function(act.function)
    stat = function.stat if function else Stat.POWER
    risk, why = (FINALE_RISK, None) if is_finale else (act.risk, act.why)
    return RitualOpened(
        ritual=Ritual(
            # Counted for each Seeker, so that nothing another player does changes these dice.
            number=state.seeker.rites + 1,
            entries=(
                Entry(kind=Verb.GOAL, what=FINALE_GOAL if is_finale else act.goal, from_card=True),
                Entry(kind=Verb.COMPONENT, what=act.component, from_card=True),
                Entry(kind=Verb.RISK, what=risk, why=why, from_card=True),
            ),
            parts=(Part(name=state.seeker.name, function=act.function, stat=stat),),
            rushed=call is Verb.PERILOUS and not is_finale,
            rite=rite,
        )
    )


def close_rite(state: State, rite: Rite) -> list[Event]:
    if rite.is_finale:
        return [RiteClosed()]
    won = state.sheet.outcome is Outcome.SUCCESS
    lost: list[Event] = [] if won else [FragmentLost(name=state.seeker.name)]
    return [RiteClosed(), *lost, *end_scene(state, fragment=won, dies=rite.lethal)]
