"""The commands that play a game."""

from facilitator.cli import options as o
from facilitator.cli.session import Flags, run_session
from facilitator.core.terms import Ending, Mode, Order, Rituals


def play(
    players: o.Players = None,
    first: o.First = None,
    order: o.OrderOfPlay = Order.ALTERNATING,
    rituals: o.RitualStyle = Rituals.STAGED,
    ending: o.EndingStyle = Ending.VEILED,
    ai_eyes: o.AiEyes = None,
    seed: o.Seed = None,
    game: o.Game = None,
    pack: o.Packs = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    voice: o.Voice = False,
    audio: o.Audio = None,
    whisper: o.Whisper = None,
    json: o.Json = False,
    config: o.ConfigFile = None,
) -> None:
    """Play the Search, at a table or alone. This is the default."""
    run_session(Flags(Mode.SEARCH, **locals()))


def ritual(
    players: o.Players = None,
    seed: o.Seed = None,
    game: o.Game = None,
    pack: o.Packs = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    voice: o.Voice = False,
    audio: o.Audio = None,
    whisper: o.Whisper = None,
    json: o.Json = False,
    config: o.ConfigFile = None,
) -> None:
    """Lead a circle through rituals in four stages."""
    run_session(Flags(Mode.CIRCLE, **locals()))


def serve(
    port: o.Port = 8765,
    lan: o.Lan = False,
    circle: o.Circle = False,
    players: o.Players = None,
    first: o.First = None,
    order: o.OrderOfPlay = Order.ALTERNATING,
    rituals: o.RitualStyle = Rituals.STAGED,
    ending: o.EndingStyle = Ending.VEILED,
    ai_eyes: o.AiEyes = None,
    seed: o.Seed = None,
    game: o.Game = None,
    pack: o.Packs = None,
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    voice: o.Voice = False,
    audio: o.Audio = None,
    whisper: o.Whisper = None,
    json: o.Json = False,
    config: o.ConfigFile = None,
) -> None:
    """Put either game on a table screen and the players' phones."""
    given = locals()
    run_session(Flags(Mode.CIRCLE if given.pop("circle") else Mode.SEARCH, **given))
