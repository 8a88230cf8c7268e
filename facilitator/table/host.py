"""The facilitator's own voice: it teaches a step once, and asks only when the question is new."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from facilitator.core import events as ev
from facilitator.core.asks import asked_of
from facilitator.core.base import Name
from facilitator.core.state import State
from facilitator.core.terms import ELEMENTS, Mode, Phase, Verb
from facilitator.rulebook.book import Rulebook
from facilitator.safety.limits import crosses
from facilitator.table.messages import Kind, Say
from facilitator.table.planning import function_wanted
from facilitator.table.spotlight import fitting_act
from facilitator.table.transcript import kind_of_note
from facilitator.text.catalogue import Note, aloud, forms, note, on_screen, taught, word
from facilitator.text.story import Passage, Story
from facilitator.text.words import listed
from facilitator.wording.advice import situation
from facilitator.wording.prompts import deeds_recalled, is_choice, prompt
from facilitator.wording.reports import report
from facilitator.wording.ritual_reports import report_crowd
from facilitator.wording.sheets import card_lines

JUMP_EVERY = 4
FIRST_SCENE = (Verb.PLACE, *ELEMENTS, "play", "play_solo")


def is_time_to_jump(state: State) -> bool:
    """Each Seeker's third scene, and every fourth from then on."""
    met = len(state.seeker.met)
    return met % JUMP_EVERY == 2 and met < state.rules.numbers.remembered


class Host:
    def __init__(self, story: Story, *, coaches: bool = False) -> None:
        self._story, self._coaches = story, coaches
        self._taught: set[str] = set()
        self._asked: Note | None = None
        self._choices: set[tuple[object, ...]] = set()
        self._met_their_card: set[Name] = set()

    def says(self, notes: Iterable[Note], kind: Kind | None = None) -> list[Say]:
        says = []
        for said in notes:
            text = word(said.key, **said.slots) if said.key in self._taught else taught(said)
            self._taught.add(said.key)
            say = Say(text, kind or kind_of_note(said), for_the_ear=aloud(said))
            says += [replace(say, on_screen=on_screen(said))] * bool(text)
        return says

    def addresses(self, said: Note, state: State, seat: Name, kind: Kind = Kind.NOTE) -> list[Say]:
        """For a sentence that may mention the speaker, the call or the open question."""
        slots = situation(state, self._story, seat)
        says = self.says([Note(said.key, {**slots, **said.slots})], kind)
        brief = word(said.key, **{**slots, "own_question": "", **said.slots})
        return [
            replace(say, brief=brief) if "{own_question}" in forms(said.key)["later"] else say
            for say in says
        ]

    def welcome(self, state: State, rulebook: Rulebook, *, warned: bool) -> list[Say]:
        kind = (
            "circle" if state.mode is Mode.CIRCLE else "search" if state.has_human_eye else "solo"
        )
        notes = [Note(f"welcome.{kind}")]
        if eyes := [eye for seat in state.seats if seat.ai and (eye := rulebook.eye(seat.name))]:
            met = " ".join(
                word("welcome.eye", name=e.name, temperament=e.temperament) for e in eyes
            )
            notes.append(Note("welcome.eyes", {"eyes": met}))
        warning = word(f"setup.warning_{state.mode}")
        care = note("welcome.tools" if warned else "welcome.care", warning=warning)
        if veils := [limit.words for limit in state.limits if limit.kind == "veil"]:
            notes += [note("event.veil", what=listed(veils))] * (
                kind == "circle"
            )  # Set-up's last answer.
        return self.says([*notes, care, *report_crowd(state)])

    def welcome_back(self, state: State) -> list[Say]:
        if state.scene.number > 1:
            self._taught.update(f"ask.{step}" for step in FIRST_SCENE)
        return self.says([Note("welcome.back")])

    def reports(self, before: State, events: Sequence[ev.Event]) -> list[Say]:
        if any(isinstance(event, ev.RitualDeclared | ev.StakesStated) for event in events):
            self._asked = None  # The terms have changed, so the same question is a new one.
        return self.says(report(before, events, self._story))

    def cautions(self, state: State, told: Sequence[Passage]) -> list[Say]:
        """People's words are never blocked, but the table is reminded once that it has a way."""
        lines = [limit.but(topics=()) for limit in state.limits if limit.kind == "line"]
        crossed = any(crosses(passage.words, lines) for passage in told)
        return self.says([Note("reminder.line")]) if crossed else []

    def forget_question(self) -> None:
        self._asked = None
        self._choices.clear()

    def prompts(self, state: State, speaker: Name | None = None) -> list[Say]:
        """Whoever has just spoken hears first of anything that their own line left open."""
        follows_on = speaker and asked_of(state, speaker) is Verb.CHOOSE
        asked = prompt(state, self._story, speaker if follows_on else None)
        is_new, self._asked = asked != self._asked, asked
        under_way = state.phase is Phase.PLAY and state.scene.actions
        if not (asked and is_new) or state.paused or under_way:
            return []
        if is_choice(asked):
            # Several Vessels may be choosing at once; each list is read out only once.
            choice = (
                state.scene.number,
                state.sheet.number,
                state.sheet.stage,
                asked.slots["name"],
            )
            if choice in self._choices:
                return self.says([Note("ask.still_choosing", asked.slots)], Kind.PROMPT)
            self._choices.add(choice)
        tips = self.says([Note("tip.over")] * (state.phase is Phase.OVER), Kind.TIP)
        return [*self._reminders(state), *self.says([asked], Kind.PROMPT), *tips]

    def _reminders(self, state: State) -> list[Say]:
        """A Seeker meets their card once, and is reminded of its acts until one has paid off."""
        call = state.scene.call
        if state.mode is Mode.CIRCLE:
            return self.says(function_wanted(state, self._story))
        if state.phase is Phase.PLACE and state.seeker.name not in self._met_their_card:
            self._met_their_card.add(state.seeker.name)
            return [Say("\n".join(card_lines(state.seeker.name, state.card)), Kind.CARD)]
        if state.phase is Phase.TRANSCENDENCE and state.seeker.divine_name is None:
            return self.says(deeds_recalled(state, self._story), Kind.PROMPT)
        if state.phase is Phase.PLACE and is_time_to_jump(state):
            return self.says([note("ask.jump", name=state.seeker.name)])
        own = call and call.actor == state.scene.seeker and state.phase is Phase.CHOICE
        could_win = call and call.act is None and call.kind is not Verb.BOTH
        if own and could_win and self._coaches and (act := fitting_act(self._story, state)):
            return self.says([Note("ask.ritual_hint", {"acts": f'"{act.rstrip(".")}"'})])
        if own and could_win and not state.seeker.fragments:
            acts = listed((f'"{act.text.rstrip(".")}"' for act in state.card.acts), "or")
            return self.says([Note("ask.ritual_hint", {"acts": acts})])
        return []
