"""Which controls a seat has before it, and which are folded away under "More"."""

from facilitator.core.game import DECISIONS
from facilitator.core.search.calls import target
from facilitator.core.search.scene import Action
from facilitator.core.terms import Phase, Verb
from facilitator.language.reading import Context
from facilitator.language.story import prose
from facilitator.language.wording import quoted
from facilitator.table.table import Table
from facilitator.web import ritual_controls, search_controls
from facilitator.web.controls import Control, button, form, wording


def caption(context: Context, main: list[Control]) -> str:
    """What the first of the large buttons would apply to."""
    first, aimed_at = main[0].key if main else None, target(context.state, context.seat)
    if first == Verb.DIFFICULT and isinstance(aimed_at, Action):
        action = quoted(prose(context.story, aimed_at.text))
        return str(wording()["captions"]["call"].format(action=action))
    return str(wording()["captions"].get(first, ""))


def lay_out(table: Table, context: Context) -> dict[str, object]:
    state, legal = context.state, context.legal
    main = [button("yes"), button("no")] if context.doubt and context.doubt.if_yes else []
    main += [button(Verb.RETURN)] * (Verb.RETURN in legal)
    if state.ritual:
        main += ritual_controls.main_controls(context)
        more = list(ritual_controls.more_controls(context))
    else:
        main += search_controls.main_controls(table, context)
        more = list(search_controls.more_controls(table, context))
    more += [button(Verb.LEAVE)] * (Verb.LEAVE in legal)
    more += [button("undo")] * (not state.paused)
    in_play = state.phase is Phase.PLAY and Verb.NARRATE in legal
    return {
        "main": main,
        "more": [*more, button("recap"), button("rules")],
        "care": [form("line"), form("veil"), button("limits")],
        "aim": caption(context, main),
        "may_ask_ideas": in_play or context.asked not in (None, *DECISIONS),
    }
