"""From what a text may mean to what it does mean, from one seat at one moment."""

from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Phase, Trait, Verb
from facilitator.errors import UserError
from facilitator.reading.acts import read_act
from facilitator.reading.answers import bare_answer, nothing_taken
from facilitator.reading.builders.basics import Builder
from facilitator.reading.builders.moves import BRIEF
from facilitator.reading.calls import ON_A_MORTAL, calls_in
from facilitator.reading.clauses import phrase_in
from facilitator.reading.exchanges import read_addition, read_exchange, read_unwanted
from facilitator.reading.intents import (
    REQUESTS,
    STANDS_ALONE,
    build,
    could_mean,
    counts,
    first_of,
    narration,
    together,
)
from facilitator.reading.interpret import interpret, without_names
from facilitator.reading.lines import read_brackets, read_line
from facilitator.reading.meaning import Context, Meaning, Request, problem
from facilitator.reading.offers import usage, usages
from facilitator.reading.parts import ASIDE, STORY
from facilitator.reading.policy import WEIGHTY, moment_of
from facilitator.reading.replies import read_reply
from facilitator.reading.second_thoughts import (
    read_better_name,
    read_graver_stakes,
    read_objection,
    read_pick,
    read_regret,
)
from facilitator.reading.senses import sense_of
from facilitator.reading.sorting import CARE, is_call, sort_out
from facilitator.reading.talk import is_noise, set_apart, slip_in
from facilitator.text.catalogue import Note
from facilitator.text.names import nearest
from facilitator.text.phrases import Intent, ear
from facilitator.text.words import fold, keywords, sentences, words

MOST_BRACKETS = 5
HEADINGS = ("line", "veil", Verb.PLACE, *ELEMENTS, Verb.DETAIL, Verb.STAKES, *SHEET_LISTS)
SHORT_FOR = {
    "difficult": Intent("call", "difficult"),
    "perilous": Intent("call", "perilous"),
    "both": Intent("call", "both"),
    "another": Intent("redraw"),
    "say": Intent("narrate"),
    "exit": Intent("quit"),
}


def resolve(context: Context, line: str) -> Meaning:
    try:
        if line.startswith("/") and not line.startswith("//"):
            return read_slash(context, line)
        said, asides = set_apart(line)
        heard = (read_brackets(context, each) for each in asides[:MOST_BRACKETS])
        meaning = together(read_words(context, said) if words(said) else None, *heard)
        is_alone = len(context.state.people) == 1 and context.state.phase is Phase.PLAY
        if meaning == Meaning() and is_alone and not is_noise(context.book, said):
            return Meaning(note=Note("reminder.off_the_record"))  # Silence would read as a fault.
        return nothing_taken(context) if meaning == Meaning() and words(line) else meaning
    except UserError as error:
        return problem("bad_name", cause=str(error))


def read_words(context: Context, text: str) -> Meaning:
    """The surest way of reading wins."""
    if context.book.has_shape(text, "gasp") or is_no_mishearing(context, text):
        return Meaning()
    ways = (
        read_reply,
        read_heading,
        read_act,
        read_note,
        unless_care(read_exchange, read_addition, read_unwanted),
        read_term,
        read_hypothetical,
        unless_care(read_graver_stakes, read_pick, read_better_name),
        read_phrase,
        bare_answer,
        read_likeness,
        unless_care(read_objection, read_regret),
    )
    meaning = first_of(way(context, text) for way in ways) or read_line(context, text)
    return read_slip(context, text) if meaning == Meaning() else meaning


def unless_care(*ways: Builder) -> Builder:
    """These take a whole line by a few of its words, and must not swallow a pause or a limit."""

    def read(context: Context, text: str) -> Meaning | None:
        meaning = first_of(way(context, text) for way in ways)
        meant = sort_out(context, text).meant if meaning else []
        return None if any(each.name in (*CARE, Request.X) for each in meant) else meaning

    return read


def read_slip(context: Context, text: str) -> Meaning:
    """ "Ana's character dashes off" sounds like talk about a player, and is story."""
    state, is_eye = context.state, context.state.phase is Phase.PLAY and not context.is_seeker
    is_of_the_fetish = is_eye and f"{fold(state.seeker.name)}s" in words(text)[:1]
    return narration(context, text) if is_of_the_fetish and slip_in(state, text) else Meaning()


def is_no_mishearing(context: Context, text: str) -> bool:
    """Typed, "pass the game" means what it says, however much it sounds like a command."""
    if context.spoken or len(words(text)) > BRIEF:
        return False
    heard, typed = interpret(context.book, text, spoken=True), context.interpret(text)
    return len(heard.phrases) > len(typed.phrases)


def read_heading(context: Context, text: str) -> Meaning | None:
    """ "Line: spiders", "Goal: bind it"."""
    heading, _, rest = text.partition(":")
    name = fold(heading.strip())
    fits = name in HEADINGS and words(rest) and could_mean(context, name)
    return build(context, Intent(name, rest.strip())) if fits else None


def read_note(context: Context, text: str) -> Meaning | None:
    """A name or a thread for the world to keep. It is no action, and nobody can call it."""
    is_noted = any(
        ear().has_shape(text, shape) for shape in ("opens_thread", "closes_thread", "renames")
    )
    return (
        build(context, Intent("remark", text))
        if is_noted and context.state.phase is Phase.PLAY and not calls_in(text)
        else None
    )


def read_term(context: Context, text: str) -> Meaning | None:
    """ "What's The Ledger?", "what does linking do?": a name from the rule files, and no more."""
    rules, asked = context.state.rules, list(context.book.slots(text, "what_is"))
    names = [each.name for each in rules.functions] * bool(context.state.ritual)
    names += [each.name for each in rules.cards] * (context.state.phase is not Phase.PLAY)
    is_term = any(keywords(term) == keywords(name) for term in asked for name in names)
    is_term |= not text.lower().startswith("who") and any(
        len(keywords(each)) == 1 and context.book.has_shape(each, "own_term") for each in asked
    )
    return build(context, Intent(Request.RULES, f"| {text}")) if is_term else None


def read_hypothetical(context: Context, text: str) -> Meaning | None:
    """A question about a move never makes it, whatever phrase is in it."""
    if sentences(text)[1:] or not context.book.has_shape(text, "hypothetical"):
        return None
    names_one = calls_in(text) or context.book.has_shape(text, "names_a_move")
    parts = context.interpret(text).parts(moment_of(context))
    moves = (each for each in parts if each.kind not in (STORY, ASIDE, "rule", Verb.JUDGE))
    is_guessed = any(
        names_one or (context.state.ritual and each.kind not in SHEET_LISTS) for each in moves
    )
    is_phrased = names_one and any(
        i.name not in REQUESTS - STANDS_ALONE for i in phrase_in(context, text)
    )
    return build(context, Intent(Request.RULES, f"| {text}")) if is_guessed or is_phrased else None


def read_phrase(context: Context, text: str) -> Meaning | None:
    unnamed = without_names(text, tuple(seat.name for seat in context.state.people))
    if ON_A_MORTAL.search(unnamed) and context.state.phase is Phase.PLAY and not context.is_seeker:
        return problem("mortal_call")
    called = (each for each in phrase_in(context, unnamed) if is_call(each))
    intent = next(phrase_in(context, text), None) or next(called, None)
    if intent and is_call(intent) and context.book.has_shape(text, "one_of_two"):
        return None
    if not intent or (intent.text and not keeps_the_rest(context, text, intent)):
        return None
    late = build(context, Intent("late")) if intent.name == Verb.RITUAL else None
    return late or build(context, intent)


def keeps_the_rest(context: Context, text: str, intent: Intent) -> bool:
    """Whether all that a template would keep belongs to it, and is not the line's next part."""
    if intent.name == "picking" or (Trait.TOLD.fits(intent.name) and intent.name != Verb.NAME):
        return True
    if sentences(text)[1:]:
        return False
    if len(words(intent.text)) <= 2:
        return True
    if intent.name in (Verb.GOAL, Verb.RISK, Verb.FUNCTION) and not context.book.has_shape(
        text, "own_function"
    ):
        parts = context.interpret(text).parts(moment_of(context))
        kinds = {part.kind for part in parts if part.chance >= WEIGHTY.act}
        if kinds == {intent.name} and all(sense_of(context, part) for part in parts):
            return False  # The model reads it the same way, and can tell which of the book's it is.
    first, *others = context.interpret(text).parts(moment_of(context))
    return first.kind in (STORY, ASIDE) or {part.kind for part in others} <= {STORY}


def read_likeness(context: Context, text: str) -> Meaning | None:
    found = context.interpret(text).likenesses
    return first_of(build(context, each.intent) for each in found if counts(context, each))


def read_slash(context: Context, line: str) -> Meaning:
    typed, _, text = line[1:].strip().partition(" ")
    name, given = SHORT_FOR.get(fold(typed)) or Intent(fold(typed))
    if name not in usages():
        # Nobody is steered to the X-card, which cannot be undone.
        known = [each for each in (*usages(), *SHORT_FOR) if each != Request.X]
        closest = nearest(typed, known, slack=min(2, len(typed) // 2))
        advice = f"Did you mean /{closest}?" if closest else 'Say "help" for what you can do now.'
        return problem("unknown_command", typed=typed[:30], advice=advice)
    meaning = build(context, Intent(name, given or text.strip()))
    is_whole = meaning and not (meaning.doubt and meaning.doubt.begun)
    return meaning if meaning and is_whole else problem("bad_arguments", usage=usage(name))
