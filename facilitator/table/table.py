"""One line in, one update out. Every front end plays through `Table.step`."""

from dataclasses import replace
from functools import partial

from facilitator.core.base import ORACLE, Name
from facilitator.core.commands import Command
from facilitator.core.game import obstacle
from facilitator.core.refusals import Refusal
from facilitator.core.state import State
from facilitator.core.terms import CALLS, Verb
from facilitator.errors import UserError
from facilitator.narrator.cues import Cue, Job, may_hide_a_call
from facilitator.narrator.invitations import CONFIDE, confidence_in
from facilitator.narrator.model.settings import ModelSettings
from facilitator.narrator.oracle.narrator import Oracle
from facilitator.narrator.protocol import Proposal
from facilitator.reading.builders.calls import is_just_after_a_scene
from facilitator.reading.meaning import (
    TO_THE_LAST_SCENE,
    Context,
    Doubt,
    Meaning,
    Request,
    decide_all,
)
from facilitator.reading.resolve import resolve
from facilitator.safety.distress import Concern, Harm
from facilitator.store.game import SavedGame
from facilitator.table.ai_eyes import AiEyes, left_to_the_eyes
from facilitator.table.care import Carer, is_ordinary, response_to
from facilitator.table.checking import Check, check_of
from facilitator.table.corrections import correction
from facilitator.table.enquiries import ENQUIRIES, block, recap_lines
from facilitator.table.eraser import Eraser
from facilitator.table.floor import Floor
from facilitator.table.host import Host
from facilitator.table.memories import MEMORIES
from facilitator.table.messages import UNSAID, Care, Kind, Line, Say, Update
from facilitator.table.questions import Questions, is_settled, topic_of
from facilitator.table.referee import Origin, Referee
from facilitator.table.scheduler import Scheduler
from facilitator.table.speakers import attribute, expected_speaker
from facilitator.table.spotlight import Spotlight
from facilitator.table.suggestions import Suggestions
from facilitator.table.teaching import teach
from facilitator.text.catalogue import Note, note, taught, word
from facilitator.text.phrases import Intent
from facilitator.wording.advice import explain
from facilitator.wording.explanations import cards_in
from facilitator.wording.prompts import question
from facilitator.wording.reports import taken_back
from facilitator.world.world import World

HELP_LINE = "You can find someone to talk to, free and in your own country, at findahelpline.com."


class Table:
    def __init__(
        self,
        game: SavedGame,
        help_line: str = HELP_LINE,
        model: ModelSettings | None = None,
        *,
        scripted: bool = False,
        coaches: bool = False,
        is_live: bool = False,
    ) -> None:
        """`coaches` turns the spotlight on. With `is_live` too, an optional question has room."""
        self.game, self._help_line = game, help_line
        self.world, self.host = World(game.rulebook, game.texts), Host(game.texts, coaches=coaches)
        self.floor = Floor(waits=coaches and is_live)
        self._spotlight = Spotlight(self.world) if coaches else None
        narrator = None
        if model and model.name:
            from facilitator.narrator.model.narrator import ModelNarrator
            from facilitator.narrator.model.small_narrator import SmallNarrator

            kind, tally = (
                SmallNarrator if model.is_small else ModelNarrator,
                partial(game.tally, "tokens"),
            )
            narrator = kind(model, tally, self.world, scripted=scripted, is_live=is_live)
        self.scheduler = Scheduler(Oracle(self.world), narrator, scripted=scripted)
        self._referee = Referee(game, self.world, self.host, self.scheduler, self.floor)
        self._eyes = AiEyes(self._referee, self.scheduler)
        self.questions = Questions(lambda: game.state)
        self.suggestions = Suggestions(
            self._referee, self.scheduler, self.questions, self.host, self.floor
        )
        self.carer = Carer()
        self.check: Check | None = None
        self._last_said: tuple[Say, ...] = ()
        self._eraser = Eraser(game, self._referee)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def awaited(self) -> Name | None:
        """Whoever has been asked something that the rules know nothing of."""
        return next(iter(self.carer.held), self.floor.holder)

    def move_on(self) -> Update:
        """Nobody has answered an optional question."""
        self.floor.move_on()
        return self._follow([])

    def greet(self, *, resumed: bool, warned: bool = False, retell: bool = False) -> Update:
        """`warned` is whether set-up has already said what the game touches on."""
        says = self.host.welcome(self.state, self.game.rulebook, warned=warned)
        if resumed:
            previously = "\n".join(recap_lines(self.state, self.game.texts))
            says = [*self.host.welcome_back(self.state), Say(previously, Kind.RECAP)]
        update = replace(self._reprompt(says), afresh=resumed)
        if resumed and retell and self.game.texts.recent(1):
            self.scheduler.request(Cue(Job.RECAP, ORACLE, self.state))
        self.scheduler.look_ahead(self.state, self.suggestions.to_prefetch)
        return self._with_news(update)

    def context(self, seat: Name) -> Context:
        offered = tuple(each.words for each in self.suggestions.before(seat))
        return replace(
            self._referee.context(seat), doubt=self.questions.of(seat).doubt, offered=offered
        )

    def preview(self, line: Line) -> tuple[Meaning, Concern | None, bool]:
        """How a line would be read, and whether it would be accepted. Nothing changes."""
        _, _, meaning, concern = self._read(line)
        refused = meaning.problem or isinstance(decide_all(self.state, meaning.commands), Refusal)
        return meaning, concern, not refused

    def step(self, line: Line) -> Update:
        check, self.check = self.check, None
        if line.unsure:
            return self._put_check(line)
        if check and (is_yes := check.answer_in(line.text)) is not None:
            return self._settle_check(check, line, is_yes=is_yes)
        update = self._play(line)
        if check and self.state.paused and not update.erased:
            self.check = check  # Nobody is hurried for an answer during a pause.
        return update

    def _put_check(self, line: Line) -> Update:
        check = check_of(line, self._read(line)[2], is_paused=self.state.paused)
        if check.pauses:
            self._step(Line("/pause"))
        self.check, self._last_said = check, (Say(check.question, Kind.PROMPT),)
        return Update(self._last_said, line=line)

    def _settle_check(self, check: Check, answer: Line, *, is_yes: bool) -> Update:
        update = Update((Say(word("check.dropped")),))
        if check.pauses and (check.erases or not is_yes):
            update = self._step(Line("/resume"))
        if is_yes and check.pauses and not check.erases:
            update = Update((Say(question(self.state, self.game.texts), Kind.PROMPT),))
        elif is_yes:
            return self._play(check.line)
        return replace(update, line=answer)

    def _play(self, line: Line) -> Update:
        if deed := self._deed_called_by(line):
            told, called = self._step(deed), self._step(line)
            return replace(called, say=told.say + called.say)
        return self._step(line)

    def _deed_called_by(self, line: Line) -> Line | None:
        """The Seeker's held line, if this is an Eye's call and that settles the doubt."""
        if not (held := self.carer.held) or self.state.ritual:
            return None
        seeker = self.state.scene.seeker
        if self.state.paused or seeker not in held:
            return None
        context, _, meaning, concern = self._read(line)
        is_call = not concern and any(verb in CALLS for verb in meaning.verbs)
        return self.carer.vouch_for(seeker) if is_call and context.seat != seeker else None

    def _step(self, line: Line) -> Update:
        self.scheduler.new_line()
        seat, meaning, concern = line.speaker or expected_speaker(self.state), Meaning(), None
        try:
            with self.game.explained():
                context, read, meaning, concern = self._read(line)
                seat = context.seat
                outcome = self.carer.settle(seat, read, concern)
                update = self._act(context, meaning, Origin())
                if outcome and not meaning.is_care:
                    update = replace(update, say=(Say(word(outcome), to=seat), *update.say))
        except UserError as error:
            said = Say(word("refusal.not_saved", cause=error), Kind.REFUSAL)
            update = Update((said,), "not_saved")
        if concern:  # Said even if the pause could not be saved.
            update = self._care_for(seat, concern, update)
        update = replace(update, request=update.request or meaning.request).answering(line, seat)
        self.scheduler.look_ahead(self.state, self.suggestions.to_prefetch)
        return self._with_news(replace(update, speaker=None) if meaning.is_care else update)

    def _care_for(self, seat: Name, concern: Concern, update: Update) -> Update:
        care = response_to(concern)
        if care is Care.PAUSED:
            kept = (say for say in update.say if say.kind in (Kind.REFUSAL, Kind.NOTICE))
            says = [*kept, Say(word("care.paused", help_line=self._help_line), Kind.PROMPT)]
        else:
            key = "care.veiled" if concern.sure else f"care.check_{concern.harm}"
            said = self.host.says([note(key, name=seat, help_line=self._help_line)], Kind.PROMPT)
            says = [replace(say, to=seat, brief=None if concern.sure else "") for say in said]
        return replace(update, say=tuple(says), care=care)

    def _with_news(self, update: Update) -> Update:
        news, self.game.file.news = self.game.file.news, []
        return update.then(Update(tuple(Say(taught(each), Kind.NOTICE) for each in news)))

    def carry_on(self) -> Update:
        """Plays whatever a model has answered since the last line."""
        (ready, others), model = self.scheduler.collect(), self.scheduler.model
        says = [Say(news) for news in model.news()] if model else []
        for beat in others:
            says += (say for line in beat.worded or () for say in self._pass_on(beat.cue, line))
        update = self._follow(says) if ready else Update(tuple(says))
        self.scheduler.look_ahead(self.state, self.suggestions.to_prefetch)
        return self._with_news(update)

    def _pass_on(self, cue: Cue, line: Proposal) -> list[Say]:
        """A model's recap, or its guess at a call, which is only ever put as a question."""
        if cue.job is Job.RECAP:
            key = "model.previously" if cue.seat == ORACLE else "model.recap"
            return [Say(word(key, recap=line.words))]
        if line.words not in CALLS or cue.state is not self.state:
            return []
        asked = note("doubt.call", other=line.words.title())
        return self._ask(Doubt(cue.seat, asked, line.intents))

    def _follow(self, says: list[Say], speaker: Name | None = None) -> Update:
        """What was said so far, then the AI Eyes, then the next question."""
        try:
            with self.game.explained():
                says.extend(self._eyes.speak())  # What was said before a fault is kept.
        except UserError as error:
            says = [*says, Say(word("answer.eyes_not_saved", cause=error), Kind.REFUSAL)]
        if not (self.scheduler.pending or self.state.paused):
            if invited := self.floor.ask():
                self.questions.forget()  # Ideas for an earlier question would not answer it.
            says = says + self.host.says(invited, Kind.PROMPT)
        if not (self.scheduler.pending or self.floor.held):
            says = says + self.host.prompts(self.state, speaker)
        self.questions.refresh()
        self._last_said = tuple(say for say in says if say.kind not in UNSAID) or self._last_said
        return Update(tuple(says))

    def _ask(self, doubt: Doubt) -> list[Say]:
        self.questions.of(doubt.seat).doubt = doubt
        return self.host.addresses(doubt.question, self.state, doubt.seat, Kind.PROMPT)

    def _read(self, line: Line) -> tuple[Context, Line, Meaning, Concern | None]:
        """With a concern, all that is left of a line's meaning is care."""
        seat, text, problem = attribute(self.state, line, self.awaited)
        context = replace(self.context(seat), spoken=line.spoken, private=line.private)
        topic = topic_of(self.state, seat)
        line, concern = self.carer.weigh(seat, replace(line, text=text, topic=line.topic or topic))
        meaning = Meaning(problem=problem) if problem else resolve(context, line.text)
        if not (problem or self.state.paused):
            meaning = self.floor.read(context, line.text, meaning)
            meaning = left_to_the_eyes(self.world, context, line.text) or meaning
        if concern and not is_ordinary(concern, line, meaning):
            if meaning.is_care:
                concern = Concern(Harm.DISTRESS, sure=True)  # They have asked to stop, or to erase.
            pause = (Command(Verb.PAUSE, seat),) * (concern.sure and concern.harm is Harm.DISTRESS)
            erases = Request.X if meaning.request is Request.X else None
            return context, line, Meaning(pause, erases), concern
        is_tap_late = line.question not in (None, self.questions.of(seat).id)
        if meaning.is_care and (is_tap_late or line.topic != topic):
            meaning = next(turn for turn in meaning.in_turns() if turn.is_care)
        elif is_tap_late:
            meaning = Meaning(problem=Note("stale"))
        elif line.topic != topic and (meaning.commands or meaning.doubt):
            meaning = Meaning(problem=Note("question_gone"))
        return context, line, meaning, None

    def _refuse(self, seat: Name, why: Note | Refusal) -> Update:
        note = why if isinstance(why, Note) else Note(why)
        said = Say(explain(note, self.state, self.game.texts, seat), Kind.REFUSAL)
        return Update((said,), reason=str(note.key))

    def _reply(self, seat: Name, answer: list[Say] | Note) -> Update:
        if isinstance(answer, Note):
            return self._refuse(seat, answer)
        return Update(tuple(replace(say, to=seat) for say in answer))

    def _reprompt(self, says: list[Say]) -> Update:
        """After a jump, the table hears where things stand even if the question is not new."""
        self.host.forget_question()
        self.floor.move_on()
        update = self._follow(says)
        if self.scheduler.pending or any(say.kind is Kind.PROMPT for say in update.say):
            return update
        return update.then(Update((Say(question(self.state, self.game.texts), Kind.PROMPT),)))

    def _act(self, context: Context, meaning: Meaning, origin: Origin) -> Update:
        seat = context.seat
        if meaning.problem:
            return self._refuse(seat, meaning.problem)
        if meaning.declines:
            self.floor.settle(seat)
            return self._follow([Say(word("invite.declined"), to=seat)])
        first, *later = meaning.in_turns()
        if later:
            update = self._act(context, first, origin)
            for turn in later:
                update = update.then(self._act(self.context(seat), turn, origin))
            return update
        if meaning.request:
            return self._request(context, meaning.request, meaning.argument)
        verbs = meaning.verbs
        if verbs == [Verb.PASS] and seat in self.state.passed and self.suggestions.before(seat):
            return self._request(context, Request.USE, "1")
        if (invitation := self.floor.open_to(seat)) and invitation.key == CONFIDE:
            is_answer = verbs == [Verb.NARRATE]
            origin = (
                Origin(about=confidence_in(self.state.sheet.number).stored) if is_answer else origin
            )
        played = self._referee.play(context, meaning.commands, origin)
        if isinstance(played, Refusal):
            return self._refuse(seat, played)
        told, says = played.told, list(played.say)
        if is_settled(self.questions.of(seat).doubt, meaning):
            self.questions.of(seat).doubt = None
        if told:
            self.questions.of(seat).offered = []  # They were ideas for the line just told.
        asides = self.host.addresses(meaning.note, self.state, seat) if meaning.note else []
        asides += self._ask(meaning.doubt) if meaning.doubt else []
        if verbs == [Verb.PASS]:
            self.questions.renew(seat)
            asides += self.suggestions.offer(seat)
        if Verb.LIMIT in verbs:
            self.questions.forget()  # Suggestions made before the limit may cross it.
        says += [replace(say, to=seat) for say in asides] + self.host.cautions(self.state, told)
        says += self.host.says(self._spotlight.notes(self.state, verbs) if self._spotlight else ())
        update = self._reprompt(says) if verbs == [Verb.RESUME] else self._follow(says, seat)
        remark = " ".join(each.words for each in told if each.kind == Verb.NARRATE)
        if remark and not (origin.source or meaning.doubt) and may_hide_a_call(self.state, seat):
            self.scheduler.request(Cue(Job.READ, seat, self.state, said=(remark,)))
        return replace(update, told=told, struck=played.struck)

    def _request(self, context: Context, request: Request, argument: str) -> Update:
        seat = context.seat
        if request is Request.RECAP and self.game.texts.recent(1):
            self.scheduler.request(Cue(Job.RECAP, seat, self.state))
        if request is Request.RULES and (cards := cards_in(self.state.rules, argument)):
            swap = Intent(Verb.SWAP, cards[0].name)
            offer = context.asking("want_card", swap).doubt if Verb.SWAP in context.legal else None
            is_spare = all(each.card != cards[0].name for each in self.state.seats)
            asks = self._ask(offer) if offer and is_spare else []
            return self._reply(seat, teach(context, argument) + asks)
        if request in MEMORIES:
            return self._reply(seat, block(MEMORIES[request](self.world, self.state, seat)))
        if request in ENQUIRIES:
            return self._reply(seat, ENQUIRIES[request](context, argument))
        if request is Request.TOKENS:
            model = self.scheduler.model
            return self._reply(seat, [Say(model.usage() if model else word("answer.no_model"))])
        if request is Request.REPEAT:
            said = [replace(say, to=None) for say in self._last_said if say.to in (None, seat)]
            return self._reply(seat, said or [Say(question(self.state, self.game.texts))])
        if request is Request.X:
            self.carer.forget()
            return replace(self._start_afresh(self._eraser.erase(context)), erased=True)
        if obstacle(self.state, seat, Verb.NARRATE) is Refusal.PAUSED:
            return self._refuse(seat, Refusal.PAUSED)
        if request is Request.UNDO:
            return self._undo(seat, whole_ending=argument == TO_THE_LAST_SCENE)
        if request is Request.CORRECT:
            return self._act(context, *correction(self.world, context, argument))
        if request is Request.SUGGEST:
            return self._reply(seat, self.suggestions.offer(seat))
        return replace(
            self._act(context, *self.suggestions.take(context, argument)), request=request
        )

    def _start_afresh(self, said: str) -> Update:
        self.questions.forget()
        self.floor.clear()
        self._last_said = ()
        return replace(self._reprompt([Say(said, Kind.NOTICE)]), afresh=True)

    def _undo(self, seat: Name, *, whole_ending: bool) -> Update:
        if not (undone := self._referee.undo()):
            return self._refuse(seat, Note("nothing_to_undo"))
        while whole_ending and is_just_after_a_scene(self.state) and (more := self._referee.undo()):
            undone = more._replace(had_words=more.had_words or undone.had_words)
        update = self._start_afresh(taken_back(undone.by, undone.events))
        self._eraser.after_undo(had_words=undone.had_words)
        return update
