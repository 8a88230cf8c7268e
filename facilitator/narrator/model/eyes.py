"""The model's tasks as an AI Eye: framing, answering, judging and stating stakes."""

from collections.abc import Iterator

from facilitator.core.asks import Ask
from facilitator.core.base import Name
from facilitator.core.search.calls import open_call, seekers_action
from facilitator.core.terms import Verb
from facilitator.narrator.cues import ai_eyes, next_to_speak, owed_by_ai
from facilitator.narrator.model.facts import Facts, facts
from facilitator.narrator.model.replies import TEXT
from facilitator.narrator.model.task import NONE, Draft, Task, saying
from facilitator.narrator.oracle import judging
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.protocol import Proposal, proposal
from facilitator.reading.talk import is_full_sentence
from facilitator.safety.guard import Fault, Voice
from facilitator.text.phrases import Intent
from facilitator.text.story import prose
from facilitator.text.words import mentions
from facilitator.world.notes import Notes

YES, NO = "yes", "no"
# A model has no sense of "now and then", and favours a few names and plots, so dice vary prompts.
REUNION_CHANCE = 0.45


def persona(view: Viewpoint, seat: Name) -> Facts:
    eye = view.deck.rulebook.eye(seat.removeprefix("Old "))
    return {"name": seat, "temperament": eye.temperament if eye else ""}


def element(view: Viewpoint, draft: Draft, name: str, ask: Ask, about: str = "") -> list[Proposal]:
    line = draft.line(name)
    if line and ask.verb is Verb.DANGER and not is_full_sentence(view.book, line):
        draft.faults.append(Fault.CUT_OFF)
        return []
    noted = draft.note(about)
    notes = Notes(subject=noted) if ask.verb is Verb.DANGER else Notes(brings=noted)
    return saying(ask.seat, ask.verb, line, notes)


def frame(view: Viewpoint) -> Task:
    """One request for all the AI Eyes, so that their lines fit together and come together."""
    owed = {
        f"detail_{number}" if ask.verb is Verb.DETAIL else ask.verb.value: ask
        for number, ask in enumerate(owed_by_ai(view.state), 1)
    }
    notes = {"people": "names", "danger": "threatened"}

    def read(draft: Draft) -> Iterator[Proposal]:
        peopled = True
        for name, ask in owed.items():
            found = element(view, draft, name, ask, notes.get(name, ""))
            if peopled or ask.verb is Verb.DETAIL:  # The other elements speak of the people.
                yield from found
            peopled = peopled and (bool(found) or ask.verb is not Verb.PEOPLE)

    fields = {each: TEXT for name in owed for each in (name, notes.get(name)) if each}
    speakers = {name: persona(view, ask.seat) for name, ask in owed.items()}
    known = facts(view.world, view.state) | {"speakers": speakers}
    dice = view.deck.dice
    reunion = bool(view.state.seeker.met) and dice.random() < REUNION_CHANCE
    switches: dict[str, object] = {"reunion": reunion, "pick": dice.choice}
    return Task("frame", fields, known, read, switches, len(owed), prose=len(owed) == 1)


def open_calls(view: Viewpoint) -> tuple[str, ...]:
    """The same pacing as the oracle's, and a small, safe act is left alone."""
    state = view.state
    is_ritual = judging.is_named_a_ritual(state)
    if state.has_human_eye or not judging.may_call_yet(view):
        return (NONE,)
    if not (state.scene.judging or judging.verdict(view)):
        return (NONE,)
    calls = [Verb.DIFFICULT, Verb.PERILOUS, *[Verb.BOTH] * judging.may_call_both(state)]
    return (*[NONE] * (not is_ritual), *map(str, calls))


def stakes_fields(*, lethal: bool) -> dict[str, tuple[str, ...]]:
    return {"stakes": TEXT} | ({"lethal": (NO, YES)} if lethal else {})


def stated(draft: Draft, *, may_be_lethal: bool) -> Intent | None:
    lethal = draft.choice("lethal", NO)
    if lethal == YES and not may_be_lethal:
        draft.faults.append(Fault.ILLEGAL)
    elif lethal and (line := draft.line("stakes", Voice.LETHAL if lethal == YES else Voice.STAKES)):
        return Intent(Verb.LETHAL if lethal == YES else Verb.STAKES, line)
    return None


def called(draft: Draft, seat: Name, kind: str) -> list[Proposal]:
    """The stakes come with the call, which saves the table a second wait."""
    draft.decided = kind
    if not (terms := stated(draft, may_be_lethal=False)):
        return []
    return [proposal(seat, "call", kind), *saying(seat, terms.name, terms.text)]


def is_addressed(view: Viewpoint) -> bool:
    """Beside human Eyes, an AI Eye speaks only when it is named, or a mortal of its own is."""
    said, people = prose(view.story, view.state.scene.latest), view.element(Verb.PEOPLE)
    own = bool(people and people.generated) and any(m.is_named_in(said) for m in view.cast)
    return own or mentions(said, ai_eyes(view.state))


def respond(view: Viewpoint, seat: Name, calls: tuple[str, ...] = (NONE,)) -> Task:
    state, scene, is_action = view.state, view.state.scene, view.state.scene.acted
    second = next_to_speak(state, 1) if is_action and not state.has_human_eye else None

    def read(draft: Draft) -> list[Proposal]:
        if (kind := draft.choice("call", NONE)) != NONE:
            return called(draft, seat, kind) if kind else []
        verb = Verb.NARRATE if is_action else "remark"
        lines = saying(seat, verb, draft.line("line"), Notes(brings=draft.note("newcomer")))
        if lines and second and draft.has("second_line"):
            lines += saying(second, verb, draft.line("second_line"))
        return lines

    fields = {"call": calls} if len(calls) > 1 else {}
    fields |= {"line": TEXT, "newcomer": TEXT} | ({"second_line": TEXT} if second else {})
    fields |= stakes_fields(lethal=False) if len(calls) > 1 else {}
    speakers = {"line": persona(view, seat), "second_line": second and persona(view, second)}
    latest = {"speakers": speakers, "answer_this": prose(view.story, scene.latest)}
    switches: dict[str, object] = {
        "is_action": is_action,
        "actions": scene.seeker_actions,
        "has_past": bool(state.seeker.met),
        "pick": view.deck.dice.choice,
    }
    return Task("respond", fields, facts(view.world, state) | latest, read, switches, prose=True)


def judge(view: Viewpoint, seat: Name) -> Task:
    state, action = view.state, seekers_action(view.state)

    def read(draft: Draft) -> list[Proposal]:
        if (kind := draft.choice("call")) == NONE:
            return [proposal(seat, Verb.ALLOW)]
        return called(draft, seat, kind) if kind else []

    fields = {"call": open_calls(view)} | stakes_fields(lethal=False)
    asked = {
        "speaker": persona(view, seat),
        "action": prose(view.story, action.text if action else None),
    }
    switches: dict[str, object] = {"ritual": state.scene.held_act is not None}
    return Task("judge", fields, facts(view.world, state) | asked, read, switches)


def call_facts(view: Viewpoint) -> tuple[Facts, dict[str, object]]:
    call = open_call(view.state)
    switches = {"kind": call.kind, "on_mortal": call.actor != view.state.scene.seeker}
    return {"action": prose(view.story, call.action)}, dict(switches)


def stakes(view: Viewpoint, seat: Name, *, lethal: bool) -> Task:
    def read(draft: Draft) -> list[Proposal]:
        terms = stated(draft, may_be_lethal=lethal)
        return saying(seat, terms.name, terms.text) if terms else []

    asked, switches = call_facts(view)
    known = facts(view.world, view.state) | asked | {"speaker": persona(view, seat)}
    return Task("stakes", stakes_fields(lethal=lethal), known, read, switches, prose=True)
