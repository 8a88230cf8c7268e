"""Act, ask or narrate: how sure a model must be, by the harm of a wrong guess."""

from enum import Enum, auto
from typing import NamedTuple

from facilitator.core.search.stakes import is_lethal
from facilitator.core.state import State
from facilitator.core.terms import SHEET_LISTS, Phase, Stage, Verb
from facilitator.reading.calls import calls_in
from facilitator.reading.interpret import without_names
from facilitator.reading.meaning import Context, Meaning, Request
from facilitator.reading.parts import ASIDE, ENQUIRIES, STORY, Part, parts_of
from facilitator.reading.talk import is_noise, is_question
from facilitator.text.phrases import is_asked
from facilitator.text.story import joined
from facilitator.text.words import keywords, words


class Verdict(Enum):
    ACT = auto()
    ASK = auto()
    NARRATE = auto()


class Bar(NamedTuple):
    act: float
    ask: float

    def verdict(self, chance: float) -> Verdict:
        if chance >= self.act:
            return Verdict.ACT
        return Verdict.ASK if chance >= self.ask else Verdict.NARRATE


# Fitted to natural-tuning.tsv and calls-tuning.tsv in benchmarks/data/, and to real near-misses.
HARMLESS, ROUTINE, WEIGHTY = Bar(0.5, 0.5), Bar(0.55, 0.3), Bar(0.75, 0.35)
ASKED_FOR = Bar(0.5, 0.3)  # The Eyes have just been asked for a ruling, however shyly they give it.
ONLY_ASKED, DEADLY = Bar(2, 0.7), Bar(0.995, 2)
# Nobody has asked an Eye in free play anything, and most of what Eyes say is for the table.
NAMED, OVERHEARD, UNHEARD = Bar(0.9, 0.8), Bar(2, 0.97), Bar(2, 2)
NAMED_BY = {"pause": "names_a_pause", "undo": "names_an_undo"}
LONGEST_REQUEST = 22  # Words.
BARS = {
    "rule": HARMLESS,
    **dict.fromkeys(("accept", "refuse", "next", "again", "undo", "cut", "drop", "swap"), WEIGHTY),
    **dict.fromkeys(("risky", "uneasy", "late"), ONLY_ASKED),
    **dict.fromkeys(SHEET_LISTS, Bar(0.7, 0.35)),
    **dict.fromkeys(("braves", "balks"), Bar(0.85, 0.35)),
    "call": Bar(0.8, 0.5),
}
# For the chance that a microphone heard right. Fitted with training/hearing.py.
HEARD_ANSWER, HEARD_MOVE = Bar(0.45, 0.2), Bar(0.55, 0.35)
HEARD_ENQUIRY, HEARD_FINAL = Bar(0.5, 2), Bar(0.85, 0.2)
HEARD_X, HEARD_PAUSE, HEARD_UNDO = Bar(0.8, 0.08), Bar(0.5, 0.1), Bar(0.6, 0.12)
HEARD_RESUME = Bar(0.7, 0.45)  # A pause is full of talk and clatter, and must outlast it.
SURE_OF_QUESTION = 0.8
SURE_OF_DEATH = 0.98
SURE_OF_STORY = 0.6  # Below this, an answer is taken only once its player says so.
# Story that is lost does more harm than chatter that is kept, and more so where story is expected.
MAY_BE_STORY, LIKELY_STORY, ASKED_ALONE = 0.15, 0.05, 0.002


def moment_of(context: Context) -> str:
    """Which labels the model chooses among, for this seat."""
    state, asked = context.state, context.asked
    if state.paused:
        return "paused"
    if sheet := state.ritual:
        if sheet.stage in (Stage.PLANNING, Stage.PREPARATION):
            return sheet.stage
        return "prices" if asked is Verb.CHOOSE else "dice" if asked is Verb.ROLL else "between"
    if state.phase in (Phase.PLACE, Phase.FRAMING, Phase.OVER):
        return "frame"
    if state.phase is Phase.TRANSCENDENCE:
        return "ending"
    if asked is Verb.ACCEPT:
        return "choice"
    if state.scene.call and state.scene.call.caller == context.seat:
        return "stakes"
    return "seek" if context.is_seeker else "play"


def is_any_both(context: Context, part: Part) -> bool:
    """The everyday word, with no verb of calling before it and no stakes after it."""
    book, names = context.book, tuple(seat.name for seat in context.state.people)
    if calls_in(part.text) != {Verb.BOTH} or book.has_shape(part.text, "calls_both"):
        return False
    others = [each for each in parts_of(part.line, part.moment) if each.start != part.start]
    is_framed = part.line[: part.start].rstrip().endswith(("?", ":")) or any(
        each.kind == Verb.STAKES for each in others
    )
    is_alone = all(is_noise(book, without_names(each.text, names)) for each in others)
    is_bare = len(words(part.text)) == 1 or book.has_shape(
        without_names(part.text, names), "bare_both"
    )
    return not (is_bare and (is_framed or is_alone))


def is_half_a_call(context: Context, part: Part) -> bool:
    """With no call's word, or broken off, or wondering, or only describing."""
    named = calls_in(part.text)
    return (
        not named
        or "--" in part.line
        or (is_asked(part.text) and len(words(part.text)) <= 2)
        or is_any_both(context, part)
        or (context.book.has_shape(part.text, "only_describes") and len(named) == 1)
        or context.book.has_shape(part.line, "one_of_two")
    )


def only_opens_talk(context: Context, part: Part) -> bool:
    """ "Okay. Who wants tea?", from a microphone, which cannot tell who said it."""
    others = [each for each in parts_of(part.line, part.moment) if each.start != part.start]
    is_a_lead = context.book.is_only(part.text, "leads") and not context.book.has_shape(
        part.text, "bare_yes"
    )
    return context.spoken and is_a_lead and {each.kind for each in others} == {ASIDE}


def is_named(context: Context, part: Part) -> bool:
    """Whether a short line has a word of the game in it, or the request's own name."""
    if len(words(part.line)) > LONGEST_REQUEST:
        return False
    if part.kind == "line":
        return bool(part.slots) or context.book.has_shape(part.text, "names_a_limit")
    return context.book.has_shape(part.text, NAMED_BY.get(part.kind, "game_term"))


def bar_for(context: Context, part: Part, *, in_brackets: bool) -> Bar:
    call, bar = context.state.scene.call, BARS.get(part.label) or BARS.get(part.kind, ROUTINE)
    is_ruling = part.kind == Verb.ALLOW or (part.kind == "call" and len(calls_in(part.text)) == 1)
    if is_ruling and context.state.scene.judging and part.moment == "play" and not context.spoken:
        return ASKED_FOR
    is_wondering = is_asked(part.text) and len(words(part.text)) == 1
    if (
        (part.kind == "call" and is_half_a_call(context, part))
        or (part.kind == "ritual" and not context.book.has_shape(part.text, "names_a_ritual"))
        or (part.kind == "undo" and is_wondering)
        or (part.kind == "accept" and only_opens_talk(context, part))
    ):
        return ONLY_ASKED
    if part.kind == "accept" and call and is_lethal(call):
        return DEADLY
    # A microphone hears all of a table's talk, and cannot tell the Seeker's from the Eyes'.
    is_unasked = part.moment == "play" or (context.spoken and len(context.state.people) > 1)
    is_overheard = is_unasked and context.state.phase is Phase.PLAY
    if part.kind in ("call", "stakes") or not (in_brackets or is_overheard):
        return bar
    if is_named(context, part) and len(words(part.line)) > 1:
        return Bar(*map(max, bar, NAMED))
    return UNHEARD if part.kind == "rule" else OVERHEARD


def verdict_on(context: Context, part: Part, *, in_brackets: bool = False) -> Verdict:
    bar = bar_for(context, part, in_brackets=in_brackets)
    if part.kind == "rule" and is_about_the_scene(context, part):
        return Verdict.NARRATE
    return bar.verdict(part.chance)


def bar_for_sound(state: State, meaning: Meaning) -> Bar:
    """How sure a microphone must be of the words that mean this."""
    call, verbs = state.scene.call, meaning.verbs
    if meaning.request is Request.X:
        return HEARD_X
    if Verb.PAUSE in verbs:
        return HEARD_PAUSE
    if meaning.request is Request.QUIT or (Verb.ACCEPT in verbs and call and is_lethal(call)):
        return HEARD_FINAL
    if Verb.RESUME in verbs:
        return HEARD_RESUME
    if meaning.request is Request.UNDO:
        return HEARD_UNDO
    if meaning.request and meaning.request is not Request.USE:
        return HEARD_ENQUIRY
    # In free play nobody has been asked anything, and nearly all that is said is talk.
    return HEARD_MOVE if state.phase is Phase.PLAY and not state.paused else HEARD_ANSWER


def least_story(context: Context, parts: list[Part]) -> float:
    """The chance of being story from which a part is kept."""
    only_tells = {part.kind for part in parts} == {STORY, ASIDE}
    is_alone = len(context.state.people) == 1
    if (
        is_alone
        and context.state.phase is Phase.PLAY
        and parts
        and is_question(context.book, parts[-1].text)
    ):
        return ASKED_ALONE
    return LIKELY_STORY if only_tells or is_alone else MAY_BE_STORY


def is_about_the_scene(context: Context, part: Part) -> bool:
    """In free play, a question with no word of the game in it is most often put to the world."""
    scene, book = context.state.scene, context.book
    if context.state.phase is not Phase.PLAY or book.has_shape(part.text, "game_term"):
        return False
    framed = (text for each in scene.contributions for text in each.texts)
    own = keywords(" ".join(word for word in words(part.line) if not book.is_shop_talk([word])))
    if not own.isdisjoint(keywords(joined(context.story, (*framed, *scene.fresh)))):
        return True
    is_plain = not own and book.lists["pointers"].isdisjoint(words(part.line))
    if part.label == "turn" and len(context.state.people) == 1:
        return True
    if is_plain or part.label in ("now", "stuck"):
        return part.chance < SURE_OF_QUESTION
    return part.label in ENQUIRIES or part.odds[part.label] < OVERHEARD.ask
