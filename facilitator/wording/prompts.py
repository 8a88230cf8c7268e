"""What the game waits for, as a question to the seat that is asked."""

from facilitator.core.asks import Ask, asks
from facilitator.core.ritual.dice import bonuses
from facilitator.core.ritual.moves import part_of
from facilitator.core.ritual.preparation import open_picks, picks_due
from facilitator.core.rules import OWN_FUNCTION
from facilitator.core.search.calls import open_call
from facilitator.core.search.stakes import is_lethal
from facilitator.core.state import Seat, State
from facilitator.core.terms import SHEET_LISTS, Phase, Stat, Verb
from facilitator.safety.distress import shows_harm
from facilitator.text.catalogue import Note, taught, word
from facilitator.text.numbers import CARDINALS
from facilitator.text.story import Story, label, prose
from facilitator.text.words import as_sentence, listed, quoted, signed
from facilitator.wording.sheets import list_text, pick_menu

RECALLED = 24  # Words of each deed.
STAKES_WORD = {Verb.DIFFICULT: "cost", Verb.PERILOUS: "peril", Verb.BOTH: "consequence"}


def function_names(state: State, stat: Stat | None = None) -> str:
    functions = (f for f in state.rules.functions if f.name != OWN_FUNCTION)
    return listed((f.name for f in functions if stat in (None, f.stat)), "or" if stat else "and")


def option_texts(state: State, seat: str) -> list[str]:
    """What this Vessel's roll has left to choose from."""
    made = state.sheet.roll_of(seat)
    options = state.rules.move(made.move, made.stage).options if made and made.owed else ()
    return [option.mortal if state.sheet.rite else option.text for option in options]


def prompt_for(state: State, story: Story, ask: Ask) -> Note:
    key, slots = (ritual_prompt if state.ritual else search_prompt)(state, story, ask)
    return Note(f"ask.{key}", {"name": ask.seat, "scene": state.scene.number, **slots})


def search_prompt(state: State, story: Story, ask: Ask) -> tuple[str, dict[str, object]]:
    if ask.verb is Verb.DANGER and (begun := state.scene.given(Verb.DANGER)):
        return ("danger_how" if len(begun.texts) == 1 else "danger_why"), {}
    if ask.verb is Verb.STAKES:
        return STAKES_WORD[open_call(state).kind], {}
    if ask.verb is Verb.ACCEPT:
        return ("lethal" if is_lethal(open_call(state)) else open_call(state).kind), {}
    if ask.verb is Verb.TRANSCEND:
        return f"transcend_{state.ending}", {"divine_name": prose(story, state.seeker.divine_name)}
    return ask.verb, {}


def ritual_prompt(state: State, story: Story, ask: Ask) -> tuple[str, dict[str, object]]:
    sheet = state.sheet
    match ask.verb:
        case Verb.GOAL:
            return ask.verb, {"options": ", ".join(goal.name for goal in state.rules.goals)}
        case Verb.FUNCTION:
            return ask.verb, {stat: function_names(state, stat) for stat in Stat}
        case Verb.NEXT if sheet.rite:
            lists: dict[str, object] = {kind: list_text(state, story, kind) for kind in SHEET_LISTS}
            return "finale" if sheet.is_finale else "rite", {
                **lists,
                "function": label(story, sheet.parts[0].function),
            }
        case Verb.NEXT:
            return f"next_{sheet.stage}", {}
        case Verb.PREPARE:
            due = picks_due(state)
            example = "I wash my hands in the gutter" + (", and pray." if due > 1 else ".")
            stat = part_of(state, ask.seat).stat
            helping = (p for p in open_picks(state) if p.bonus > 0 and p.stat in (stat, None))
            helpful = listed((each.name for each in helping), "or")
            return ask.verb, {
                "due": CARDINALS[due],
                "picks": pick_menu(state),
                "short_picks": f"For that: {helpful}.",
                "helpful": helpful,
                "example": example,
                "stat": stat.title(),
                "other": stat.other.title(),
            }
        case Verb.ROLL:
            part = part_of(state, ask.seat)
            return f"finale_{sheet.stage}" if sheet.is_finale else ask.verb, {
                "stage": sheet.stage,
                "move": label(story, part.move or part.function),
                "stat": part.stat_for(sheet.stage).title(),
                "bonus": signed(sum(amount for _, amount in bonuses(state, part, sheet.stage))),
            }
        case Verb.CHOOSE if made := sheet.roll_of(ask.seat):
            move, texts = state.rules.move(made.move, made.stage), option_texts(state, ask.seat)
            options = "\n".join(f"  {number}. {text}" for number, text in enumerate(texts, 1))
            return f"choose_{move.kind}", {"count": CARDINALS[made.owed], "options": options}
        case _:
            return ask.verb, {}


def prompt(state: State, story: Story, seat: str | None = None) -> Note | None:
    """The question for this seat, or for whoever is asked first."""
    if state.paused:
        return Note("ask.paused")
    owed = (ask for ask in asks(state) if seat in (None, ask.seat) and not state.is_ai(ask.seat))
    if ask := next(owed, None):
        return prompt_for(state, story, ask)
    if state.phase is Phase.PLAY and seat in (None, state.scene.seeker):
        key = "ask.play" if state.has_human_eye else "ask.play_solo"
        return Note(key, {"name": state.seeker.name})
    if seat is None and not asks(state):
        return Note("ask.done" if state.ritual else "ask.over")
    return None


def deeds_of(story: Story, seat: Seat) -> list[str]:
    """The Ritual Actions that won its fragments."""
    said = (as_sentence(prose(story, each)) for each in seat.deeds)
    return [quoted(each, RECALLED) for each in said if each and not shows_harm(each)]


def deeds_recalled(state: State, story: Story) -> list[Note]:
    told = [f'"{each}"' for each in deeds_of(story, state.seeker)]
    return [Note("ask.deeds", {"deeds": " ".join(told)})] * bool(told)


def is_choice(note: Note) -> bool:
    return "options" in note.slots and "count" in note.slots


def lesson(state: State, story: Story, seat: str) -> str:
    """The long form again, for somebody who asks what is wanted."""
    note = prompt(state, story, seat) or prompt(state, story)
    return taught(note) if note else ""


def question(state: State, story: Story, seat: str | None = None) -> str:
    """The short form, for reminders and screens."""
    if state.phase is Phase.PLAY and not state.paused and state.scene.actions and seat is None:
        key = "answer.judging" if state.scene.judging else "answer.free_play"
        return word(key, seeker=state.seeker.name)
    note = prompt(state, story, seat)
    if note and seat is None and is_choice(note):
        return word("ask.still_choosing", **note.slots)
    return word(note.key, **note.slots) if note else ""
