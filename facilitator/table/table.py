"""One line in, one update out. Every front end plays through `Table.step`."""

from collections.abc import Callable
from dataclasses import replace

from facilitator.core.base import Name
from facilitator.core.commands import Command, Point
from facilitator.core.game import obstacle
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import Verb
from facilitator.errors import UserError
from facilitator.language.advice import explain
from facilitator.language.prompts import question
from facilitator.language.reader import read
from facilitator.language.reading import Context, Doubt, Note, Reading, Request, decide_all
from facilitator.language.wording import quoted, word
from facilitator.store.game import SavedGame
from facilitator.table.enquiries import ENQUIRIES, recap
from facilitator.table.host import Host
from facilitator.table.messages import Line, Say, Tone, Update
from facilitator.table.performer import Performer
from facilitator.table.questions import Questions
from facilitator.table.speakers import attribute, expected_speaker
from facilitator.table.suggestions import Suggestions
from facilitator.table.turns import Origin

ANONYMOUS = (Verb.PAUSE, Verb.RESUME, Verb.LIMIT, Request.X, Request.DISTRESS)
HELP_LINE = "You can find someone to talk to, free and in your own country, at findahelpline.com."


def is_anonymous(reading: Reading) -> bool:
    return reading.request in ANONYMOUS or any(each.verb in ANONYMOUS for each in reading.commands)


class Table:
    def __init__(self, game: SavedGame, help_line: str = HELP_LINE) -> None:
        self.game, self._help_line = game, help_line
        self.host = Host(game.texts)
        self.performer = Performer(game, self.host)
        self.questions = Questions(lambda: game.state)
        self.suggestions = Suggestions(self.performer, self.questions, self.host)
        self.usage: Callable[[], str] = lambda: word("answer.no_model")
        self._last_said: tuple[Say, ...] = ()

    @property
    def state(self) -> State:
        return self.game.state

    def greet(self, *, resumed: bool, warned: bool = False) -> Update:
        """`warned` is whether set-up has already said what the game touches on."""
        says = self.host.welcome(self.state, self.game.rulebook, warned=warned)
        if resumed:
            previously = recap(self.context(expected_speaker(self.state)), "")
            says = [
                *self.host.welcome_back(self.state),
                *(previously if isinstance(previously, list) else ()),
            ]
        return self._reprompt(says)

    def transcript(self, count: int) -> list[Say]:
        """The latest lines of the story, for a screen that has to be drawn afresh."""
        return [Say(each.words, Tone.STORY, each.speaker) for each in self.game.texts.recent(count)]

    def context(self, seat: Name) -> Context:
        offered = tuple(each.words for each in self.suggestions.before(seat))
        return replace(
            self.performer.context(seat), doubt=self.questions.of(seat).doubt, offered=offered
        )

    def preview(self, line: Line) -> tuple[Reading, bool]:
        """How a line would be read, and whether it would be accepted. Nothing changes."""
        _, reading = self._read(line)
        refused = reading.problem or isinstance(decide_all(self.state, reading.commands), Refusal)
        return reading, not refused

    def step(self, line: Line) -> Update:
        seat, reading = line.speaker or expected_speaker(self.state), Reading()
        try:
            with self.game.explained():
                context, reading = self._read(line)
                seat, update = context.seat, self._act(context, reading, Origin())
        except UserError as error:
            said = Say(word("refusal.not_saved", cause=error), Tone.REFUSAL)
            update = Update((said,), "not_saved")
        if reading.request is Request.DISTRESS:  # Said even if the pause could not be saved.
            said = Say(word("care.distress", help_line=self._help_line), Tone.PROMPT)
            update = update.then(Update((said,)))
        update = replace(update, request=update.request or reading.request).answering(line, seat)
        return replace(update, speaker=None) if is_anonymous(reading) else update

    def follow(self, says: list[Say], speaker: Name | None = None) -> Update:
        """What was said so far, then the AI Eyes, then the next question."""
        try:
            says = says + self.performer.carry_on()
        except UserError as error:
            says = [*says, Say(word("answer.eyes_not_saved", cause=error), Tone.REFUSAL)]
        if not self.performer.pending:
            says = says + self.host.prompts(self.state, speaker)
        self.questions.refresh()
        self._last_said = tuple(say for say in says if say.tone is not Tone.ECHO) or self._last_said
        return Update(tuple(says))

    def ask(self, doubt: Doubt) -> list[Say]:
        self.questions.of(doubt.seat).doubt = doubt
        return self.host.addresses(doubt.question, self.state, doubt.seat, Tone.PROMPT)

    def _read(self, line: Line) -> tuple[Context, Reading]:
        seat, text, problem = attribute(self.state, line)
        context = self.context(seat)
        reading = Reading(problem=problem) if problem else read(context, text)
        stale = line.question not in (None, self.questions.of(seat).id)
        return context, Reading(problem=Note("stale")) if stale and not is_anonymous(
            reading
        ) else reading

    def _refuse(self, seat: Name, why: Note | Refusal) -> Update:
        note = why if isinstance(why, Note) else Note(why)
        said = Say(explain(note, self.state, self.game.texts, seat), Tone.REFUSAL)
        return Update((said,), reason=str(note.key))

    def _reply(self, seat: Name, answer: list[Say] | Note) -> Update:
        if isinstance(answer, Note):
            return self._refuse(seat, answer)
        return Update(tuple(replace(say, to=seat) for say in answer))

    def _reprompt(self, says: list[Say]) -> Update:
        """After a jump, the table hears where things stand even if the question is not new."""
        self.host.forget_question()
        update = self.follow(says)
        if self.performer.pending or any(say.tone is Tone.PROMPT for say in update.say):
            return update
        return update.then(Update((Say(question(self.state, self.game.texts), Tone.PROMPT),)))

    def _act(self, context: Context, reading: Reading, origin: Origin) -> Update:
        seat = context.seat
        if reading.problem:
            return self._refuse(seat, reading.problem)
        if reading.request:
            return self._request(context, reading.request, reading.argument)
        verbs = [command.verb for command in reading.commands]
        if verbs == [Verb.PASS] and seat in self.state.passed and self.suggestions.before(seat):
            return self._request(context, Request.USE, "1")
        played = self.performer.play(context, reading.commands, origin)
        if isinstance(played, Refusal):
            return self._refuse(seat, played)
        told, says = played
        if verbs or reading.note:
            self.questions.of(seat).doubt = None
        asides = self.host.addresses(reading.note, self.state, seat) if reading.note else []
        asides += self.ask(reading.doubt) if reading.doubt else []
        if verbs == [Verb.PASS]:
            self.questions.renew(seat)
            asides += self.suggestions.offer(seat)
        if Verb.LIMIT in verbs:
            self.questions.forget()  # Suggestions made before the limit may cross it.
        says += [replace(say, to=seat) for say in asides] + self.host.cautions(self.state, told)
        update = self._reprompt(says) if verbs == [Verb.RESUME] else self.follow(says, seat)
        return replace(update, told=tuple(told))

    def _request(self, context: Context, request: Request, argument: str) -> Update:
        seat = context.seat
        if request in ENQUIRIES:
            return self._reply(seat, ENQUIRIES[request](context, argument))
        if request is Request.TOKENS:
            return self._reply(seat, [Say(self.usage())])
        if request is Request.REPEAT:
            said = [replace(say, to=None) for say in self._last_said if say.to in (None, seat)]
            return self._reply(seat, said or [Say(question(self.state, self.game.texts))])
        if request is Request.X:
            return self._erase(context)
        if request is Request.DISTRESS:
            self.performer.play(context, [Command(Verb.PAUSE, seat)], Origin())
            return Update()
        if obstacle(self.state, seat, Verb.NARRATE) is Refusal.PAUSED:
            return self._refuse(seat, Refusal.PAUSED)
        if request is Request.UNDO:
            return self._undo(seat)
        if request is Request.SUGGEST:
            return self._reply(seat, self.suggestions.offer(seat))
        return replace(
            self._act(context, *self.suggestions.take(context, argument)), request=request
        )

    def _start_afresh(self) -> None:
        self.questions.forget()
        self._last_said = ()

    def _undo(self, seat: Name) -> Update:
        if (taken := self.game.undo()) is None:
            return self._refuse(seat, Note("nothing_to_undo"))
        self.performer.moved_on()
        self._start_afresh()
        said = (
            word("answer.undone_words", words=quoted(taken[0].words))
            if taken
            else word("answer.undone")
        )
        return self._reprompt([Say(said)])

    def _erase(self, context: Context) -> Update:
        # AI Eyes refill what an X-card empties, so a second one has to reach past their new lines.
        texts = self.game.texts.latest_narration(past_generated=self.game.just_erased())
        if not texts:
            return Update((Say(word("care.nothing_to_erase")),))
        self.performer.play(context, [Point(Verb.ERASE, context.seat, texts)], Origin())
        self._start_afresh()
        return self._reprompt([Say(word("care.erased"))])
