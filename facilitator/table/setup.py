"""The set-up questions, with no I/O, so that a keyboard or a microphone can answer them."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Literal, TypeVar, cast

from facilitator.core.rules import Card, Rules
from facilitator.core.search.seats import shuffled_cards
from facilitator.core.state import Limit, State
from facilitator.core.terms import Ending, Mode, Phase, Rituals
from facilitator.errors import UserError
from facilitator.reading.builders.players import card_named
from facilitator.reading.parts import parts_of
from facilitator.reading.replies import yes_or_no
from facilitator.reading.talk import is_question
from facilitator.safety.limits import limits_from
from facilitator.store.game import SavedGame
from facilitator.table.games_folder import Choices, GamesFolder, checked_setup
from facilitator.text.catalogue import entry, word
from facilitator.text.names import spoken_names
from facilitator.text.numbers import positions_in
from facilitator.text.phrases import is_asked, phrasebook
from facilitator.text.words import listed, mentions, named_in, position, words
from facilitator.wording.explanations import about_card, explanation
from facilitator.wording.sheets import card_lines

SPEAKER = re.compile(r"^\w+:\s+")  # Nobody needs to be named here, least of all for a line.
MOMENT = "frame"  # Set-up is read as the opening of a scene is.
T = TypeVar("T")
# Yields a question, and is sent the answer. An empty answer takes the default.
Asking = Generator[str, str, T]
Dialogue = Asking[tuple[SavedGame, bool]]  # With whether the local model is wanted.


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


def reply_to(rules: Rules, asked: str) -> str:
    labels = (part.label for part in parts_of(asked, MOMENT) if part.label.startswith("rule."))
    topic = next(labels, "").removeprefix("rule.")
    return explanation(rules, topic, asked) or word("setup.explain")


def ask(
    rules: Rules, question: str, *, unless: Callable[[str], object] = lambda _: False
) -> Asking[str]:
    """A question in reply is answered, and settles nothing."""
    asking = question
    while is_question(phrasebook(), answer := SPEAKER.sub("", (yield asking))) and not unless(
        answer
    ):
        asking = f"{reply_to(rules, answer)}\n{question}"
    return answer


def ask_yes_or_no(rules: Rules, question: str) -> Asking[bool]:
    answer = yield from ask(rules, question)
    while not agrees(answer) and not declines(answer):
        if (meant := yes_or_no(answer)) is not None:
            return meant
        answer = yield from ask(rules, f"{word('setup.yes_or_no')} {question}")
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
    wanted = yield from ask_yes_or_no(
        games.rulebook.rules, word("setup.resume", game=describe(game.state))
    )
    return SavedGame.resume(game.path) if wanted else None


def ask_players(games: GamesFolder, choices: Choices) -> Asking[Choices]:
    asking = word("setup.vessels" if choices.mode is Mode.CIRCLE else "setup.players")
    cause = ""
    while True:
        answer = yield from ask(games.rulebook.rules, f"{cause} {asking}".strip())
        try:
            named = replace(choices, players=spoken_names(phrasebook(), answer))
            checked_setup(named, games.rulebook)
            return named
        except UserError as error:
            cause = str(error)


def ask_cards(games: GamesFolder, choices: Choices) -> Asking[Choices]:
    deck = shuffled_cards(games.rulebook.rules, choices.seed)
    held, alone = dict(zip(choices.players, deck, strict=False)), len(choices.players) == 1
    told = "\n".join(card_lines(name, card)[0] for name, card in held.items())
    asked_about: Card | None = None
    unclaimed: Card | None = None  # Somebody wants it, and has not said who they are.
    while True:
        spare = [card for card in deck if card not in held.values()]
        slots = {"name": choices.players[-1], "deck": ", ".join(card.name for card in spare)}
        answer = yield word("setup.card" if alone else "setup.cards", cards=told, **slots)
        takes_it = sounds_like(SPEAKER.sub("", answer), "that_one")
        wanted = card_named(answer, deck) or (asked_about if takes_it else None)
        named = [name for name in held if alone or mentions(answer, [name])]
        name = max(named, key=lambda each: position(answer, [each]) or 0, default=None)
        wants_one = takes_it or sounds_like(answer, "another") or sounds_like(answer, "card")
        if is_question(phrasebook(), SPEAKER.sub("", answer)) and not wants_one:
            asked_about = wanted
            told = about_card(wanted) if wanted else reply_to(games.rulebook.rules, answer)
        elif not wanted and not sounds_like(answer, "another") and not (unclaimed and name):
            return replace(choices, cards={name: card.name for name, card in held.items()})
        elif name is None:
            told, unclaimed = word("setup.whose_card"), wanted or spare[0]
        else:
            old, new = held[name], wanted or unclaimed or spare[0]
            asked_about = unclaimed = None
            deck.append(deck.pop(deck.index(old)))  # So that "another" keeps bringing new ones.
            held = {each: old if card is new else card for each, card in held.items()} | {name: new}
            told = card_lines(name, new)[0]


def topics_in(answer: str) -> str:
    """Those of a sentence such as "can we keep torture out of it?"."""
    parts = (part for part in parts_of(answer, MOMENT) if part.kind == "line")
    return ", ".join(slot.text for part in parts for slot in part.slots)


def ask_limits(rules: Rules, kind: Literal["line", "veil"], preface: str) -> Asking[list[Limit]]:
    question = f"{preface} {word(f'setup.{kind}s')}".strip()
    answer = yield from ask(rules, question, unless=topics_in)
    if phrasebook().has_shape(answer, "bare_yes"):
        answer = yield from ask(rules, word(f"doubt.{kind}_on_what"), unless=topics_in)
    if declines(answer) or (agrees(answer) and not topics_in(answer)):
        return []
    as_a_list = limits_from(kind, answer)
    if not is_asked(answer) and all(len(words(each.words)) <= 2 for each in as_a_list):
        return as_a_list
    return limits_from(kind, topics_in(answer)) or as_a_list


def read_back(limits: list[Limit]) -> str:
    return word("setup.noted", what=listed(limit.words for limit in limits)) if limits else ""


def ask_rituals(rules: Rules, chosen: Rituals) -> Asking[Rituals]:
    question = asking = word("setup.rituals", chosen=chosen)
    while True:
        answer = yield from ask(rules, asking)
        named = named_in(answer, entry("setup.ways"))
        if places := named or [list(Rituals)[n - 1] for n in positions_in(answer, 3) if 0 < n <= 3]:
            return Rituals(places[0])
        if agrees(answer) or yes_or_no(answer):
            return chosen
        asking = f"{word('setup.which_way')} {question.splitlines()[-1]}"


def ask_the_rest(games: GamesFolder, choices: Choices, *, offers_rituals: bool) -> Asking[Choices]:
    if choices.mode is Mode.SEARCH:
        choices = yield from ask_cards(games, choices)
    rules = games.rulebook.rules
    if choices.mode is Mode.SEARCH and offers_rituals:
        choices = replace(choices, rituals=(yield from ask_rituals(rules, choices.rituals)))
    lines = yield from ask_limits(rules, "line", word(f"setup.warning_{choices.mode}"))
    veils = yield from ask_limits(rules, "veil", read_back(lines))
    choices = replace(choices, limits=(*choices.limits, *lines, *veils))
    ending = f"{read_back(veils)} {word('setup.ending')}".strip()
    if choices.mode is Mode.SEARCH and not (yield from ask_yes_or_no(rules, ending)):
        return replace(choices, ending=Ending.WALK_AWAY)
    return choices


def ask_for_local(rules: Rules, players: int) -> Asking[bool]:
    """No answer is a no: it is a large download."""
    if players > 1:
        return False
    answer = yield from ask(rules, word("setup.local"))
    return bool(answer) and not declines(answer) and (agrees(answer) or bool(yes_or_no(answer)))


def set_up(
    games: GamesFolder, choices: Choices, *, offers_rituals: bool, offers_local: bool
) -> Dialogue:
    rules, game = games.rulebook.rules, (yield from offer_last_game(games, choices))
    if not game:
        choices = yield from ask_all(games, choices, offers_rituals=offers_rituals)
    players = len(game.state.people if game else choices.players)
    is_search = (game.state.mode if game else choices.mode) is Mode.SEARCH
    wants_local = offers_local and is_search and (yield from ask_for_local(rules, players))
    return game or games.create(choices), wants_local


def ask_all(games: GamesFolder, choices: Choices, *, offers_rituals: bool) -> Asking[Choices]:
    """The names are read back, since a microphone may have misheard them."""
    while True:
        named = yield from ask_players(games, choices)
        rest = ask_the_rest(games, named, offers_rituals=offers_rituals)
        answer = yield f"{word('setup.read_back', names=listed(named.players))}\n{next(rest)}"
        while not sounds_like(answer, "again"):
            try:
                asking = rest.send(answer)
            except StopIteration as finished:
                return cast(Choices, finished.value)
            answer = yield asking
