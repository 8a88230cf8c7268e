"""A Fetish's card and the ritual sheet, as lines of text."""

from facilitator.core.ritual.gates import participants
from facilitator.core.ritual.preparation import open_picks
from facilitator.core.ritual.sheet import Entry, Picked, Roll
from facilitator.core.rules import Card, Effects
from facilitator.core.state import Seat, State
from facilitator.core.terms import SHEET_LISTS, Stat, Verb
from facilitator.text.story import ERASED, Story, label, labels, prose
from facilitator.text.words import as_sentence, listed, signed


def card_lines(name: str, card: Card) -> list[str]:
    acts = (f"  {number}. {act.text}" for number, act in enumerate(card.acts, 1))
    return [f"{name} is {card.name}. {card.about}", "Ritual acts, to take literally or not:", *acts]


def paid(story: Story, seat: Seat) -> list[str]:
    """Each price in the words that it was told in, oldest first."""
    return [
        as_sentence(said)
        for text in sorted({*seat.costs, *seat.prices})
        if (said := prose(story, text))
    ]


def full_card(state: State, story: Story, seat: Seat) -> list[str]:
    card = state.rules.card(seat.card)
    return [
        *card_lines(seat.name, card),
        f"To wonder about: {' '.join(card.questions)}",
        f"Power {signed(card.power)}, Vision {signed(card.vision)}. "
        f"Fragments: {seat.fragments} of {state.rules.numbers.fragments}.",
        *([f"Marks: {'; '.join(mark.text for mark in seat.marks)}."] if seat.marks else []),
        *(f"Paid: {each}" for each in paid(story, seat)),
    ]


def entry_text(story: Story, entry: Entry, erased: str = ERASED) -> str:
    what, why = prose(story, entry.what) or erased, prose(story, entry.why)
    return f"{what}, because {why}" if what and why else what


def list_text(state: State, story: Story, kind: Verb) -> str:
    entries = [entry_text(story, entry) for entry in state.sheet.listed(kind)]
    return listed(entries) if kind is Verb.COMPONENT else "; ".join(entries)


def pick_text(pick: Picked) -> str:
    return f"{pick.name} ({signed(pick.bonus)} {pick.stat.title()})" if pick.stat else pick.name


def pick_menu(state: State) -> str:
    def named(stat: Stat | None, sign: int) -> str:
        picks = (p for p in open_picks(state) if (p.stat, p.bonus) == (stat, sign))
        return listed((p.name + " (with a debt)" * bool(p.debt) for p in picks), "or")

    groups = {
        "For Power": named(Stat.POWER, 1),
        "For Vision": named(Stat.VISION, 1),
        "For either": named(None, 1),
        "To heal": "" if state.sheet.rite else named(None, 0),
        "Or, at a penalty": named(None, -1),
    }
    return " ".join(f"{label}: {names}." for label, names in groups.items() if names)


def sum_text(roll: Roll) -> str:
    labels = {stat.value: stat.title() for stat in Stat} | {"npc": "as an NPC"}
    extras = (
        f" {'-' if n < 0 else '+'} {abs(n)} {labels.get(label, label)}" for label, n in roll.bonuses
    )
    return " + ".join(map(str, roll.dice)) + "".join(extras)


def effects_text(effects: Effects) -> str:
    tracks = {"harm": effects.harm, "mind harm": effects.mind_harm, "Hunger": effects.hunger}
    found = [
        f"{n} {track}" if n > 0 else f"{-n} {track} healed" for track, n in tracks.items() if n
    ]
    found += [f"{signed(effects.closing)} to the closing roll"] * bool(effects.closing)
    found += [f"owes {effects.debt}"] * bool(effects.debt)
    found += [effects.condition] * bool(effects.condition)
    return "; ".join(found + ["burned out"] * effects.burnout)


def scars_text(state: State, story: Story, seat: Seat) -> str:
    track = state.rules.numbers.track
    found = [f"harm {seat.harm}/{track}"] * bool(seat.harm)
    found += [f"mind harm {seat.mind_harm}/{track}"] * bool(seat.mind_harm)
    found += [f"Hunger {seat.hunger}"] * bool(seat.hunger) + ["burned out"] * seat.burned_out
    found += [f"owes {debt}" for debt in labels(story, seat.debts)]
    return "; ".join(found + labels(story, seat.conditions))


def vessel_line(state: State, story: Story, seat: Seat) -> str:
    sheet, part = state.sheet, state.sheet.part(seat.name)
    cells = [f"{seat.name} (Power {signed(seat.power)}, Vision {signed(seat.vision)})"]
    cells.append(label(story, part.function) if part else "no function")
    cells.append(", ".join(pick.name for pick in part.picks) if part else "")
    cells += [f"{r.stage} {r.total} {r.result}" for r in sheet.rolls if r.name == seat.name]
    return " · ".join(filter(None, [*cells, scars_text(state, story, seat)]))


def sheet_lines(state: State, story: Story) -> list[str]:
    sheet = state.sheet
    heading = [f"{'Rite' if sheet.rite else 'Ritual'} {sheet.number}: {sheet.stage}"]
    heading.append(f"reaches {state.rules.reach(participants(state))}")
    heading += ["time is short"] * sheet.rushed + [sheet.outcome or ""]
    heading += ["catastrophe"] * bool(sheet.catastrophe)
    lines = [" · ".join(filter(None, heading))]
    lines += [f"{kind.title()}: {list_text(state, story, kind) or '-'}" for kind in SHEET_LISTS]
    lines += [
        vessel_line(state, story, seat)
        for seat in ([state.seeker] if sheet.rite else state.present)
    ]
    lines += [f"NPCs: {listed(labels(story, sheet.npcs))}"] * bool(sheet.npcs)
    untaken = listed(labels(story, sheet.untaken))
    return lines + [f"Needed, and not taken: {untaken}"] * bool(untaken)
