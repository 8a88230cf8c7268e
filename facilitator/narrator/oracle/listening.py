"""What the Seeker's line does, to whom, and about what."""

import re
from dataclasses import dataclass

from facilitator.narrator.oracle.quoting import tidied
from facilitator.text.phrases import ear, is_asked
from facilitator.text.story_model import Gist, gist_of, story_labels
from facilitator.text.words import QUOTE, STRAIGHT, capitalised, fold, keywords, sentences, words
from facilitator.world.entities import Entity
from facilitator.world.mentions import LIKELY, PART, PRONOUN, Mention
from facilitator.world.stage import Stage
from facilitator.world.utterances import QUESTIONS, TELLING, is_a_statement, tells

RISKS = SAFE, HARD, RISKY, DEADLY = ("safe", "hard", "risky", "deadly")
WHETHER, WHO, OTHER = "whether", "who", "other"
SURE_OF_A_TRAIT, SURE_IF_FAMILIAR = 0.985, 0.7
SURE_OF_DARING, SURE_OF_A_DEED, SURELY_SAFE, FAINT = 0.6, 0.5, 0.6, 0.15
REPORTED = re.compile(r"\b(?:if|whether|about|wh(?:at|o|ose|ere|en|y|ich)|how)\b[^.!?]*", re.I)
# A question that starts with its verb wants a yes or a no, whatever it is about.
INVERTED = re.compile(r"(?i)(?:is|are|was|were|am|do|does|did|can|could|has|have|will|would) ")
OPEN_ENDED = re.compile(r"(?i)\b(?:wh(?:at|o|ose|ere|en|y|ich)|how|or)\b")
SPOKEN_TO = re.compile(r"(?i)\b(?:at|to|ask|tell) $")
HAILING = re.compile(r"(?i), [^.!?]*\byour?\b[^.!?]*\?")
ASKS_WHO = re.compile(r"(?i)(?:(?:and|so|but|wait),? )?(?:who(?:m|'?s)?|(?:to|with) whom) ")
Found = list[tuple[Mention, Entity | None]]


@dataclass(frozen=True)
class Heard:
    text: str
    does: str  # Nothing, if it is not clear.
    detail: str = ""  # What a question asks for, or how much a deed risks.
    target: Entity | None = None  # What it is done to, or what a question is about.
    speaker: Entity | None = None  # The mortal who is to answer.
    question: str = ""
    is_reported: bool = False  # As in "I ask her where she lives".
    is_again: bool = False
    part: str = ""  # Of the target, as in "I look at his hands".
    harks_back: bool = False  # Its very words say that it was told before.

    @property
    def tells(self) -> bool:
        return self.does in TELLING

    @property
    def is_closed(self) -> bool:
        return self.detail in ear().lists["yes_or_no"]


def daring_in(gist: Gist) -> dict[str, float]:
    return {name: p for name, p in gist.does.items() if SAFE in story_labels()["takes"][name]}


def deed_of(gist: Gist) -> str:
    """A call ends the scene, so a deed is daring only if all that is daring outweighs the rest."""
    daring = daring_in(gist)
    if sum(daring.values()) > SURE_OF_DARING:
        return next(iter(daring))
    name = next(each for each in gist.does if each not in daring)
    return name if gist.does[name] > SURE_OF_A_DEED or name in QUESTIONS else ""


def is_familiar(gist: Gist, text: str, trait: str) -> bool:
    """Whether the examples of a trait have all its words, apart from whom and what it names."""
    named = keywords(" ".join(text[mark.start : mark.end] for mark in gist.marks))
    return keywords(text) - named <= set(story_labels()["words"][trait])


def trait_of(gist: Gist, text: str, question: str) -> str:
    """A stock answer needs more than the likeliest guess: the model is sure even of strangers."""
    chances, closed = gist.details(QUESTIONS[0]), ear().lists["yes_or_no"]
    best, chance = next(iter(chances.items()))
    is_inverted = bool(INVERTED.match(question)) and not OPEN_ENDED.search(question)
    may_be_closed = not OPEN_ENDED.match(question)
    if ASKS_WHO.match(question) and best not in (*ear().lists["of_who"], OTHER):
        return WHO
    is_sure = chance > (SURE_IF_FAMILIAR if is_familiar(gist, text, best) else SURE_OF_A_TRAIT)
    if is_sure and (may_be_closed if best in closed else not is_inverted):
        return best
    is_closed = may_be_closed and sum(chances[each] for each in closed) > LIKELY
    return WHETHER if is_inverted or is_closed else OTHER


def may_be_daring(text: str) -> bool:
    return sum(daring_in(gist_of(text)).values()) > FAINT


def risk_of(text: str, does: str) -> str:
    chances = gist_of(text).details(does) if does else {}
    risks = (each for each in chances if each in RISKS[1:] and chances[SAFE] < SURELY_SAFE)
    return next(risks, SAFE)


def owner_of(stage: Stage, found: Found, part: Mention) -> Entity | None:
    """ "The cat's back", "the lid of the box", "its tail"; else what was last in hand."""
    wholes = (each for mention, each in found if each and mention.mark.type != PART)
    in_hand = (each for each in stage.focus[:1] if each.sort in ("thing", "animal"))
    return stage.pointed_at(part.determiner) or next(wholes, None) or next(in_hand, None)


def topic_in(stage: Stage, found: Found, does: str) -> Entity | None:
    """A part stands for its owner, but a thing's part can be asked about by itself."""
    is_asked_of = does in QUESTIONS
    meant = [
        (mention, entity)
        for mention, entity in found
        if entity and not (mention.mark.type == PART and mention.determiner == "my")
    ]
    if not meant:
        return None
    mention, entity = max(meant, key=lambda each: each[0].mark.topic)
    if mention.mark.topic < FAINT and is_asked_of:
        return None
    is_a_belonging = entity.kind and entity.kind.nouns and entity.is_own
    owner = (
        owner_of(stage, found, mention)
        if mention.mark.type == PART and not is_a_belonging
        else None
    )
    if owner and owner.sort == "mortal" and does in ear().lists["handling"]:
        return entity  # "I ring his bell."
    return owner if owner and (owner.is_alive or not is_asked_of) else entity


def is_only_an_approach(text: str) -> bool:
    """To put something down and walk over to somebody is not to offer it."""
    return ear().has_shape(text, "approaches") and not ear().has_shape(text, "gives")


def called_in(text: str, found: Found) -> tuple[Mention | None, Entity | None]:
    """Whom the line is put to: by the model, or else as in '"Go," I croak at the porter'."""
    called = max(found, key=lambda each: each[0].mark.addressee, default=None)
    if called and called[0].mark.addressee >= LIKELY:
        return called
    plain = text.translate(STRAIGHT)
    tagged = (
        (mention, entity)
        for mention, entity in found
        if mention.is_mortal and not mention.owns and SPOKEN_TO.search(plain[: mention.opens])
        if (quotes := plain[: mention.opens].count(QUOTE)) and not quotes % 2
    )
    hailed = (
        (mention, entity)
        for mention, entity in found[:1]
        if mention.name and not mention.opens and HAILING.match(plain, mention.mark.end)
    )
    return next(tagged, None) or next(hailed, (None, None))


def as_speech(text: str) -> str:
    """Whatever else is unclear in words that are put to somebody, they ask or they tell."""
    plain = text.translate(STRAIGHT)
    return "ask" if is_asked(" ".join(plain.split(QUOTE)[1::2]) or plain) else "tell"


def question_in(text: str, called: list[str]) -> tuple[str, bool]:
    """Its words alone, without whom it is put to, and whether it is reported."""
    plain = text.translate(STRAIGHT)
    said = sentences(" ".join(plain.split('"')[1::2]) or plain) or [plain]
    question = next(filter(is_asked, reversed(said)), said[-1])
    if not is_asked(question) and '"' not in plain and "i" in words(question)[:2]:
        return (found[0], True) if (found := REPORTED.search(question)) else (question, False)
    for name in map(re.escape, called):
        question = re.sub(rf"^(?:.*, )?{name}, |, {name}(?=[,?])", "", question)
    return f"{capitalised(tidied(question).rstrip('?.!, '))}?", False


def heard_in(stage: Stage, text: str) -> Heard:
    gist, found = gist_of(text), list(stage.found_in(text))
    does, harks_back = deed_of(gist), ear().has_shape(text, "harks_back")
    if (
        does == "ask"
        and words(text)[:1] == ["i"]
        and not ear().has_shape(text, "asks")
        and "?" not in text
        and '"' not in text.translate(STRAIGHT)
    ):
        does = "tell"  # As in "I tell him what I know".
    elif does in ("offer", "help", "put", "") and is_only_an_approach(text):
        does = "approach" if not may_be_daring(text) else does
    called, addressee = called_in(text, found)
    is_hailed = called and addressee and text[called.mark.end :].startswith(",")
    is_quoted = called and addressee and QUOTE in text.translate(STRAIGHT)
    if does == "wonder" and (is_hailed or is_quoted):
        does = "ask"
    elif not does and (is_quoted or is_hailed):
        does = as_speech(text) if is_asked(text) or is_quoted or not may_be_daring(text) else does
    if not (does or called) and is_a_statement(text) and (tells(text) or not may_be_daring(text)):
        does = TELLING[-1]
    is_talk = does == "ask" or does in ear().lists["spoken"]
    if called and called.mark.type == PRONOUN and is_talk and does != "offer":
        addressee = stage.pointed_at(fold(called.spelled), mortals_only=True) or addressee
    topic = topic_in(stage, found, does)
    if is_talk:
        named = (each for _, each in found if each and each.is_alive and each.is_here)
        near = iter(stage.nearest_mortals())
        addressee = addressee or (None if does == "ask" else next(named, None)) or next(near, None)
    speaker = addressee if addressee and addressee.sort == "mortal" else None
    if does not in QUESTIONS or (addressee and addressee.sort == "animal" and does == "ask"):
        is_for_them = addressee and addressee.is_alive
        target = addressee if is_for_them else topic
        part = next((each.spelled for each, _ in found if each.mark.type == PART), "")
        return Heard(
            text, does, risk_of(text, does), target, speaker, part=part, harks_back=harks_back
        )
    speaker = speaker if does == "ask" else None
    names = [
        each.spelled for each, entity in found if speaker and (entity is speaker or each is called)
    ]
    question, is_reported = question_in(text, names)
    trait, is_again = trait_of(gist, text, question), gist.again > LIKELY or harks_back
    return Heard(
        text, does, trait, topic, speaker, question, is_reported, is_again, harks_back=harks_back
    )
