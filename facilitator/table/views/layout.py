"""Which controls a seat has before it, and which are folded away under "More"."""

from facilitator.core.search.calls import target
from facilitator.core.search.scene import Action
from facilitator.core.terms import Phase, Trait, Verb
from facilitator.reading.meaning import Context
from facilitator.table.views import ritual_controls, search_controls
from facilitator.table.views.controls import Control, button, form
from facilitator.text.catalogue import entry
from facilitator.text.story import prose
from facilitator.text.words import quoted
from facilitator.world.world import World


def caption(context: Context, main: list[Control]) -> str:
    """What the first of the large buttons would apply to."""
    first, aimed_at = main[0].key if main else None, target(context.state, context.seat)
    if first == Verb.DIFFICULT and isinstance(aimed_at, Action):
        action = quoted(prose(context.story, aimed_at.text))
        return str(entry("controls.captions")["call"].format(action=action))
    return str(entry("controls.captions").get(first, ""))


def lay_out(world: World, context: Context) -> dict[str, object]:
    state, legal, buttons = context.state, context.legal, entry("controls.buttons")
    main = [button("yes"), button("no")] if context.doubt and context.doubt.if_yes else []
    main += [button(Verb.RETURN)] * (Verb.RETURN in legal)
    if state.ritual:
        main += ritual_controls.main_controls(context)
        more = list(ritual_controls.more_controls(context))
    else:
        main += search_controls.main_controls(world, context)
        more = list(search_controls.more_controls(world, context))
    more += (button(key) for key, each in buttons.items() if key in legal and "folded" in each)
    more += [button("undo")] * (not state.paused)
    in_play = state.phase is Phase.PLAY and Verb.NARRATE in legal
    return {
        "main": main,
        "more": [*more, button("recap"), button("rules")],
        "care": [form("line"), form("veil"), button("limits")],
        "aim": caption(context, main),
        "may_ask_ideas": in_play or bool(context.asked and not Trait.DECISION.fits(context.asked)),
    }
