"""What happened in the Search, as notes for the facilitator to say."""

from collections.abc import Iterator

from facilitator.core import events as ev
from facilitator.core.search.calls import seekers_action
from facilitator.core.search.framing import deal
from facilitator.core.search.stakes import is_lethal
from facilitator.core.state import State
from facilitator.core.terms import Phase, Rituals, Role, Verb
from facilitator.text.catalogue import Note, note, word
from facilitator.text.story import Story, prose
from facilitator.text.words import as_sentence, listed, quoted
from facilitator.wording.sheets import card_lines

RESULTS = {
    (Verb.DIFFICULT, True): "paid",
    (Verb.DIFFICULT, False): "unpaid",
    (Verb.PERILOUS, True): "braved",
    (Verb.PERILOUS, False): "backed_down",
    (Verb.BOTH, True): "failed",
}


def part_name(kind: Verb) -> str:
    return "a detail" if kind is Verb.DETAIL else f"the {kind}"


def report_scene(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.Paused():
            yield note("event.paused" if event.paused else "event.resumed")
        case ev.LimitSet():
            yield note(f"event.{event.limit.kind}", what=event.limit.words)
        case ev.CardSwapped():
            lines = card_lines(event.name, after.rules.card(event.card))
            yield note("event.swapped", lines="\n".join(lines))
        case ev.PresenceChanged():
            yield note("outcome.left" if event.away else "outcome.returned", name=event.name)
        case ev.Contributed(contribution=given) if given.kind is Verb.PLACE:
            yield from report_deal(after)
        case ev.Contributed(contribution=given) if given.whole and not after.is_ai(given.by):
            # An answer to the open question needs no receipt, but one out of turn does.
            if (given.by, given.kind) not in deal(before)[:1] and before.phase is Phase.FRAMING:
                yield note("event.taken_as", name=given.by, what=part_name(given.kind))
        case ev.Added() if before.phase is not Phase.CHOICE:
            given = next(each for each in before.scene.contributions if event.to in each.texts)
            if given.whole:
                yield note("event.added", what=f"the {given.kind}")
        case ev.Struck(redraw=False) if not (before.scene.call and is_lethal(before.scene.call)):
            yield note("event.changed")
        case ev.Narrated(role=Role.ACTION) if after.has_human_eye:
            if after.scene.uncalled % after.rules.numbers.uncalled_nudge == 0:
                yield note("nudge.uncalled")
        case ev.CutProposed() if after.is_ai(event.by) and not after.has_human_eye:
            yield note("event.too_late")
        case ev.CutProposed() if after.has_human_eye:
            others = "Eyes" if event.by == after.scene.seeker else after.scene.seeker
            yield note("event.cut_proposed", name=event.by, others=others)
        case ev.FragmentWon():
            yield note("outcome.fragment", needed=after.rules.numbers.fragments)
        case ev.StoryEnded():
            yield note(f"outcome.{event.status}", name=event.name)
            if any(seat.can_seek for seat in after.seats):
                yield note("event.now_an_eye", name=event.name)
        case ev.SceneBegan() if event.number > before.scene.number:
            goes_on = before.scene.seeker and before.seeker.can_seek
            if goes_on and before.scene.cut_by is None:
                yield note("event.scene_over" if after.has_human_eye else "event.scene_over_solo")
            if event.round > before.round and sum(seat.can_seek for seat in after.seats) > 1:
                yield note("event.round", round=event.round)
        case _:
            yield from report_call(event, before, after, story)


def report_deal(state: State) -> Iterator[Note]:
    hands: dict[str, list[str]] = {}
    for name, kind in deal(state):
        hands.setdefault(name, []).append(part_name(kind))
    if sum(not state.is_ai(name) for name in hands) > 1:
        parts = (word("event.deal_part", name=n, what=listed(what)) for n, what in hands.items())
        yield note("event.deal", deal="; ".join(parts))


def report_act(state: State, act: int) -> list[Note]:
    return [note("call.ritual", act=state.card.acts[act].text), note("event.other_act")]


def report_ritual_action(state: State, *, known: bool = False) -> Iterator[Note]:
    call = state.scene.call
    if call and call.act is not None:
        if not known:
            yield from report_act(state, call.act)
        if call.kind is Verb.BOTH:
            yield note("event.ritual_on_both")
        elif state.rituals is Rituals.STAGED:
            yield note("event.rite_warning")
        elif state.rituals is Rituals.FINALE and state.is_last_fragment:
            yield note("event.finale_warning")


def report_call(event: ev.Event, before: State, after: State, story: Story) -> Iterator[Note]:
    match event:
        case ev.JudgementAsked() if after.has_human_eye and (action := seekers_action(after)):
            if event.act is not None:
                yield from report_act(after, event.act)
            key = "event.judge" if event.act is None else "event.judge_ritual"
            yield note(key, action=quoted(as_sentence(prose(story, action.text))))
        case ev.Allowed() if before.scene.held_act is not None:
            yield note("event.ritual_uncalled")
        case ev.Called(call=call) if before.scene.call and before.scene.call.kind is not call.kind:
            yield note("call.raised")
        case ev.Called(call=call) if prose(story, call.action):  # Else it has been erased since.
            whose = (
                f"{call.actor}'s" if call.actor == after.scene.seeker else "the mortal's action,"
            )
            action_words = quoted(as_sentence(prose(story, call.action)))
            kind = f"{call.caller} calls {call.kind.title()}"
            yield note("call.called", kind=kind, whose=whose, action=action_words)
            yield from report_ritual_action(after, known=after.has_human_eye)
        case ev.RitualDeclared():
            yield from report_ritual_action(after)
        case ev.Resolved(call=call):
            actor = call.actor if call.actor == before.scene.seeker else "The mortal"
            yield note(f"outcome.{RESULTS[call.kind, event.accepted]}", actor=actor)
