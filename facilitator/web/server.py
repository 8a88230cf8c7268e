"""Where the command line starts the web front end. This module imports without the web extra."""

import sys
from collections.abc import Coroutine

from facilitator.errors import UserError
from facilitator.table.room import Room


def prepare(
    room: Room, *, port: int, lan: bool, speaks: bool = False
) -> Coroutine[object, object, None]:
    """Binds the port and says where the screen is. What it gives serves until cancelled.

    `speaks` is whether the room has a voice of its own; if not, the screen lends it the browser's.
    """
    try:
        from facilitator.web import app, network
    except ModuleNotFoundError as error:
        raise UserError(
            f"The table screen needs the web extra, and {error.name} is missing. "
            'In the project\'s folder, run: pip install ".[web]"'
        ) from error
    from facilitator.web.hub import Hub
    from facilitator.web.tokens import Keyring

    listener = network.listen(port, lan=lan)
    addresses = network.Addresses(listener.getsockname()[1], network.own_addresses() if lan else [])
    keyring = Keyring(room.games.folder)
    lines = [*addresses.directions(keyring.screen, lan=lan), *keyring.warnings]
    print(*lines, sep="\n", file=sys.stderr if room.settings.scripted else sys.stdout, flush=True)
    return app.serve(Hub(room, keyring, addresses, screen_speaks=not speaks), listener)
