"""The set-up questions, with no I/O, so that a keyboard or a microphone can answer them."""

from collections.abc import Generator
from dataclasses import replace
from itertools import cycle
from typing import Literal

from facilitator.core.search.seats import shuffled_cards
from facilitator.core.state import Limit, State
from facilitator.core.terms import Ending, Mode, Phase
from facilitator.errors import UserError
from facilitator.language.care import limits_from
from facilitator.language.names import names_from
from facilitator.language.phrases import phrasebook
from facilitator.language.sheets import card_lines
from facilitator.language.text import keywords, listed, mentions
from facilitator.language.wording import word
from facilitator.store.game import SavedGame
from facilitator.table.shelf import Choices, Shelf, checked_setup

# Yields a question, and is sent the answer. An empty answer takes the default.
Dialogue = Generator[str, str, SavedGame]


def describe(state: State) -> str:
    players = listed(seat.name for seat in state.people)
    if state.mode is Mode.CIRCLE:
        return f"the circle of {players}, at ritual {state.sheet.number}"
    where = "finished" if state.phase is Phase.OVER else f"at scene {state.scene.number}"
    return f"the Search of {players}, {where}"


def agrees(answer: str) -> bool:
    return not answer or phrasebook().has_shape(answer, "setup_yes")


def declines(answer: str) -> bool:
    return phrasebook().has_shape(answer, "setup_no")


def offer_last_game(shelf: Shelf, choices: Choices) -> Generator[str, str, SavedGame | None]:
    path = None if choices.file else shelf.last_played()
    try:
        game = SavedGame.resume(path) if path else None
    except UserError:
        return None  # Naming it with --game says what is wrong; a new game need not wait on it.
    if not game:
        return None
    game.close()  # Another front end may want it while the question stands.
    if game.state.phase is Phase.OVER or choices.mode not in (Mode.SEARCH, game.state.mode):
        return None
    answer = yield word("setup.resume", game=describe(game.state))
    while not agrees(answer) and not declines(answer):
        answer = yield word("setup.yes_or_no")
    return SavedGame.resume(game.path) if agrees(answer) else None


def ask_players(shelf: Shelf, choices: Choices) -> Generator[str, str, Choices]:
    asking = word("setup.vessels" if choices.mode is Mode.CIRCLE else "setup.players")
    cause = ""
    while True:
        answer = yield f"{cause} {asking}".strip()
        try:
            said = next(iter(phrasebook().slots(answer, "setup_names")), answer)
            named = replace(choices, players=names_from(said))
            checked_setup(named, shelf.rulebook)
            return named
        except UserError as error:
            cause = str(error)


def ask_cards(shelf: Shelf, choices: Choices) -> Generator[str, str, Choices]:
    deck = shuffled_cards(shelf.rulebook.rules, choices.seed)
    held, alone = dict(zip(choices.players, deck, strict=False)), len(choices.players) == 1
    spares, shown, cause = cycle(deck[len(held) :] + deck[: len(held)]), list(held), ""
    while True:
        others = [card.name for card in deck if card not in held.values()]
        cards = "\n".join(card_lines(name, held[name])[0] for name in shown)
        slots = {"name": choices.players[-1], "spare": others[0], "deck": ", ".join(others)}
        answer = yield word("setup.card" if alone else "setup.cards", cards=cause + cards, **slots)
        named = [card for card in deck if mentions(answer, [card.name.split()[-1]])]
        wanted = max(
            named, key=lambda card: len(keywords(card.name) & keywords(answer)), default=None
        )
        if not wanted and agrees(answer):
            return replace(choices, cards={name: card.name for name, card in held.items()})
        shown = [name for name in held if alone or mentions(answer, [name])][:1]
        cause = "" if shown else word("setup.whose_card")
        for name in shown:
            new = wanted or next(card for card in spares if card not in held.values())
            held = {each: held[name] if card is new else card for each, card in held.items()}
            held[name] = new


def ask_limits(kind: Literal["line", "veil"]) -> Generator[str, str, list[Limit]]:
    answer = yield word(f"setup.{kind}s")
    return [] if declines(answer) else limits_from(kind, answer)


def ask_the_rest(shelf: Shelf, choices: Choices) -> Generator[str, str, Choices]:
    if choices.mode is Mode.SEARCH:
        choices = yield from ask_cards(shelf, choices)
    limits = (*choices.limits, *(yield from ask_limits("line")), *(yield from ask_limits("veil")))
    if choices.mode is Mode.SEARCH and not agrees((yield word("setup.ending"))):
        choices = replace(choices, ending=Ending.WALK_AWAY)
    return replace(choices, limits=limits)


def set_up(shelf: Shelf, choices: Choices) -> Dialogue:
    """The names are read back, since a microphone may have misheard them."""
    if game := (yield from offer_last_game(shelf, choices)):
        return game
    while True:
        named = yield from ask_players(shelf, choices)
        rest = ask_the_rest(shelf, named)
        answer = yield f"{word('setup.read_back', names=listed(named.players))}\n{next(rest)}"
        while not phrasebook().has_shape(answer, "setup_again"):
            try:
                asking = rest.send(answer)
            except StopIteration as finished:
                return shelf.create(finished.value)
            answer = yield asking
