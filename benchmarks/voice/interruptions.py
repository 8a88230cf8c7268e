"""While the facilitator speaks: is it ever taken for a player, and can a player cut in?"""

import asyncio
from collections import Counter
from itertools import product

import numpy as np

from benchmarks.voice.options import options
from facilitator.table.messages import Update
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.samples import RATE, Samples
from facilitator.voice.recognition.recognizer import Recognizer
from facilitator.voice.session import hear_through
from testkit.voice.moments import Clips, local_recognizer, room_at
from testkit.voice.synthetic import MEASURING_VOICES, noise, reverberate, say, silence

OWN_VOICE = "en_US-ljspeech-medium"
TEMPTING = (
    'Ana, do you pay that cost? Say "I accept" to pay and succeed, or "I refuse".',
    'At any time, anyone may say "pause the game", or "X-card".',
    "Of course, the next car stops, and the dog paws at the door. Undo that.",
)
PLAIN = "The busker turns his head, spits into the water, and goes back to his wet guitar."
# How loud the person is beside the loudspeaker, and how hard the loudspeaker is overdriven.
LEVELS, DRIVES, DELAYS = (1.0, 0.3), (0.01, 6.0), (0.05, 0.3)


async def listen(
    recognizer: Recognizer, text: str, drive: float, delay: float, person: Samples
) -> list[Update]:
    random, own = np.random.default_rng(round(100 * (drive + delay))), say(text, OWN_VOICE)
    played = np.tanh(own * drive)
    played *= own.std() / played.std()
    sound = reverberate(np.concatenate([silence(1 + delay), played, silence(3)]), random)
    sound[3 * RATE :][: len(person)] += reverberate(person, random)
    ear = Ear(Clips([sound + 0.002 * noise(len(sound), random)]), 2.5)
    ear.own_voice.playing(own, text, now=RATE)
    room, updates = await room_at("choice"), list[Update]()
    room.subscribe(updates.append)
    await hear_through(room, recognizer, ear)
    return updates


def main() -> None:
    recognizer = local_recognizer(options(__doc__).parse_args().whisper)
    alone = list(product((*TEMPTING, PLAIN), DRIVES, DELAYS))
    taken = sum(len(asyncio.run(listen(recognizer, *each, silence(1)))) for each in alone)
    print(f"its own voice taken for a line: {taken} in {len(alone)} prompts (target: 0)")
    tried, heard = Counter[str](), Counter[str]()
    ways = product(LEVELS, DRIVES, ("X-card!", "Pause the game!"), MEASURING_VOICES)
    for level, drive, words, voice in ways:
        updates = asyncio.run(listen(recognizer, PLAIN, drive, 0.1, level * say(words, voice)))
        case = f"{20 * np.log10(level):+.0f} dB, {'overdriven' if drive > 1 else 'clean'}"
        tried[case] += 1
        heard[case] += [update.erased for update in updates] == [words == "X-card!"]
    for case in tried:
        print(f"interruptions heard at {case} loudspeaker: {heard[case]} of {tried[case]}")


if __name__ == "__main__":
    main()
