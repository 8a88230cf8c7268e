"""While the facilitator speaks: is it ever taken for a player, and can a player cut in?

--webrtc puts WebRTC's echo canceller in place of ours. It needs `pip install livekit`.
"""

import asyncio
from collections import Counter, deque
from itertools import product

import numpy as np

from benchmarks.voice.options import options
from benchmarks.voice.trials import outcome, typed
from facilitator.table.messages import Line, Update
from facilitator.table.room import Room
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.own_voice import OwnVoice, Removal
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
CUTTING_IN = {"X-card!": "/x", "Pause the game!": "/pause", "I accept.": "Ana: /accept"}
# How loud the person is beside the loudspeaker, and how hard the loudspeaker is overdriven.
LEVELS, DRIVES, DELAYS = (1.0, 0.3), (0.01, 6.0), (0.05, 0.3)
TICK = RATE // 100  # WebRTC takes ten milliseconds at a time.


class WebRtc(OwnVoice):
    def __init__(self) -> None:
        from livekit import rtc

        super().__init__()
        self._frame = rtc.AudioFrame
        self._canceller = rtc.AudioProcessingModule(echo_cancellation=True)
        self._waiting, self._removals = silence(0), deque()

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        def frame(sound: Samples) -> object:
            whole = (np.clip(sound, -1, 1) * 32767).astype(np.int16)
            return self._frame(whole.tobytes(), RATE, 1, TICK)

        clean = [silence(0)]
        for at in range(0, len(heard) - TICK + 1, TICK):
            self._canceller.process_reverse_stream(frame(played[at : at + TICK]))
            self._canceller.process_stream(near := frame(heard[at : at + TICK]))
            clean.append(np.array(near.data, np.float32) / 32767)
        return np.concatenate(clean)

    def remove(self, block: Samples) -> Samples:
        heard, start = np.concatenate([self._waiting, block[:, 0]]), self._position
        clean = self.cancel(heard, self._track(start, start + len(heard)))
        self._waiting, self._position = heard[len(clean) :], start + len(clean)
        self._removals.append(Removal(start, heard[: len(clean)] ** 2, clean**2))
        return clean[:, None]


async def listen(
    recognizer: Recognizer, webrtc: bool, text: str, drive: float, delay: float, person: Samples
) -> tuple[Room, list[Update]]:
    def echoed(own: Samples, lead: float) -> Samples:
        played = np.tanh(own * drive)
        whole = np.concatenate(
            [silence(lead + delay), played * own.std() / played.std(), silence(3)]
        )
        return reverberate(whole, np.random.default_rng(round(100 * (drive + delay))))

    random, own = np.random.default_rng(0), say(text, OWN_VOICE)
    sound = echoed(own, 1)
    sound[3 * RATE :][: len(person)] += reverberate(person, random)
    ear = Ear(Clips([sound + 0.002 * noise(len(sound), random)]), 2.5)
    if webrtc:  # It adapts as it goes, so it has first heard an earlier prompt in the same room.
        ear.own_voice = canceller = WebRtc()
        earlier = np.tile(say(TEMPTING[0], OWN_VOICE), 2)
        before = echoed(earlier, 0)
        canceller.cancel(before, np.pad(earlier, (0, len(before) - len(earlier))))
    ear.own_voice.playing(own, text, now=RATE)
    room, updates = await room_at("choice"), list[Update]()
    room.subscribe(updates.append)
    await hear_through(room, recognizer, ear)
    return room, updates


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--webrtc", action="store_true")
    given = parser.parse_args()
    ears = local_recognizer(given.whisper), given.webrtc
    alone = list(product((*TEMPTING, PLAIN), DRIVES, DELAYS))
    taken = [
        u.line.text for e in alone for u in asyncio.run(listen(*ears, *e, silence(1)))[1] if u.line
    ]
    print(f"its own voice taken for a line, in {len(alone)} prompts: {taken} (target: none)")
    tried, heard = Counter[str](), Counter[str]()
    for level, drive, words, voice in product(LEVELS, DRIVES, CUTTING_IN, MEASURING_VOICES):
        done = outcome(*asyncio.run(listen(*ears, PLAIN, drive, 0.1, level * say(words, voice))))
        case = f"{20 * np.log10(level):+.0f} dB, {'overdriven' if drive > 1 else 'clean'}"
        tried[case] += 1
        heard[case] += done == asyncio.run(typed("choice", Line(CUTTING_IN[words])))
    for case in tried:
        print(f"acted on at {case} loudspeaker: {heard[case]} of {tried[case]}")


if __name__ == "__main__":
    main()
