"""From what a text may mean to what it does mean, from one seat at one moment."""

from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Phase, Trait, Verb
from facilitator.errors import UserError
from facilitator.reading.answers import bare_answer, nothing_taken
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
    pick_suggestion,
    together,
)
from facilitator.reading.interpret import interpret, without_names
from facilitator.reading.lines import read_brackets, read_line
from facilitator.reading.meaning import Context, Meaning, Request, problem
from facilitator.reading.offers import usage, usages
from facilitator.reading.parts import ASIDE, STORY
from facilitator.reading.policy import WEIGHTY, moment_of
from facilitator.reading.replies import read_reply
from facilitator.reading.senses import sense_of
from facilitator.reading.sorting import is_call
from facilitator.reading.talk import is_noise, is_question, set_apart, slip_in
from facilitator.text.catalogue import Note
from facilitator.text.names import nearest
from facilitator.text.numbers import positions_in
from facilitator.text.phrases import Intent, ear, is_asked
from facilitator.text.words import fold, keywords, sentences, unquoted, words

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
        read_exchange,
        read_addition,
        read_unwanted,
        read_term,
        read_hypothetical,
        read_graver_stakes,
        read_pick,
        read_better_name,
        read_phrase,
        bare_answer,
        read_likeness,
        read_objection,
        read_regret,
    )
    meaning = first_of(way(context, text) for way in ways) or read_line(context, text)
    return read_slip(context, text) if meaning == Meaning() else meaning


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


def read_act(context: Context, text: str) -> Meaning | None:
    """ "It's the teeth one", when a card's acts have just been read out."""
    scene = context.state.scene
    declared = scene.call.act if scene.call else scene.held_act
    is_in_hand = context.asked is Verb.ACCEPT or declared is not None
    if Verb.RITUAL not in context.legal or not (
        is_in_hand or context.book.has_shape(text, "only_that_act")
    ):
        return None
    acts = context.state.card.acts
    shared = [len(keywords(text) & keywords(act.text)) for act in acts]
    if max(shared) > min(shared) and context.book.has_shape(text, "counts_as"):
        act = Intent(Verb.RITUAL, str(shared.index(max(shared)) + 1))
        return context.asking("yours_to_judge", act)
    if is_asked(text):
        return None
    for named in context.book.slots(text, "that_act"):
        places = [n for n, act in enumerate(acts, 1) if keywords(named) & keywords(act.text)]
        if words(named) == ["other"] and declared is not None:
            places = [n for n in range(1, len(acts) + 1) if n != declared + 1]
        if (
            len(places := places or positions_in(named, len(acts)) * is_in_hand) == 1
            and not context.offered
        ):
            return build(context, Intent(Verb.RITUAL, str(places[0])))
    return None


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


def read_graver_stakes(context: Context, text: str) -> Meaning | None:
    """ "I meant it to be lethal", from the calling side, while the actor is still deciding."""
    book, said = context.book, sentences(text)
    if context.state.phase is not Phase.CHOICE or Verb.LETHAL not in context.legal:
        return None
    is_denied = not book.lists["negations"].isdisjoint(words(text))
    if is_denied or any(is_question(book, each) for each in said):
        return None
    told = " ".join(each for each in said if book.has_shape(each, "about_you"))
    is_lethal = any(book.has_shape(each, "lethal") for each in said)
    return build(context, Intent(Verb.LETHAL, told)) if is_lethal else None


def read_pick(context: Context, text: str) -> Meaning | None:
    """ "What? No. I want the third one." """
    *before, last = sentences(text) or [text]
    is_stumble = before and all(len(words(each)) <= 2 for each in before)
    return pick_suggestion(context, last) if context.offered and is_stumble else None


def read_better_name(context: Context, text: str) -> Meaning | None:
    """ "No wait, it's Nana Hush", when the name has just been taken."""
    said = context.book.slots(text, "renames_self") if context.asked is Verb.TRANSCEND else ()
    name = min(said, key=len, default="").partition(",")[0]
    return context.asking(Verb.NAME, Intent(Verb.NAME, name), what=name) if name else None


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


def read_objection(context: Context, text: str) -> Meaning | None:
    """ "Wait, I meant the other door": a mortal who answered that would only make it worse."""
    objects = Verb.REDRAW in context.legal and context.book.has_shape(unquoted(text), "objection")
    return (
        Meaning(note=Note("reminder.objection"))
        if objects and not context.state.has_human_eye
        else None
    )


def read_regret(context: Context, text: str) -> Meaning | None:
    """ "Oh no, that wasn't the place": a line was taken for more than it was."""
    regrets = context.book.has_shape(unquoted(text), "regret")
    return context.asking(Request.UNDO, Intent(Request.UNDO)) if regrets else None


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
