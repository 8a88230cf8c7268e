"""Is someone speaking? Silero's detector, run as a stream and made deaf to the input level."""

import numpy as np
from faster_whisper.vad import get_vad_model

from facilitator.voice.audio.samples import Samples

CONTEXT = 64  # Samples of the frame before, which the model expects.
TARGET_PEAK = 0.5
MOST_GAIN = 100.0
PEAK_DECAY = 0.99  # For each frame: a shout stops masking a murmur within a few seconds.


class Detector:
    def __init__(self) -> None:
        # faster-whisper's own wrapper forgets the model's state between calls.
        self._session = get_vad_model().session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context: Samples = np.zeros(CONTEXT, np.float32)
        self._peak = 0.0

    def speech_chance(self, frame: Samples) -> float:
        self._peak = max(self._peak * PEAK_DECAY, float(np.abs(frame).max()))
        gain = TARGET_PEAK / max(self._peak, TARGET_PEAK / MOST_GAIN)
        window = np.concatenate([self._context, frame])[None] * np.float32(gain)
        self._context = frame[-CONTEXT:]
        chance, self._hidden, self._cell = self._session.run(
            None, {"input": window, "h": self._hidden, "c": self._cell}
        )
        return float(chance.item())
