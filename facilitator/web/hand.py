"""What one seat alone is sent: its card, its question, its suggestions and its buttons."""

from typing import Any

from facilitator.core.base import Name
from facilitator.core.terms import Verb
from facilitator.language.answers import ANSWERED_IN_PROSE
from facilitator.language.prompts import prompt, question
from facilitator.language.reading import Context
from facilitator.language.wording import template, word
from facilitator.narrator.cues import Proposal
from facilitator.table.table import Table
from facilitator.web.board import card_of
from facilitator.web.layout import lay_out

EXAMPLE = "For example:"
EDITABLE = (*ANSWERED_IN_PROSE, Verb.NARRATE, Verb.LETHAL, Verb.NAME, Verb.TRANSCEND)


def asking(context: Context) -> tuple[str, str]:
    """The question, and an example of an answer. Buttons explain whatever is not prose."""
    if context.state.paused or not (note := prompt(context.state, context.story, context.seat)):
        return "", ""
    if context.asked in ANSWERED_IN_PROSE:
        taught = template(note.key, first=True)
        lead, _, example = taught.partition(EXAMPLE)
        return lead.format_map(note.slots).strip(), example.strip()
    if context.asked is None:
        return "", ""
    return word(note.key, **note.slots).partition("\n")[0].rstrip(":"), ""


def idea(number: int, proposal: Proposal) -> dict[str, Any]:
    """`command` plays it once it has been edited; a plan or a function is taken whole."""
    first, *others = proposal.intents
    editable = first.name in EDITABLE and not others
    edit = {"command": f"/{first.name}", "text": first.text} if editable else {}
    return {"words": proposal.words, "line": f"/use {number}", **edit}


def hand(table: Table, seat: Name, aside: list[str]) -> dict[str, Any]:
    context = table.context(seat)
    asked, example = asking(context)
    on_show = question(table.state, table.game.texts, seat) if asked else ""  # A nudge repeats it.
    offered = [] if table.state.paused else table.suggestions.before(seat)
    return {
        "name": seat,
        "question": table.questions.of(seat).id,
        "asked": context.asked,
        "prompt": asked,
        "example": example,
        "aside": [text.removesuffix(on_show).strip() for text in aside],
        "card": card_of(table.state, table.state.seat(seat)),
        "ideas": [idea(number, each) for number, each in enumerate(offered, 1)],
        **lay_out(table, context),
    }
