"""All that a model is told of a game. Every text and list is cut to size, so the whole is too."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from facilitator.core.state import Limit, State
from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Mode, Verb
from facilitator.safety.distress import shows_harm
from facilitator.safety.limits import crosses
from facilitator.text.story import Passage, Story, label, told
from facilitator.wording.sheets import list_text, scars_text
from facilitator.world.episodes import recalled
from facilitator.world.world import World

Facts = dict[str, Any]
# In characters.
LINE, REMEMBERED, TALK = 500, 150, 2000
TALK_LINES, MARKS, DETAILS, FACTS = 14, 3, 3, 6
# A local server reads "<|im_start|>" or "[INST]" as its own control token, even inside a string.
DEFUSED = str.maketrans("<>[]", "‹›()")


def clipped(text: str, most: int = LINE) -> str:
    """Keeps both ends, since a long line's point often comes last."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]} … {text[-most // 3 :]}"


@lru_cache(maxsize=512)
def is_kept_out(text: str, limits: tuple[Limit, ...]) -> bool:
    """Cached, since the same lines are weighed for prompt after prompt."""
    return crosses(text, limits) or shows_harm(clipped(text))


def sendable(value: Any) -> Any:
    """Without empty entries, and with every text cut to size."""
    if isinstance(value, dict):
        return {key: kept for key, each in value.items() if (kept := sendable(each))}
    if isinstance(value, list):
        return [kept for each in value if (kept := sendable(each))]
    return clipped(value).translate(DEFUSED) if isinstance(value, str) else value


def talk(state: State, passages: list[Passage]) -> list[Facts]:
    lines: list[Facts] = []
    room = TALK
    for passage in reversed(passages):
        room -= len(clipped(passage.words))
        if room >= 0 and not is_kept_out(passage.words, state.limits):
            kind = "" if passage.kind == Verb.NARRATE else passage.kind
            lines.append({"by": passage.speaker, "as": kind, "said": passage.words})
    return lines[::-1]


def fetish(world: World, state: State, now: str) -> Facts:
    def kept(text: str) -> str:
        return "" if is_kept_out(text, state.limits) else clipped(text, REMEMBERED)

    seeker, card = state.seeker, state.card
    return {
        "played_by": seeker.name,
        "card": f"{card.name}. {card.about}",
        "ritual_acts": [act.text for act in card.acts],
        "marks": [kept(mark.text) for mark in seeker.marks[-MARKS:]],
        "earlier_scenes": [
            {part: kept(text) for part, text in asdict(each).items()}
            for each in recalled(world, state, now)
        ],
    }


def ritual(state: State, story: Story) -> Facts:
    sheet = state.sheet
    return {
        "stage": sheet.stage,
        **{kind: list_text(state, story, kind) for kind in SHEET_LISTS},
        "vessels": [
            {
                "name": seat.name,
                "function": label(story, part.function) if (part := sheet.part(seat.name)) else "",
                "bears": clipped(scars_text(state, story, seat), REMEMBERED),
            }
            for seat in ([state.seeker] if sheet.rite else state.present)
        ],
        "outcome": sheet.outcome,
    }


def settled(world: World, state: State) -> list[str]:
    """The latest answers given about who and what is here, which must stay true."""
    known = (fact for each in world.here(state).entities for fact in each.facts if not fact.is_open)
    told = (clipped(fact.told, REMEMBERED) for fact in sorted(known)[-FACTS:])
    return [each for each in told if not is_kept_out(each, state.limits)]


def facts(world: World, state: State) -> Facts:
    story = world.story
    scene, recent = state.scene, story.recent(TALK_LINES)
    found: Facts = {"keep_out": [limit.words for limit in state.limits]}
    if state.mode is Mode.SEARCH and scene.seeker:
        frame = {kind.value: told(story, scene.given(kind)) for kind in (Verb.PLACE, *ELEMENTS)}
        details = [told(story, each) for each in scene.contributions if each.kind is Verb.DETAIL]
        framed = {text for each in scene.contributions for text in each.texts}
        # Between scenes, the talk is how the last one ended.
        recent = [p for p in recent if p.id not in framed and p.id > min(framed, default=0)]
        now = " ".join([frame[Verb.PLACE], *(clipped(each.words) for each in recent[-1:])])
        found["fetish"] = fetish(world, state, now)
        found["scene"] = frame | {"details": details[:DETAILS], "settled": settled(world, state)}
    if state.ritual:
        found["ritual"] = ritual(state, story)
    return found | {"talk": talk(state, recent)}
