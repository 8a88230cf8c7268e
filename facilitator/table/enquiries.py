"""Answers to what a player asks the facilitator. None of them changes the game."""

from collections.abc import Callable

from facilitator.core.ritual.odds import odds
from facilitator.core.state import State
from facilitator.core.terms import ELEMENTS, Mode, Phase, Stage, Verb
from facilitator.reading.meaning import Context, Request
from facilitator.reading.offers import phrases_for, usage, usages
from facilitator.table.messages import Kind, Say
from facilitator.table.teaching import teach
from facilitator.text.catalogue import Note, word
from facilitator.text.names import find_name
from facilitator.text.story import Story, told
from facilitator.text.words import as_sentence, listed, quoted
from facilitator.wording.prompts import lesson, question
from facilitator.wording.sheets import full_card, sheet_lines

Answer = list[Say] | Note  # A note is a refusal.
RECAP_LINES, RECAP_WORDS = 5, 40


def block(lines: list[str]) -> list[Say]:
    return [Say("\n".join(lines), Kind.LIST)]


def standing(state: State) -> str:
    needed = state.rules.numbers.fragments
    fragments = (
        f"{seat.name} {seat.fragments} of {needed}"
        if seat.status == "seeking"
        else f"{seat.name} {seat.status}"
        for seat in state.people
    )
    slots = {"scene": state.scene.number, "seeker": state.scene.seeker or "Nobody"}
    return word("answer.status", fragments=", ".join(fragments), round=state.round, **slots)


def status(context: Context, _: str) -> Answer:
    state = context.state
    where = word("answer.stage", stage=state.ritual.stage) if state.ritual else standing(state)
    return [Say(f"{where} {question(state, context.story)}")]


def story_so_far(state: State, story: Story) -> list[str]:
    """The open scene's frame, then the latest lines; between scenes, how the last one ended."""
    scene = state.scene
    framed = {text for each in scene.contributions for text in each.texts}
    frame = [(kind, told(story, scene.given(kind))) for kind in (Verb.PLACE, *ELEMENTS)]
    lines = [f"{kind.title()}: {text}" for kind, text in frame if text]
    latest = [each for each in story.recent(RECAP_LINES) if each.id not in framed]
    if lines:
        latest = [each for each in latest if each.id > min(framed)]
    return lines + [
        f"{each.speaker}: {quoted(as_sentence(each.words), RECAP_WORDS)}" for each in latest
    ]


def recap_lines(state: State, story: Story) -> list[str]:
    heading = sheet_lines(state, story) if state.mode is Mode.CIRCLE else [standing(state)]
    return [*heading, *(story_so_far(state, story) or [word("answer.no_story")])]


def help_now(context: Context, argument: str) -> Answer:
    if argument:
        return block([usage(name) for name in usages()])
    timely = [f'"{phrase.words}"' for phrase in phrases_for(context) if not phrase.any_time]
    asked = lesson(context.state, context.story, context.seat)
    options = word("answer.help", phrases=listed(dict.fromkeys(timely), "or")) if timely else ""
    said = filter(None, (asked, options, word("answer.help_always")))
    return [*map(Say, said), Say(word("tip.quit"), Kind.TIP)]


def card(context: Context, argument: str) -> Answer:
    state = context.state
    name = find_name(argument, (seat.name for seat in state.people)) if argument else context.seat
    if not name:
        return Note("unknown_name", {"typed": argument})
    return (
        block(full_card(state, context.story, state.seat(name)))
        if state.seat(name).card
        else Note("no_card")
    )


def sheet(context: Context, _: str) -> Answer:
    in_ritual = context.state.phase is Phase.RITUAL
    return block(sheet_lines(context.state, context.story)) if in_ritual else Note("no_ritual")


def chances(context: Context, _: str) -> Answer:
    state = context.state
    if not state.ritual:
        return Note("no_ritual")
    if state.ritual.is_finale:
        return [Say(word("finale.odds"))]
    if not state.ritual.parts:
        return [Say(word("ritual.no_odds"))]
    found = odds(state)
    shares = {str(outcome): f"{share:.0%}" for outcome, share in found.outcomes.items()}
    said = word(
        "ritual.rite_odds" if state.ritual.rite else "ritual.odds",
        catastrophe=f"{found.catastrophe:.0%}",
        **shares,
    )
    unprepared = state.ritual.stage in (Stage.PLANNING, Stage.PREPARATION)
    return [Say(f"{said} {word('ritual.odds_unprepared')}" if unprepared else said)]


def limits(context: Context, _: str) -> Answer:
    def named(kind: str) -> str:
        return listed(limit.words for limit in context.state.limits if limit.kind == kind) or "none"

    return [Say(word("care.limits", lines=named("line"), veils=named("veil")))]


ENQUIRIES: dict[Request, Callable[[Context, str], Answer]] = {
    Request.STATUS: status,
    Request.RECAP: lambda context, _: block(recap_lines(context.state, context.story)),
    Request.HELP: help_now,
    Request.RULES: teach,
    Request.CARD: card,
    Request.SHEET: sheet,
    Request.ODDS: chances,
    Request.LIMITS: limits,
    Request.QUIT: lambda _context, _argument: [Say(word("answer.bye"))],
}
