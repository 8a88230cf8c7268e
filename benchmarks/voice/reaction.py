"""From the end of speech to the program's reply, through the virtual microphone.

The clock starts from when the clip is handed to the player, so the sound server's delay counts too.
"""

import asyncio
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from benchmarks.voice.options import options, stock_text
from benchmarks.voice.wordings import ONE_WORD, wordings
from facilitator.voice.audio.samples import RATE
from testkit.voice.moments import local_recognizer, room_at
from testkit.voice.players import Players
from testkit.voice.synthetic import MEASURING_VOICES, in_room, say
from testkit.voice.virtual_room import VirtualRoom

BEFORE = 0.6


async def save_game(file: Path) -> None:
    (await room_at("play", file)).close_game()


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--clips", type=int, default=24)
    given = parser.parse_args()
    recognizer, random = local_recognizer(given.whisper), np.random.default_rng(4)
    calls = [said for _, said, typed in (*ONE_WORD, *wordings("known")) if "/call" in typed]
    clips = [say(*each) for each in islice(zip(cycle(calls), cycle(MEASURING_VOICES)), given.clips)]
    waits, stock = [], []
    with tempfile.TemporaryDirectory() as folder, VirtualRoom() as room:
        config, game = Path(folder, "config.toml"), Path(folder, "voice.game")
        config.write_text("[voice]\nvoices = []\n")
        asyncio.run(save_game(game))
        with Players(room, ["play", "--game", game, "--whisper", given.whisper], config) as players:
            for dry in clips:
                sound = in_room(dry, random, BEFORE)
                started = time.perf_counter()
                stock_text(recognizer, sound)
                stock.append(time.perf_counter() - started)
                players.wait_for_quiet(0.5)
                ends = time.monotonic() + BEFORE + len(dry) / RATE
                room.play(sound)
                if (reply := players.reply(6)) and reply["state"]["call"]:
                    waits.append(reply["at"] - ends)
                    players.type("/undo")
                else:
                    players.type("Ana: I wade on.")
                while players.reply(1):
                    pass
    print(f"{len(waits)} of {len(clips)} calls were understood, and timed")
    print(
        f"reaction: median {median(waits):.2f} s, nine in ten by {quantiles(waits, n=10)[-1]:.2f}"
    )
    print(f"stock: {median(stock):.2f} s; ratio {median(waits) / median(stock):.2f} (target: 0.8)")


if __name__ == "__main__":
    main()
