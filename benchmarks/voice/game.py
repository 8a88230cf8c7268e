"""A whole three-player Search and a ritual, by voice alone, with the prompts spoken in the room."""

import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.voice.options import options
from testkit.voice.players import Players
from testkit.voice.virtual_room import VirtualRoom

VOICES = {"Ana": "en_US-kristin-medium", "Ben": "en_US-john-medium", "Cy": "rms"}
LINES = {
    "place": "A flooded car park under the ring road. | The roof of a closed hospital, at night.",
    "people": "Two sisters are mending a tent. | An old guard eats soup from a flask.",
    "bizarre": "The water is running uphill, very slowly. | All the shadows point at the moon.",
    "danger": "A boy will fall from the ladder, because the bolts have rusted through.",
    "detail": "Everything smells of burnt oranges.",
    "act": "I climb the ladder and reach for his hand. | I throw my coat over the fire.",
    "call": "Perilous! | That's perilous. | I call perilous.",
    "stakes": "The guard gets a good look at your face. | You will cut your hands to the bone.",
    "lethal": "The ladder gives way, and you will die.",
    "ritual": "This is a ritual. | That's a ritual action.",
    "accept": "I accept. | Yes, I accept.",
    "name": "My name is Winter Rain.",
    "transcend": "Every gutter in the city starts to sing.",
    "goal": "We want to bind the thing in the well.",
    "component": "We use darkness and a song.",
    "risk": "We risk being seen, because the warden sleeps lightly.",
    "function": "I will anchor. | I will protect. | I'll take summoning.",
    "next": "We're ready. | Next. | Let's move on.",
    "prepare": "Meditation and cleansing. | Blood and movement.",
    "prepare one": "I meditate. | Meditation.",
    "roll": "I rolled a six and a five. | Five and five. | I got a six and a four.",
    "choose 1": "The first one.",
    "choose 2": "The first and the second.",
    "choose 3": "The first, the second and the third.",
}
# How the players know what a ritual asks of them: by the prompt, as people do.
PROMPTS = {
    "choose 3": r"choose (3|three)",
    "choose 2": r"choose (2|two)",
    "choose 1": r"choose (1|one)",
    "next": r"\"next\"|we're ready|close the ritual",
    "prepare one": r"Pick one",
    "prepare": r"Pick two",
    "roll": r"roll",
    "function": r"which function",
    "risk": r"go wrong|the risk",
    "component": r"does (the ritual|it) use",
    "goal": r"the goal",
}


class Script:
    """Those in `doomed` die in their first scene. The others go for their names."""

    def __init__(self, doomed: tuple[str, ...]) -> None:
        self._doomed = doomed
        self._lines = {kind: cycle(ways.split(" | ")) for kind, ways in LINES.items()}

    def next_line(self, log: list[dict[str, Any]]) -> tuple[str, str]:
        state = log[-1]["state"]
        eye = next(p["name"] for p in state["players"] if p["name"] != state["seeker"])
        kind = self._kind(log)
        speaker = next(iter(state["waiting_for"]), eye if kind == "call" else state["seeker"])
        return speaker, next(self._lines[kind])

    def _kind(self, log: list[dict[str, Any]]) -> str:
        state = log[-1]["state"]
        prompts = [each["say"][-1]["text"] for each in reversed(log) if each["say"]]
        doomed = state["seeker"] in self._doomed
        match state["phase"]:
            case "framing":
                return str(next(iter(state["missing"]), "detail"))
            case "play":
                heard = log[-1].get("heard")
                told = heard and not log[-1]["say"] and heard["speaker"] == state["seeker"]
                return "call" if told else "act"
            case "stakes":
                return "lethal" if doomed else "stakes"
            case "choice":
                return "accept" if doomed or state["call"]["ritual"] else "ritual"
            case "transcendence":
                return "name" if "divine name" in prompts[0] else "transcend"
            case "ritual":
                return next(k for p in prompts for k, sign in PROMPTS.items() if re.search(sign, p))
        return "place"


def is_finished(state: dict[str, Any]) -> bool:
    return bool(state["phase"] == "over" or (state["ritual"] or {}).get("stage") == "done")


def play_out(players: Players, script: Script, most_lines: int = 150) -> Iterator[tuple[str, Any]]:
    """Gives each line said, and the reply. A reply to nothing means that it heard itself."""
    for _ in range(most_lines):
        while stray := players.reply(0):
            yield "", stray
        if is_finished(players.state):
            return
        speaker, text = script.next_line(players.log)
        yield f"{speaker}: {text}", players.take_turn(text, VOICES[speaker])
    raise TimeoutError("The game did not end.")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("games", nargs="*", default=["play", "ritual"], metavar="play|ritual")
    given = parser.parse_args()
    for game in given.games:
        with tempfile.TemporaryDirectory() as folder, VirtualRoom() as room:
            config = Path(folder, "config.toml")
            config.write_text('[voice]\nvoices = ["en_US-ljspeech-medium"]\n')
            arguments = [game, "--players", ",".join(VOICES), "--seed", 1, "--whisper"]
            arguments += [given.whisper, "--game", Path(folder, "voice.game")]
            arguments += ["--first", "Ana"] * (game == "play")
            counts, began = Counter[str](), time.monotonic()
            with Players(room, arguments, config) as players:
                players.wait_for_sound()
                players.wait_for_quiet()
                for said, reply in play_out(players, Script(doomed=("Ben", "Cy"))):
                    counts["lines said" if said else "replies to nobody"] += 1
                    counts["unanswered"] += not reply
                    counts["refused"] += bool(reply and not reply["accepted"])
                    print(f"> {said}\n  {reply and reply.get('heard')}", flush=True)
                    for say in reply["say"] if reply else ():
                        print(f"  {say['speaker']}: {say['text']}", flush=True)
            minutes = (time.monotonic() - began) / 60
            print(f"{game}: ended in {minutes:.1f} minutes; {dict(counts)}; {players.state}")


if __name__ == "__main__":
    main()
