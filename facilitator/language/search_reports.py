"""What happened in the Search, as notes for the facilitator to say."""

from collections.abc import Iterator

from facilitator.core import events as ev
from facilitator.core.search.calls import seekers_action
from facilitator.core.search.framing import deal
from facilitator.core.search.stakes import is_lethal
from facilitator.core.state import State
from facilitator.core.terms import Phase, Rituals, Role, Status, Verb
from facilitator.language.prompts import has_human_eye
from facilitator.language.reading import Note
from facilitator.language.story import Story, prose
from facilitator.language.text import as_sentence, listed
from facilitator.language.wording import quoted, word

RESULTS = {
    (Verb.DIFFICULT, True): "paid",
    (Verb.DIFFICULT, False): "unpaid",
    (Verb.PERILOUS, True): "braved",
    (Verb.PERILOUS, False): "backed_down",
    (Verb.BOTH, True): "failed",
}


def say(key: str, **slots: object) -> Note:
    return Note(f"event.{key}", slots)


def part_name(kind: Verb) -> str:
    return "a detail" if kind is Verb.DETAIL else f"the {kind}"


def report_table(event: ev.Event) -> Iterator[Note]:
    match event:
        case ev.Paused():
            yield say("paused" if event.paused else "resumed")
        case ev.LimitSet():
            yield say(event.limit.kind, what=event.limit.words)
        case ev.Joined():
            yield say("joined", name=event.seat.name)
        case ev.PresenceChanged():
            yield say("left" if event.away else "returned", name=event.name)


def report_scene(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.Contributed(contribution=given) if given.kind is Verb.PLACE:
            yield from report_deal(after)
        case ev.Contributed(contribution=given) if given.whole and not after.is_ai(given.by):
            # An answer to the open question needs no receipt, but one out of turn does.
            if (given.by, given.kind) not in deal(before)[:1] and before.phase is Phase.FRAMING:
                yield say("taken_as", name=given.by, what=part_name(given.kind))
        case ev.Added() if before.phase is not Phase.CHOICE:
            given = next(each for each in before.scene.contributions if event.to in each.texts)
            if given.whole:
                yield say("added", what=f"the {given.kind}")
        case ev.Struck(redraw=False) if not (before.scene.call and is_lethal(before.scene.call)):
            yield say("changed")
        case ev.Narrated(role=Role.ACTION) if has_human_eye(after):
            if after.scene.uncalled % after.rules.numbers.uncalled_nudge == 0:
                yield Note("nudge.uncalled")
        case ev.CutProposed() if has_human_eye(after):
            others = "Eyes" if event.by == after.scene.seeker else after.scene.seeker
            yield say("cut_proposed", name=event.by, others=others)
        case ev.SceneCut():
            yield say("cut")
        case ev.FragmentWon():
            needed = after.rules.numbers.fragments
            yield say("fragment", name=event.name, fragments=event.fragments, needed=needed)
        case ev.FragmentLost():
            yield say("fragment_lost")
        case ev.StoryEnded():
            yield say("dead" if event.status is Status.DEAD else "transcended", name=event.name)
            if any(seat.can_seek for seat in after.seats):
                yield say("now_an_eye", name=event.name)
        case ev.SceneBegan() if event.round > before.round:
            if sum(seat.can_seek for seat in after.seats) > 1:
                yield say("round", round=event.round)
        case _:
            yield from report_call(event, before, after, story)


def report_deal(state: State) -> Iterator[Note]:
    hands: dict[str, list[str]] = {}
    for name, kind in deal(state):
        hands.setdefault(name, []).append(part_name(kind))
    if sum(not state.is_ai(name) for name in hands) > 1:
        parts = (word("event.deal_part", name=n, what=listed(what)) for n, what in hands.items())
        yield say("deal", deal="; ".join(parts))


def report_ritual_action(state: State, *, known: bool = False) -> Iterator[Note]:
    call = state.scene.call
    if call and call.act is not None:
        if not known:
            yield say("ritual", act=state.card.acts[call.act].text)
        if call.kind is Verb.BOTH:
            yield say("ritual_on_both")
        elif state.rituals is Rituals.STAGED:
            yield say("rite_warning")


def report_call(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.JudgementAsked() if has_human_eye(after) and (action := seekers_action(after)):
            if event.act is not None:
                yield say("ritual", act=after.card.acts[event.act].text)
            yield say("judge", action=quoted(as_sentence(prose(story, action.text))))
        case ev.Allowed():
            yield say("allowed")
        case ev.Called(call=call) if before.scene.call and before.scene.call.kind is not call.kind:
            yield say("raised")
        case ev.Called(call=call):
            whose = (
                f"{call.actor}'s" if call.actor == after.scene.seeker else "the mortal's action,"
            )
            action_words = quoted(as_sentence(prose(story, call.action)))
            kind = f"{call.caller} calls {call.kind.title()}"
            yield say("called", kind=kind, whose=whose, action=action_words)
            yield from report_ritual_action(after, known=has_human_eye(after))
        case ev.RitualDeclared():
            yield from report_ritual_action(after)
        case ev.Withdrawn():
            yield say("withdrawn")
        case ev.Spared():
            yield say("spared")
        case ev.Resolved(call=call):
            actor = call.actor if call.actor == before.scene.seeker else "The mortal"
            yield say(RESULTS[call.kind, event.accepted], actor=actor)
