"""Who spoke, judged from what the rules expect and from the wording."""

from dataclasses import dataclass

from facilitator.core.asks import asked_of, waiting_for
from facilitator.core.base import Name
from facilitator.core.terms import CALLS, ELEMENTS, Phase, Verb
from facilitator.language.reading import Reading, Request
from facilitator.table.messages import Line
from facilitator.table.table import Table
from facilitator.voice.wording import is_own_deed, voice_book

LONGEST_CALL = 7  # Words.
# Verbs that only carry a person's own words, which a pause may have cut short.
PROSE = frozenset(
    {*ELEMENTS, Verb.PLACE, Verb.DETAIL, Verb.ADD, Verb.REPLACE, Verb.NARRATE, Verb.STAKES}
    | {Verb.LETHAL, Verb.NAME, Verb.TRANSCEND, Verb.GOAL, Verb.COMPONENT, Verb.RISK}
)
# Verbs that do a different thing for each player.
PERSONAL = frozenset(
    {Verb.LEAVE, Verb.RETURN, Verb.VOLUNTEER, Verb.STATS, Verb.FUNCTION, Verb.PREPARE, Verb.MOVE}
    | {Verb.ROLL, Verb.CHOOSE, Verb.RECOVER, Verb.DOUBLE, Verb.SUFFER, Verb.SETTLE}
)


@dataclass(frozen=True)
class Guess:
    """How the table would read some words from one speaker."""

    speaker: Name
    reading: Reading
    accepted: bool

    @property
    def verbs(self) -> list[Verb]:
        return [command.verb for command in self.reading.commands]

    @property
    def is_command(self) -> bool:
        begun = self.reading.doubt and self.reading.doubt.begun
        return bool(self.reading.request or begun or set(self.verbs) - PROSE)

    @property
    def is_whole(self) -> bool:
        """A command that nothing said next could change, so that it need not wait for a pause."""
        told = any(command.prose for command in self.reading.commands)
        open_ended = told or self.reading.doubt or self.reading.argument
        picks = self.reading.request is Request.USE and self.reading.argument.isdigit()
        return self.is_command and self.accepted and (picks or not open_ended)


def guess(table: Table, text: str, speaker: Name) -> Guess:
    return Guess(speaker, *table.preview(Line(text, speaker, spoken=True)))


def likeliest_first(table: Table, text: str, last: Name | None) -> list[Name]:
    state = table.state
    people = [seat.name for seat in sorted(state.people, key=lambda seat: seat.away)]
    seeker, awaited = state.scene.seeker, waiting_for(state)
    questioned = [last] if last in people and table.questions.of(last).doubt else []
    if state.phase is Phase.PLAY:
        asks_the_world = text.endswith("?") and not voice_book().has_shape(text, "about_you")
        eyes = [name for name in (last, *people) if name != seeker and name in people]
        by_wording = [seeker] if is_own_deed(text) or asks_the_world else eyes
        order = [*(questioned if len(text.split()) <= 3 else []), *by_wording, *people]
    else:
        acts_early = state.phase is Phase.FRAMING and is_own_deed(text)
        order = [*questioned, *([seeker] if acts_early else []), *awaited, *people]
    return [name for name in dict.fromkeys(order) if name]


def attribute(table: Table, text: str, last: Name | None = None) -> list[Guess]:
    """One guess; or several, when it matters who spoke and nothing tells them apart."""
    guesses = [guess(table, text, name) for name in likeliest_first(table, text, last)]
    first = guesses[0]
    if first.reading.request or (first.is_command and _was_asked(table, first)):
        return [first]
    fitting = [each for each in guesses if each.accepted and each.is_command]
    if not fitting:
        corrects = (each for each in guesses if each.accepted and Verb.REPLACE in each.verbs)
        return [next(corrects, first)]
    asked = [each for each in fitting if _was_asked(table, each)]
    # "I climb the wall, and it's perilous" is an action, though from an Eye it would be a call.
    if first.verbs == [Verb.NARRATE] and is_own_deed(text) and len(text.split()) > LONGEST_CALL:
        return [first]
    rulings = {_ruling(table, each): each for each in reversed(fitting)}
    return asked[:1] or sorted(rulings.values(), key=fitting.index)


def _was_asked(table: Table, made: Guess) -> bool:
    if table.questions.of(made.speaker).doubt:
        return True
    asked = asked_of(table.state, made.speaker)
    if asked is Verb.ROLL and Verb.MOVE in made.verbs:
        return True
    return asked is not None and (asked in made.verbs or PERSONAL.isdisjoint(made.verbs))


def _ruling(table: Table, made: Guess) -> object:
    if not PERSONAL.isdisjoint(made.verbs):
        return made.speaker
    # The Seeker's call aims at a mortal, and any Eye's at the Fetish.
    return not set(CALLS).isdisjoint(made.verbs) and made.speaker == table.state.scene.seeker
