"""What the whole table may see of a game."""

from collections.abc import Mapping
from typing import Any

from facilitator.core.asks import asks, waiting_for
from facilitator.core.base import Name, Prose
from facilitator.core.game import obstacle
from facilitator.core.ritual.gates import participants
from facilitator.core.ritual.sheet import Roll
from facilitator.core.state import Seat, State
from facilitator.core.terms import ELEMENTS, SHEET_LISTS, Mode, Phase, Stage, Verb
from facilitator.table.questions import topic_of
from facilitator.table.table import Table
from facilitator.table.views.story_so_far import just_ended, moment_of, story_so_far
from facilitator.text.catalogue import on_screen
from facilitator.text.story import Story, joined, label, labels, prose, told
from facilitator.text.words import signed
from facilitator.wording.prompts import deeds_of, option_texts, prompt_for
from facilitator.wording.sheets import entry_text, paid, scars_text

Json = dict[str, Any]


def card_of(state: State, story: Story, seat: Seat) -> Json | None:
    if not seat.card:
        return None
    card = state.rules.card(seat.card)
    return {
        "name": card.name,
        "about": card.about,
        "acts": [act.text for act in card.acts],
        "questions": card.questions,
        "stats": stats_of(seat),
        "marks": [mark.text for mark in seat.marks],
        "paid": paid(story, seat),
        "fragments": seat.fragments,
        "needed": state.rules.numbers.fragments,
        "deeds": deeds_of(story, seat),
        "status": seat.status,
        "divine_name": prose(story, seat.divine_name),
    }


def stats_of(seat: Seat) -> str:
    return f"Power {signed(seat.power)} · Vision {signed(seat.vision)}"


def player(state: State, story: Story, seat: Seat, taken: Mapping[Name, bool]) -> Json:
    return {
        "name": seat.name,
        "card": seat.card,
        "status": seat.status,
        "away": seat.away,
        "fragments": seat.fragments,
        "divine_name": prose(story, seat.divine_name),
        "topic": topic_of(state, seat.name),
        "phone": {True: "here", False: "asleep", None: None}[taken.get(seat.name)],
    }


def scene_of(state: State, story: Story) -> Json:
    scene = state.scene
    owed = {ask.verb: ask.seat for ask in asks(state)}

    def slot(kind: Verb) -> Json:
        given = scene.given(kind)
        return {
            "kind": kind,
            "text": told(story, given),
            "whole": bool(given and given.whole),
            "by": given.by if given else owed.get(kind),
        }

    details = (each for each in scene.contributions if each.kind is Verb.DETAIL)
    return {
        "place": slot(Verb.PLACE),
        "elements": list(map(slot, ELEMENTS)),
        "details": [told(story, each) for each in details],
    }


def call_of(state: State, story: Story) -> Json | None:
    if not (call := state.scene.call) or state.phase not in (Phase.STAKES, Phase.CHOICE):
        return None
    return {
        "kind": call.kind,
        "caller": call.caller,
        "actor": call.actor,
        "action": prose(story, call.action),
        "stakes": joined(story, call.stakes.texts) if call.stakes else "",
        "lethal": bool(call.stakes and call.stakes.lethal),
        "act": None if call.act is None else state.card.acts[call.act].text,
    }


def rolls_of(rolls: tuple[Roll, ...], name: Prose) -> dict[Stage, Json]:
    return {
        roll.stage: {
            "dice": roll.dice,
            "bonus": roll.total - sum(roll.dice),
            "total": roll.total,
            "result": roll.result,
        }
        for roll in rolls
        if roll.name == name
    }


def sheet_of(state: State, story: Story) -> Json | None:
    if not (sheet := state.ritual):
        return None
    awaited = waiting_for(state)

    def vessel(seat: Seat) -> Json:
        part = sheet.part(seat.name)
        return {
            "name": seat.name,
            "awaited": seat.name in awaited,
            "stats": stats_of(seat),
            "function": label(story, part.function) if part else "",
            "picks": [pick.name for pick in part.picks] if part else [],
            "scars": scars_text(state, story, seat),
            "rolls": rolls_of(sheet.rolls, seat.name),
        }

    def npc(name: Prose) -> Json:
        rolls = rolls_of(sheet.npc_rolls, name)
        return {"name": label(story, name), "stats": "NPC", "picks": [], "rolls": rolls}

    circle = [state.seeker] if sheet.rite else state.present
    return {
        "number": sheet.number,
        "stage": sheet.stage,
        "act": sheet.rite and state.card.acts[sheet.rite.act].text,
        "reach": state.rules.reach(participants(state)),
        "rushed": sheet.rushed,
        "untaken": labels(story, sheet.untaken),
        "outcome": sheet.outcome,
        "catastrophe": sheet.catastrophe,
        "lists": {
            kind: [entry_text(story, entry) for entry in sheet.listed(kind)] for kind in SHEET_LISTS
        },
        "vessels": [*map(vessel, circle), *map(npc, sheet.npcs)],
    }


def choices_of(state: State, story: Story) -> list[Json]:
    """Every list that a Vessel has still to choose from."""
    asked = (prompt_for(state, story, ask) for ask in asks(state) if ask.verb is Verb.CHOOSE)
    return [
        {
            "name": each.slots["name"],
            "heading": on_screen(each),
            "options": option_texts(state, str(each.slots["name"])),
        }
        for each in asked
    ]


def board(table: Table, prompt: str, taken: Mapping[Name, bool]) -> Json:
    """`taken` has each seat that a phone holds, and whether that phone is connected."""
    state, story = table.state, table.game.texts
    seeking = state.mode is Mode.SEARCH and state.scene.seeker is not None
    someone = next(seat.name for seat in state.people if not seat.away)
    return {
        "mode": state.mode,
        "phase": state.phase,
        "paused": state.paused,
        "round": state.round,
        "number": state.scene.number,
        "needed": state.rules.numbers.fragments,
        "prompt": prompt,
        "awaited": list(
            dict.fromkeys(
                filter(None, [*table.carer.held, table.floor.holder, *waiting_for(state)])
            )
        ),
        "judging": state.scene.judging and state.phase is Phase.PLAY,
        "may_join": obstacle(state, someone, Verb.JOIN) is None,
        "players": [player(state, story, seat, taken) for seat in state.people],
        "ai_eyes": [seat.name for seat in state.seats if seat.ai],
        "seeker": state.scene.seeker,
        "card": card_of(state, story, state.seeker) if seeking else None,
        "scene": scene_of(state, story) if seeking else None,
        "call": call_of(state, story),
        "sheet": sheet_of(state, story),
        "choices": choices_of(state, story),
        "so_far": story_so_far(table.world, state) if state.mode is Mode.SEARCH else None,
        "moment": moment_of(table),
        "ended": just_ended(table.world, state),
    }
