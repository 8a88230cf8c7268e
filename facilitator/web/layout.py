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
from facilitator.web.controls import button, form


def callable_words(context: Context) -> str:
    """The action that a call from this seat would fall on."""
    aimed_at = target(context.state, context.seat)
    if Verb.DIFFICULT in context.legal and isinstance(aimed_at, Action):
        return quoted(prose(context.story, aimed_at.text))
    return ""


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
        "aimed_at": callable_words(context),
        "may_ask_ideas": in_play or context.asked not in (None, *DECISIONS),
    }
