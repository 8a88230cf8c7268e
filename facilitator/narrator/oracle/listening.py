"""What the Seeker's line does, to whom, and about what."""

import re
from dataclasses import dataclass

from facilitator.narrator.oracle.pointing import called_to, things_in
from facilitator.narrator.oracle.questions import clauses_of, is_a_question, leaning
from facilitator.narrator.oracle.viewpoint import Viewpoint, verbs_in
from facilitator.text.phrases import ear
from facilitator.text.story import prose
from facilitator.text.words import SMALL_WORDS, STRAIGHT, position, sentences, unquoted, words
from facilitator.world.entities import Entity

INSISTENT = ("threaten", "offer", "request")  # Even as a question, these ask for no fact.
KIND = ("apologise", "promise", "comfort", "thank")
# Speech is the first of these that fits its words, or else plain telling.
SPEECH = (*INSISTENT, *KIND, "insult", "praise", "introduce", "farewell", "greet")
SPOKEN = (*SPEECH, "ask", "tell")
TO_MORTALS = (*SPOKEN, "help", "approach", "touch")
IDLE = ("settle", "approach")
REPORTED = re.compile(r"\b(?:if|whether|about|(for|to)|wh(?:at|o|ose|ere|en|y|ich)|how)\b.*", re.I)
A_LOOK = re.compile(r"\b(?:take|have) a\w* (?:\w+ ){0,2}(?:look|peek|photo|picture)\b", re.I)
HEARSAY = re.compile(r"\b(?:did|do) (?:he|she|you|they|we) (?:say|know)\b", re.I)
TO_THE_EYES = re.compile(r"\b(?:did|do) you say\b", re.I)
YOU = frozenset(("you", "your", "youre", "youve", "yours"))


@dataclass(frozen=True)
class Heard:
    text: str
    does: str = ""  # A gesture, or a kind of speech.
    target: Entity | None = None  # What it is done to, or who is spoken to.
    question: str = ""
    subject: Entity | None = None  # What the question is about.
    is_reported: bool = False  # As in "I ask her where she lives".

    @property
    def speaker(self) -> Entity | None:
        """The mortal who is to answer."""
        is_spoken_to = self.target and self.target.sort == "mortal" and self.does in SPOKEN
        return self.target if is_spoken_to else None


class Listener:
    def __init__(self, view: Viewpoint) -> None:
        self._view, self._stage, self._line = view, view.chapter, view.state.scene.latest or 0
        self.text = A_LOOK.sub("look", prose(view.story, self._line).translate(STRAIGHT))

    def _things(self, text: str) -> list[Entity]:
        return things_in(self._stage, text, self._line)

    def _gestures(self, narration: str) -> list[str]:
        """In order. Of two at one place, the longer wording is meant: "look in" before "look"."""
        verbs, found = verbs_in(narration), dict[int, tuple[int, str]]()
        for gesture in (each for file in self._view.deck.rulebook.oracle for each in file.gestures):
            for phrase in gesture.words:
                if (at := position(verbs, [phrase])) is not None:
                    found[at] = max(found.get(at, (0, "")), (len(phrase), gesture.name))
        return [name for _, (_, name) in sorted(found.items())]

    def _about(self, question: str, speaker: Entity | None) -> Entity | None:
        asking = [each for each in clauses_of(question) if ear().has_shape(each, "question")]
        asked = HEARSAY.sub("", asking[-1] if asking else question)
        said = words(asked := re.sub(r",(?: \S+){1,2}$", "", asked))
        if speaker and "you" in said[:5] and "your" not in said:
            return speaker
        return next(iter(self._things(asked)), speaker if YOU & set(said) else None)

    def _speech(self, speech: str, narration: str, gestures: list[str]) -> Heard:
        named = [each for each in self._things(narration) if each.is_alive and each.is_here]
        nearest = next(iter(named + self._stage.nearest_mortals()), None)
        target, said = (
            called_to(self._stage, speech, self._line) or nearest,
            sentences(speech or narration),
        )
        does = next((act for act in SPEECH for each in said if ear().has_shape(each, act)), "tell")
        verb = next((each for each in gestures if each in SPOKEN), "")
        is_reported = "ask" in gestures and not speech
        reported = REPORTED.search(narration.partition("ask")[2]) if is_reported else None
        if reported and reported[1]:
            return Heard(self.text, "request", target)
        questions = (
            [reported[0].rstrip(".")]
            if reported
            else list(filter(is_a_question, sentences(speech)))
        )
        if questions and (does not in INSISTENT or ear().has_shape(questions[-1], "open_question")):
            about = self._about(questions[-1], target)
            return Heard(self.text, "ask", target, questions[-1], about, bool(reported))
        return Heard(self.text, verb if verb in SPEECH and not speech else does, target)

    def _is_unquoted_speech(self, gestures: list[str]) -> bool:
        said = words(self.text)
        if (said[:1] in (["i"], ["im"]) and gestures) or not self._stage.cast:
            return False
        return bool(
            called_to(self._stage, self.text, self._line)
            or (YOU & set(said) and not TO_THE_EYES.search(self.text))
            or any(
                ear().has_shape(self.text, act) for act in ("greet", "offer", "request", "thank")
            )
        )

    def _unnamed_target(self) -> Entity | None:
        """As in "examine typewriter", or "I lift the lid"."""
        said = words(self.text)
        if len(said) == 2 and {*SMALL_WORDS, "around", "round"}.isdisjoint(said):
            return self._stage.labelled(f"the {said[1]}") or Entity(said[1], "thing")
        has_a_part = not ear().lists["parts"].isdisjoint(said)
        things = (each for each in (*self._stage.focus, *self._stage.entities[::-1]) if each.is_own)
        fitting = sorted(
            (e for e in things if e.sort == "thing"), key=lambda e: not (e.kind and e.kind.holds)
        )
        return next(iter(fitting), None) if has_a_part else None

    def _deed(self, gestures: list[str]) -> Heard:
        does = min(gestures, key=lambda each: each in IDLE, default="")
        things = self._things(self.text)
        alive = [each for each in things if each.is_alive]
        if alive and does in ("offer", "call", "help", *IDLE, ""):
            return Heard(self.text, "approach" if does in IDLE else does, alive[0])
        # What was there before is meant, sooner than the dust on it or a thing of no known kind.
        older = [each for each in things if each.text != self._line]
        if older and (does in ("clean", "open") or not things[0].kind):
            return Heard(self.text, does, older[-1] if does == "clean" else older[0])
        return Heard(self.text, does, things[0] if things else self._unnamed_target())

    def heard(self) -> Heard:
        speech, narration = " ".join(self.text.split('"')[1::2]), unquoted(self.text)
        gestures = self._gestures(narration)
        *before, last = sentences(self.text) or [""]
        if before and is_a_question(before[-1]) and leaning(last):
            last = before[-1]
        if speech or ({*gestures} & {*SPOKEN} - {"offer"} and not is_a_question(last)):
            return self._speech(speech, narration, gestures)
        if self._is_unquoted_speech(gestures):
            return self._speech(self.text, "", [])
        if is_a_question(last):
            return Heard(self.text, question=last, subject=self._about(last, None))
        return self._deed(gestures)


def heard_in(view: Viewpoint) -> Heard:
    return Listener(view).heard()
