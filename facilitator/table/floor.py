"""Questions that no rule waits for: a part in a finale, a mortal's fate, a Vessel's doubts."""

from collections.abc import Iterable
from dataclasses import replace

from facilitator.core.base import Name
from facilitator.core.terms import Trait, Verb
from facilitator.narrator.invitations import Invitation
from facilitator.reading.intents import build, together
from facilitator.reading.meaning import Context, Doubt, Meaning
from facilitator.reading.talk import is_noise, is_question, set_apart
from facilitator.text.catalogue import Note, note, word
from facilitator.text.phrases import Intent
from facilitator.text.words import words

CARING = ("erase", "pause", "line", "veil", "line_on_what", "veil_on_what", "undo")


def question_of(invitation: Invitation) -> Note:
    # The other questions have a singular verb, so they ask after one of a group.
    entity = invitation.who
    who = (entity.title if invitation.key == "fate" else entity.label) if entity else ""
    return note(f"invite.{invitation.key}", name=invitation.seat, who=who, what=invitation.what)


def question_text(invitation: Invitation) -> str:
    asked = question_of(invitation)
    return word(asked.key, **asked.slots)


class Floor:
    """If it `waits`, it asks one at a time and keeps the rules' next question back until then.

    It never keeps back a move: whoever plays on ends the wait.
    """

    def __init__(self, *, waits: bool) -> None:
        self._waits = waits
        self._unasked: list[Invitation] = []
        self._open: dict[Name | None, Invitation] = {}
        self.held: Invitation | None = None

    @property
    def holder(self) -> Name | None:
        return self.held.seat if self.held else None

    def invite(self, invitations: Iterable[Invitation]) -> None:
        self._unasked += invitations

    def ask(self) -> list[Note]:
        if self.held:
            return []
        count = 1 if self._waits else len(self._unasked)
        asked, self._unasked = self._unasked[:count], self._unasked[count:]
        self._open |= {each.seat: each for each in asked}
        self.held = asked[0] if asked and self._waits else None
        return list(map(question_of, asked))

    def open_to(self, seat: Name) -> Invitation | None:
        return self._open.get(seat) or self._open.get(None)

    def settle(self, seat: Name) -> None:
        if answered := self.open_to(seat):
            del self._open[answered.seat]
            self.held = None if answered is self.held else self.held

    def move_on(self) -> None:
        """A late answer is still welcome."""
        self.held = None

    def clear(self) -> None:
        self._unasked, self._open, self.held = [], {}, None

    def heard(self, seat: Name, verbs: list[Verb]) -> None:
        """After a person's line has been played."""
        if Verb.PLACE in verbs or Verb.AGAIN in verbs:
            self.clear()
        elif not all(verb is Verb.AMEND or Trait.CARE.fits(verb) for verb in verbs):
            self.settle(seat)
            if set(verbs) != {Verb.NARRATE}:
                self._unasked, self.held = [], None

    def _is_pass(self, context: Context, text: str, meaning: Meaning) -> bool:
        """A pass that the rules have a use for is theirs, unless this question is the latest."""
        invited = self.open_to(context.seat)
        if not invited or (Verb.PASS in context.legal and invited is not self.held):
            return False
        said = (each.name for each, _ in context.book.matches(text))
        return meaning.verbs == [Verb.PASS] or Verb.PASS in said

    def read(self, context: Context, text: str, meaning: Meaning) -> Meaning:
        """From whoever has the floor, words that make no move are their answer."""
        who, is_framing = self.held and self.held.who, meaning.verbs == [Verb.PLACE]
        if who and is_framing and who.is_named_in(text) and not text.startswith("/"):
            # The next Seeker may be answering for the mortal, and not opening a scene.
            asked = note("doubt.fate_or_place", other=self.holder or "", who=who.title)
            return Meaning(doubt=Doubt(context.seat, asked, (Intent(Verb.PLACE, text),)))
        if not self.open_to(context.seat):
            return meaning
        doubt, said = meaning.doubt, set_apart(text)[0]
        if meaning.is_care or (doubt and doubt.question.key.partition(".")[2] in CARING):
            return meaning
        if self._is_pass(context, text, meaning):
            return Meaning(declines=True)
        if meaning.verbs == [Verb.NARRATE] and not doubt:
            return replace(meaning, note=None)
        is_no_move = set(meaning.verbs) <= {Verb.NARRATE} and not meaning.request
        asks = is_question(context.book, said) and not context.book.has_shape(said, "timid_answer")
        is_prose = words(said) and not (
            text.startswith("/") or is_noise(context.book, said) or asks
        )
        if self.open_to(context.seat) is self.held and is_no_move and is_prose:
            return together(build(context, Intent(Verb.NARRATE, said)))
        return meaning
