"""All that one seat is shown: its card, its question, its ideas and what it can do."""

from typing import Any

from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import Phase, Trait, Verb
from facilitator.narrator.protocol import Proposal
from facilitator.reading.intents import could_mean
from facilitator.reading.meaning import Context
from facilitator.reading.offers import Phrase, phrases_for, usages
from facilitator.table.floor import question_text
from facilitator.table.questions import topic_of
from facilitator.table.table import Table
from facilitator.table.views import ritual_controls, search_controls
from facilitator.table.views.board import Json, card_of
from facilitator.table.views.controls import Control, button, form
from facilitator.text.catalogue import entry, forms, word
from facilitator.wording.prompts import prompt
from facilitator.world.world import World


def asking(context: Context) -> tuple[str, str]:
    """The question, and an example of an answer. Buttons explain whatever is not prose."""
    state = context.state
    if state.paused or not context.asked or not (put := prompt(state, context.story, context.seat)):
        return "", ""
    said = forms(put.key)
    form = said.get("first" if Trait.TOLD.fits(context.asked) else "on_screen", said["later"])
    is_new = state.scene.number <= len(state.people)  # Until everyone has had each role once.
    return form.format_map(put.slots), said.get("example", "") * is_new


def idea(number: int, proposal: Proposal) -> dict[str, Any]:
    """`command` plays it once it has been edited; a plan or a function is taken whole."""
    first, *others = proposal.intents
    editable = Trait.TOLD.fits(first.name) and not others
    edit = {"command": f"/{first.name}", "text": first.text} if editable else {}
    return {"words": proposal.words, "line": f"/use {number}", **edit}


def caption(context: Context, main: list[Control]) -> str:
    """What the first of the large buttons would apply to."""
    first = main[0].key if main else None
    action = search_controls.aimed_at(context) if first == Verb.DIFFICULT else ""
    return str(entry("controls.captions").get(first, "").format(action=action))


def occasion(state: State, seat: Name) -> str:
    """What is filled into a form lasts as long as this does: a scene, a stage, or one roll."""
    sheet = state.ritual
    made = sheet and sheet.roll_of(seat)
    return f"{state.scene.number} {sheet and (sheet.number, sheet.stage.value, made and made.dice)}"


def care_controls() -> list[Control]:
    return [form("line"), form("veil"), button("limits")]


def lay_out(world: World, context: Context, *, is_held: bool) -> dict[str, object]:
    state, legal, buttons = context.state, context.legal, entry("controls.buttons")
    is_yes_or_no = is_held or bool(context.doubt and context.doubt.if_yes)
    main = [button("yes"), button("no")] * is_yes_or_no
    main += [button(Verb.RETURN)] * (Verb.RETURN in legal)
    if state.ritual:
        main += ritual_controls.main_controls(context)
        more = list(ritual_controls.more_controls(context))
    else:
        main += search_controls.main_controls(world, context)
        more = list(search_controls.more_controls(world, context))
    more += (button(key) for key, each in buttons.items() if key in legal and "folded" in each)
    more += [button("undo")] * (not state.paused)
    if is_held:  # Nothing else stands beside a question of care.
        main, more = main[:2], [*main[2:], *more]
    decides = Trait.DECISION.fits(context.asked)
    in_play = state.phase is Phase.PLAY and Verb.NARRATE in legal
    return {
        "main": main,
        "more": [*more, button("recap"), button("rules")],
        "care": care_controls(),
        "aim": caption(context, main),
        "decides": not state.paused and (is_yes_or_no or decides),
        "may_ask_ideas": not is_held and (in_play or bool(context.asked and not decides)),
    }


class SeatView:
    def __init__(self, table: Table, seat: Name) -> None:
        self._table, self._context = table, table.context(seat)
        self.question = table.questions.of(seat).id  # Never reused, for `Line.question`.
        self.suggestions = self._context.offered

    @property
    def phrases(self) -> list[Phrase]:
        return phrases_for(self._context)

    @property
    def commands(self) -> dict[str, str]:
        """The slash commands that are of use now, and what follows each."""
        return {
            f"/{name}": rest for name, rest in usages().items() if could_mean(self._context, name)
        }

    def _check(self) -> str:
        """A question of care or of hearing, which outlasts whatever the others do meanwhile."""
        seat, check = self._context.seat, self._table.check
        if held := self._table.carer.held.get(seat):
            return word(f"care.check_{held.harm}", name=seat)
        return check.question if check else ""

    @property
    def page(self) -> Json:
        context, state, seat = self._context, self._context.state, self._context.seat
        asked, example = asking(context)
        offered = [] if state.paused else self._table.suggestions.before(seat)
        check = self._check()
        controls = lay_out(self._table.world, context, is_held=bool(check))
        floor = self._table.floor
        invited = None if state.paused else floor.open_to(seat)
        if check:
            asked, example = check, ""
        elif invited and (invited is floor.held or not asked):
            asked, example = question_text(invited), ""
            controls |= {"main": [button("decline")], "may_ask_ideas": bool(invited.rows)}
        return {
            "name": seat,
            "question": self.question,
            "topic": topic_of(state, seat),
            "occasion": occasion(state, seat),
            "asked": context.asked,
            "prompt": asked,
            "example": example,
            "card": card_of(state, context.story, state.seat(seat)),
            "ideas": [idea(number, each) for number, each in enumerate(offered, 1)],
            **controls,
        }
