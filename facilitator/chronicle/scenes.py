"""A scene's events as a story."""

import re
from collections.abc import Iterator

from facilitator.chronicle.rituals import happened
from facilitator.chronicle.shapes import Element, Happened, Judged, Moment, Scene
from facilitator.core import events as ev
from facilitator.core.search.scene import Call
from facilitator.core.state import State
from facilitator.core.terms import ELEMENTS, Verb
from facilitator.rulebook.book import standard_rulebook
from facilitator.text.catalogue import word
from facilitator.text.story import Story, joined, standing, told
from facilitator.text.words import capitalised, quoted, sentences, words
from facilitator.wording.search_reports import RESULTS
from facilitator.world.lexicon import lexicon_of
from facilitator.world.mentions import mentions_in

# The order of telling, whatever the order of giving: the danger leads into play.
FRAME = (Verb.PLACE, Verb.DETAIL, *ELEMENTS)


TITLE_WORDS = 10
LEADS_UP = (
    "i",
    "im",
    "we",
    "were",
    "my",
    "its",
    "it",
    "this",
    "where",
    "there",
    "theres",
    "tonight",
)
# A place's first clause, but never so little as "A shed".
FIRST_CLAUSE = re.compile(
    r"\S+ \S+ .+?(?=[,.;:!?](?: |$)| [-–—(]| (?:where|whose|which|that|when) |$)"
)


def title_of(place: str) -> str:
    """From the first phrase that names a place, if the words before it only lead up to it."""
    named = mentions_in(lexicon_of(standard_rulebook()), place)
    first = next((each for each in named if each.noun and each.noun.kind.sort == "place"), None)
    if first and (words(place[: first.opens]) or ["a"])[0] in LEADS_UP:
        place = place[first.opens :]
    clause = FIRST_CLAUSE.match(place := next(iter(sentences(place)), ""))
    title = quoted(clause[0] if clause else place.rstrip("."), TITLE_WORDS)
    return capitalised(title) or word("chronicle.untitled")


def judged(state: State, call: Call, story: Story, answer: ev.Resolved | None) -> Judged:
    on_mortal = call.actor != state.scene.seeker
    result = RESULTS[call.kind, answer.accepted] if answer else "open"
    return Judged(
        call=call.kind,
        caller=call.caller,
        actor=call.actor,
        on_mortal=on_mortal,
        action=joined(story, (call.action,)),
        stakes=joined(story, call.stakes.texts if call.stakes else ()),
        lethal=bool(call.stakes and call.stakes.lethal),
        ritual_act=None if call.act is None else state.card.acts[call.act].text,
        accepted=answer.accepted if answer else None,
        success=answer.success if answer else None,
        text=word(
            f"chronicle.{result}", name=word("chronicle.mortal") if on_mortal else state.card.name
        ),
    )


def scene_beats(event: ev.SceneEvent, state: State, story: Story) -> Iterator[Moment]:
    """`state` is the one before the event. A call that was withdrawn leaves nothing."""
    match event:
        case ev.Resolved():
            yield judged(state, event.call, story, event)
        case ev.SceneCut():
            yield happened("cut")
        case ev.FragmentWon():
            needed = state.rules.numbers.fragments
            yield happened("fragment", fragments=event.fragments, needed=needed)
        case ev.FragmentLost():
            yield happened("fragment_lost")
        case ev.NameSpoken() if name := standing(story, event.text):
            yield Happened(kind="divine_name", text=name)
        case ev.StoryEnded():
            yield happened(event.status, name=state.card.name)


def scene_of(state: State, story: Story, beats: list[Moment]) -> Scene:
    """The open scene, which has already let go of every text that was changed."""
    given = sorted(state.scene.contributions, key=lambda each: FRAME.index(each.kind))
    elements = [Element(kind=each.kind, by=each.by, text=told(story, each)) for each in given]
    return Scene(
        number=state.scene.number,
        round=state.round,
        player=state.seeker.name,
        fetish=state.card.name,
        title=title_of(told(story, state.scene.given(Verb.PLACE))),
        elements=[element for element in elements if element.text],
        beats=beats,
    )
