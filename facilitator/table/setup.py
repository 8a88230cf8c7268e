"""The set-up questions, with no I/O, so that a keyboard or a microphone can answer them."""

import re
from collections.abc import Generator
from dataclasses import replace
from typing import Literal, TypeVar

from facilitator.core.rules import Card
from facilitator.core.search.seats import shuffled_cards
from facilitator.core.state import Limit, State
from facilitator.core.terms import Ending, Mode, Phase
from facilitator.errors import UserError
from facilitator.reading.talk import is_question
from facilitator.safety.limits import limits_from
from facilitator.store.game import SavedGame
from facilitator.table.games_folder import Choices, GamesFolder, checked_setup
from facilitator.text.catalogue import word
from facilitator.text.names import spoken_names
from facilitator.text.phrases import phrasebook
from facilitator.text.words import keywords, listed, mentions
from facilitator.wording.sheets import card_lines

SPEAKER = re.compile(r"^\w+:\s+")  # Nobody needs to be named here, least of all for a line.
T = TypeVar("T")
# Yields a question, and is sent the answer. An empty answer takes the default.
Asking = Generator[str, str, T]
Dialogue = Asking[SavedGame]


def describe(state: State) -> str:
    players = listed(seat.name for seat in state.people)
    if state.mode is Mode.CIRCLE:
        return f"the circle of {players}, at ritual {state.sheet.number}"
    where = "finished" if state.phase is Phase.OVER else f"at scene {state.scene.number}"
    return f"the Search of {players}, {where}"


def sounds_like(answer: str, shape: str) -> bool:
    return phrasebook().has_shape(answer, f"setup_{shape}")


def agrees(answer: str) -> bool:
    return not answer or sounds_like(answer, "yes")


def declines(answer: str) -> bool:
    return sounds_like(answer, "no")


def ask(question: str) -> Asking[str]:
    """A question in reply settles nothing."""
    asking = question
    while is_question(phrasebook(), answer := SPEAKER.sub("", (yield asking))):
        asking = f"{word('setup.explain')}\n{question}"
    return answer


def ask_yes_or_no(question: str) -> Asking[bool]:
    answer = yield from ask(question)
    while not agrees(answer) and not declines(answer):
        answer = yield from ask(f"{word('setup.yes_or_no')} {question}")
    return not declines(answer)


def offer_last_game(games: GamesFolder, choices: Choices) -> Asking[SavedGame | None]:
    path = None if choices.file else games.last_played()
    try:
        game = SavedGame.resume(path) if path else None
    except UserError:
        return None  # Naming it with --game says what is wrong; a new game need not wait on it.
    if not game:
        return None
    game.close()  # Another front end may want it while the question stands.
    if game.state.phase is Phase.OVER or choices.mode not in (Mode.SEARCH, game.state.mode):
        return None
    wanted = yield from ask_yes_or_no(word("setup.resume", game=describe(game.state)))
    return SavedGame.resume(game.path) if wanted else None


def ask_players(games: GamesFolder, choices: Choices) -> Asking[Choices]:
    asking = word("setup.vessels" if choices.mode is Mode.CIRCLE else "setup.players")
    cause = ""
    while True:
        answer = yield from ask(f"{cause} {asking}".strip())
        try:
            named = replace(choices, players=spoken_names(phrasebook(), answer))
            checked_setup(named, games.rulebook)
            return named
        except UserError as error:
            cause = str(error)


def card_in(answer: str, deck: list[Card]) -> Card | None:
    named = [card for card in deck if mentions(answer, [card.name.split()[-1]])]
    return max(named, key=lambda card: len(keywords(card.name) & keywords(answer)), default=None)


def ask_cards(games: GamesFolder, choices: Choices) -> Asking[Choices]:
    deck = shuffled_cards(games.rulebook.rules, choices.seed)
    held, alone = dict(zip(choices.players, deck, strict=False)), len(choices.players) == 1
    told = "\n".join(card_lines(name, card)[0] for name, card in held.items())
    while True:
        spare = [card for card in deck if card not in held.values()]
        slots = {"name": choices.players[-1], "deck": ", ".join(card.name for card in spare)}
        answer = yield word("setup.card" if alone else "setup.cards", cards=told, **slots)
        wanted = card_in(answer, deck)
        name = next((name for name in held if alone or mentions(answer, [name])), None)
        if is_question(phrasebook(), answer) and not sounds_like(answer, "another"):
            told = f"{wanted.name}. {wanted.about}" if wanted else word("setup.explain")
        elif not wanted and not sounds_like(answer, "another"):
            return replace(choices, cards={name: card.name for name, card in held.items()})
        elif name is None:
            told = word("setup.whose_card")
        else:
            old, new = held[name], wanted or spare[0]
            deck.append(deck.pop(deck.index(old)))  # So that "another" keeps bringing new ones.
            held = {each: old if card is new else card for each, card in held.items()} | {name: new}
            told = card_lines(name, new)[0]


def ask_limits(kind: Literal["line", "veil"], preface: str) -> Asking[list[Limit]]:
    answer = yield from ask(f"{preface} {word(f'setup.{kind}s')}".strip())
    return [] if declines(answer) else limits_from(kind, answer)


def read_back(limits: list[Limit]) -> str:
    return word("setup.noted", what=listed(limit.words for limit in limits)) if limits else ""


def ask_the_rest(games: GamesFolder, choices: Choices) -> Asking[Choices]:
    if choices.mode is Mode.SEARCH:
        choices = yield from ask_cards(games, choices)
    lines = yield from ask_limits("line", word(f"setup.warning_{choices.mode}"))
    veils = yield from ask_limits("veil", read_back(lines))
    choices = replace(choices, limits=(*choices.limits, *lines, *veils))
    ending = f"{read_back(veils)} {word('setup.ending')}".strip()
    if choices.mode is Mode.SEARCH and not (yield from ask_yes_or_no(ending)):
        return replace(choices, ending=Ending.WALK_AWAY)
    return choices


def set_up(games: GamesFolder, choices: Choices) -> Dialogue:
    """The names are read back, since a microphone may have misheard them."""
    if game := (yield from offer_last_game(games, choices)):
        return game
    while True:
        named = yield from ask_players(games, choices)
        rest = ask_the_rest(games, named)
        answer = yield f"{word('setup.read_back', names=listed(named.players))}\n{next(rest)}"
        while not sounds_like(answer, "again"):
            try:
                asking = rest.send(answer)
            except StopIteration as finished:
                return games.create(finished.value)
            answer = yield asking
