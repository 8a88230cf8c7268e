"""Setting up a game, or resuming one, from the table screen."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from facilitator.core.base import Name
from facilitator.core.terms import Ending, Mode, Order, Rituals
from facilitator.errors import UserError
from facilitator.safety.limits import limits_from
from facilitator.store.game import SavedGame
from facilitator.store.reading import read_copy
from facilitator.table.games_folder import Choices
from facilitator.table.room import Room
from facilitator.table.setup import describe
from facilitator.text.names import new_name
from facilitator.text.words import capitalised, clean

GAMES_LISTED = 6
WAYS = ("mode", "order", "rituals", "ending", "ai_eyes")


class Player(BaseModel):
    name: str
    card: str = ""  # With none, one is dealt.


class NewGame(BaseModel):
    mode: Mode
    players: list[Player]
    order: Order
    rituals: Rituals
    ending: Ending
    ai_eyes: int | None = None
    lines: str = ""
    veils: str = ""
    local: bool = False


def set_up_form(room: Room) -> dict[str, object]:
    """What there is to choose from, and what the flags have chosen so far."""
    rules, choices = room.games.rulebook.rules, room.choices
    return {
        "cards": [{"name": card.name, "about": card.about} for card in rules.cards],
        "most": {Mode.SEARCH: rules.numbers.max_people, Mode.CIRCLE: rules.numbers.circle_limit},
        "most_eyes": rules.numbers.max_ai_eyes,
        "limits": [limit.words for limit in choices.limits],
        "offers_local": room.settings.offers_local,
        "chosen": {key: getattr(choices, key) for key in WAYS},
    }


def seated(room: Room, players: list[Player]) -> dict[Name, str]:
    """Each name, and the card that it has asked for."""
    cards = {card.name for card in room.games.rulebook.rules.cards}
    found: dict[Name, str] = {}
    for player in filter(lambda each: each.name.strip(), players):
        name = new_name(player.name, found)
        if player.card and player.card in found.values():
            raise UserError(f"Two players have {player.card}. Give one of them another card.")
        found[name] = player.card if player.card in cards else ""
    if not found:
        raise UserError("Nobody is named yet. Type at least one player's name.")
    return found


async def start(room: Room, game: NewGame) -> None:
    players, flags = seated(room, game.players), room.choices
    limits = (*limits_from("line", clean(game.lines)), *limits_from("veil", clean(game.veils)))
    if len(flags.limits + limits) > (most := room.games.rulebook.rules.numbers.max_limits):
        raise UserError(f"A game can hold {most} lines and veils, and no more.")
    choices = replace(
        Choices() if room.table else flags,  # --game, --seed and --first are for the first game.
        **game.model_dump(include=set(WAYS)),
        players=tuple(players),
        cards={name: card for name, card in players.items() if card},
        limits=flags.limits + limits,
    )
    await room.open(
        room.games.create(choices),
        warned=True,
        wants_local=game.local and room.settings.offers_local,
    )


def is_open(room: Room, path: Path) -> bool:
    return bool(room.table and room.table.game.path.resolve() == path)


def reopened(path: Path) -> SavedGame:
    if not (game := SavedGame.resume(path)):
        raise UserError(f"{path} holds no game.")
    return game


def saved_games(room: Room, skip: int) -> dict[str, object]:
    """A few at a time, the latest first, since each must be read to be described."""

    def entry(path: Path) -> dict[str, str]:
        when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %B %Y, %H:%M}"
        try:
            with closing(read_copy(path)) as game:
                return {"file": str(path), "when": when, "about": capitalised(describe(game.state))}
        except UserError as error:
            return {"file": "", "when": when, "about": str(error)}

    others = [path for path in room.games.files() if not is_open(room, path)][skip:]
    return {"games": list(map(entry, others[:GAMES_LISTED])), "older": len(others[GAMES_LISTED:])}


async def resume(room: Room, file: str) -> None:
    """Only a game that is in the folder: a page never names a file of its own choosing."""
    if not (path := next((each for each in room.games.files() if str(each) == file), None)):
        raise UserError("That game is no longer among the saved ones.")
    if not is_open(room, path):
        await room.open(reopened(path), warned=True)
