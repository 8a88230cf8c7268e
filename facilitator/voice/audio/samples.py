"""The one audio format that everything after capture works in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
FRAME = 512  # Samples in one step of the voice detector: 32 ms.

Samples = NDArray[np.float32]


def decibels(samples: Samples) -> float:
    """The level against full scale, down to -100 for digital silence."""
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-10))


@dataclass(frozen=True)
class Notice:
    """Something about the sound itself that the table should know."""

    text: str


class Source(Protocol):
    """Where sound comes from: blocks shaped (samples, channels), and who owns each channel."""

    owners: tuple[str | None, ...]

    def blocks(self) -> Iterator[Samples | Notice]: ...
