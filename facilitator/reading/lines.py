"""A line's clauses, put together: its story, its commands and at most one question."""

from dataclasses import replace

from facilitator.core.terms import CALLS, SHEET_LISTS, Trait, Verb
from facilitator.reading.answers import read_story, stakes_intent
from facilitator.reading.builders.calls import is_just_after_a_scene
from facilitator.reading.builders.choices import settled
from facilitator.reading.builders.plans import ENTRY_BREAK
from facilitator.reading.clauses import phrase_in
from facilitator.reading.intents import REQUESTS, build, narration, together
from facilitator.reading.meaning import Context, Meaning, Request
from facilitator.reading.parts import Part
from facilitator.reading.policy import LIKELY_STORY, SURE_OF_STORY, Verdict, moment_of, verdict_on
from facilitator.reading.senses import sense_of
from facilitator.reading.sorting import CARE, is_call, sort_out, story_in
from facilitator.text.catalogue import Note, entry
from facilitator.text.numbers import signed_numbers
from facilitator.text.phrases import Intent, is_asked
from facilitator.text.words import as_sentence, quoted

ANSWERS = (Verb.ACCEPT, Verb.REFUSE)
# Whatever order they were said in, these come in the one that the rules need.
ORDER = {Verb.DROP: -3, Verb.WITHDRAW: -3, "call": -2, Verb.RITUAL: -1, Verb.NEXT: 1}
ONE_OF: dict[str, str] = {
    **dict.fromkeys(ANSWERS, "answer"),
    **dict.fromkeys((Verb.ROLL, "rolled"), "dice"),
    **{f"call_{kind}": "call" for kind in CALLS},
    "take": Verb.FUNCTION,
}
MANY = ("entries", "line", "veil", Verb.DROP, Verb.NPC, Verb.NEED, *SHEET_LISTS)
JOINED = ("answer", Verb.CHOOSE, "reject", "preparing", Verb.STATS, Verb.STAKES)


def merged(context: Context, intents: list[Intent]) -> list[Intent]:
    """Of two that exclude each other, the later stands."""
    found: dict[object, Intent] = {}
    for at, intent in enumerate(intents):
        key = at if intent.name in MANY else ONE_OF.get(intent.name, intent.name)
        before = found.get(key)
        if before and before.name == intent.name and key in JOINED:
            joint = " " if before.text.endswith((".", "!")) else ", "
            found[key] = intent._replace(text=joint.join(filter(None, (before.text, intent.text))))
        elif not (before and intent.name == Verb.ROLL):  # Real dice outrank a request to roll.
            found[key] = intent
    if Verb.CHOOSE in found or "reject" in found:
        named = (found.pop(key, Intent("")).text for key in (Verb.CHOOSE, "reject"))
        places = settled(context, *(set(signed_numbers(each)) for each in named))
        found[Verb.CHOOSE] = Intent("choosing", " and ".join(map(str, places)))
    return sorted(found.values(), key=lambda each: ORDER.get(ONE_OF.get(each.name, each.name), 0))


def text_of(parts: list[Part]) -> str:
    """Stretches that touch keep whatever stood between them."""
    runs: list[Part] = []
    for part in parts:
        touches = runs and runs[-1].end == part.start
        runs.append(replace(runs.pop(), end=part.end) if touches else part)
    texts = [run.text for run in runs]
    return texts[0] if len(texts) == 1 else " ".join(map(as_sentence, texts))


def question_for(context: Context, guessed: list[Intent]) -> Meaning:
    name, text = guessed[0]
    if name in ("uneasy", "late"):
        return together(build(context, guessed[0]))
    kind, _, things = text.partition(ENTRY_BREAK) if name == "entries" else (name, "", text)
    what = " ".join(things.replace(ENTRY_BREAK, ", ").partition("|")[0].split()).replace(" ,", ",")
    key = "put_down" if name == "entries" else name if name in entry("doubt") else "meant"
    return context.asking(key, *guessed, kind=kind, what=what, other=what.title())


def play_out(context: Context, intents: list[Intent], story: str, *, deadly: bool) -> Meaning:
    """The story is told first, unless it follows a call or is the last word on an answer."""
    ends, calls = any(each.name in ANSWERS for each in intents), any(map(is_call, intents))
    meanings = [Meaning() if ends or calls else narration(context, story)]
    for intent in intents:
        context, meant = context.after(meanings[-1].commands), intent
        if intent.name in ANSWERS:
            said = map(as_sentence, filter(None, (story, intent.text)))
            meant = intent._replace(text=" ".join(said))
        elif intent.name == Verb.STAKES:
            meant = stakes_intent(context, intent.text, deadly=deadly)
        is_early = intent.name == Verb.STAKES and Verb.STAKES not in context.legal
        meanings.append(together(None if is_early else build(context, meant)))
    is_a_reason = story[:1].islower() or is_asked(story)  # "Perilous, since the ledge is wet."
    return together(*meanings, narration(context, story) if calls and not is_a_reason else None)


def read_line(context: Context, line: str) -> Meaning:
    found = sort_out(context, line)
    meant, story = merged(context, found.meant), text_of(found.told)
    if is_just_after_a_scene(context.state) and any(each.name == Verb.RITUAL for each in meant):
        return together(build(context, Intent("late")))
    beside = [each for each in meant if each.name in (*CARE, *REQUESTS)]
    if plays := [each for each in meant if each not in beside]:
        meaning = play_out(context, plays, story, deadly=found.deadly)
    elif found.guessed:
        meaning = together(
            narration(context, story), question_for(context, merged(context, found.guessed))
        )
    elif story:
        sure = max(map(story_in, found.told)) >= (
            LIKELY_STORY if context.private else SURE_OF_STORY
        )
        meaning = read_story(context, story, sure=sure, deadly=found.deadly)
        if found.left_out and meaning.verbs == [context.asked] and Trait.TOLD.fits(context.asked):
            taken = Note("reminder.taken", {"what": quoted(as_sentence(story))})
            meaning = replace(meaning, note=taken)
        if beside and not (sure and meaning.commands and not context.state.paused):
            meaning = Meaning()
    else:
        meaning = Meaning()
    return together(meaning, *(build(context, each) for each in beside))


def read_brackets(context: Context, text: str) -> Meaning:
    """Side talk does nothing, but care and questions are heard wherever they are."""
    intents = list(phrase_in(context, text))[:1]
    for part in () if intents else context.interpret(text).parts(moment_of(context)):
        if (
            part.kind in (*CARE, "rule")
            and verdict_on(context, part, in_brackets=True) is Verdict.ACT
        ):
            intents += sense_of(context, part)
    heard = {*CARE, *REQUESTS} - {Request.UNDO, Request.QUIT}
    return together(*(build(context, each) for each in intents if each.name in heard))
