"""What a question about the game is told, from the state or else from the rules."""

from collections.abc import Callable

from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.search.stakes import is_lethal
from facilitator.core.terms import SHEET_LISTS, Phase, Stage, Verb
from facilitator.reading.meaning import Context
from facilitator.table.messages import Kind, Say
from facilitator.text.catalogue import entry, word
from facilitator.text.story import joined
from facilitator.text.words import fold, mentions, quoted
from facilitator.wording.explanations import cards_in, explanation
from facilitator.wording.prompts import function_names, lesson, question
from facilitator.wording.sheets import pick_menu


def what_now(context: Context) -> str:
    state, story = context.state, context.story
    if state.phase is Phase.PLAY and not state.paused:
        key = "answer.now_seeker" if context.is_seeker else "answer.now_eye"
        return word(key, seeker=state.scene.seeker)
    return lesson(state, story, context.seat) if context.asked else question(state, story)


def what_options(context: Context) -> str:
    if context.offered:
        return "\n".join(f"  {number}. {each}" for number, each in enumerate(context.offered, 1))
    if Verb.FUNCTION in context.legal and context.asked not in SHEET_LISTS:
        return word("answer.functions", functions=function_names(context.state))
    return what_now(context)


def what_terms(context: Context) -> str:
    if context.state.ritual:
        return what_options(context)
    if not (call := context.state.scene.call):
        return word("answer.no_call")
    stakes = joined(context.story, call.stakes.texts) if call.stakes else ""
    action = quoted(joined(context.story, (call.action,)))
    called = word(
        "answer.terms", caller=call.caller, kind=call.kind.title(), action=action, stakes=stakes
    )
    return f"{called} {question(context.state, context.story)}"


def what_follows(context: Context) -> str:
    """What each answer to the standing call would bring."""
    if not (call := context.state.scene.call) or context.state.ritual:
        return ""
    return word(f"answer.if_{'lethal' if is_lethal(call) else call.kind}")


def what_picks(context: Context) -> str:
    return word("answer.picks", picks=pick_menu(context.state)) if context.state.ritual else ""


def which_dice(context: Context) -> str:
    return "" if context.state.ritual else word(f"answer.dice_{context.state.rituals}")


FROM_THE_STATE: dict[str, Callable[[Context], str]] = {
    "now": what_now,
    "options": what_options,
    "terms": what_terms,
    "refusing": what_follows,
    "preparation": what_picks,
    "dice": which_dice,
}


def all_the_rules(context: Context) -> str:
    state = context.state
    if not state.ritual:
        return word("answer.rules_search")
    functions = (each for each in state.rules.functions if each.name != OWN_FUNCTION)
    listing = [f"  {each.name.title()} ({each.stat.title()}) {each.does}." for each in functions]
    return "\n".join(
        [word("answer.rules_circle"), *listing * (state.ritual.stage is Stage.PLANNING)]
    )


def teach(context: Context, argument: str) -> list[Say]:
    """The argument is a topic, the words of a question, or both with a bar between."""
    rules, (topic, _, asked) = context.state.rules, argument.partition("|")
    topic, asked = fold(topic.strip()), asked or topic
    topic = topic if topic in (*FROM_THE_STATE, *entry("explain")) else ""
    if topic in ("options", "now"):
        topic = next((kind for kind in SHEET_LISTS if mentions(asked, [kind])), topic)
    if topic == "stats" and Verb.PREPARE in context.legal:
        topic = "preparation"
    if topic == "scars" and context.asked is Verb.CHOOSE and not mentions(asked, ["mean"]):
        topic = "options"
    is_live = topic in FROM_THE_STATE and not cards_in(rules, asked)
    answer = FROM_THE_STATE[topic](context) if is_live else ""
    answer = answer or explanation(rules, topic, asked) or all_the_rules(context)
    return [Say(answer, Kind.LIST if "\n" in answer else Kind.NOTE)]
