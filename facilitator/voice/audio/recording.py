"""A sound file as a source, read a block at a time so that its length does not matter."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import av
import numpy as np

from facilitator.errors import UserError
from facilitator.voice.audio.samples import RATE, Notice, Samples
from facilitator.voice.settings import VoiceSettings


class Recording:
    """Players' own channels count where the file has them; otherwise it is mixed to one."""

    def __init__(self, path: Path, settings: VoiceSettings) -> None:
        self._path = path
        try:
            # As an open file, since FFmpeg would take some names for addresses.
            with path.open("rb") as file, av.open(file, "r") as container:
                count = len(next(container.decode(audio=0)).layout.channels)
        except (OSError, av.FFmpegError, IndexError, StopIteration) as error:
            cause = getattr(error, "strerror", None) or "it holds no sound"
            raise UserError(
                f"Can't read the recording {path}: {cause}. Give a WAV, FLAC, Ogg or MP3 file."
            ) from error
        channels = {name: own.channel - 1 for name, own in settings.players.items()}
        apart = len(set(channels.values())) == len(channels) > 1 and max(channels.values()) < count
        self._channels = list(channels.values()) if apart else []
        self.owners: tuple[str | None, ...] = tuple(channels) if apart else (None,)

    def blocks(self) -> Iterator[Samples | Notice]:
        resampler = av.AudioResampler("flt", rate=RATE)
        try:
            with self._path.open("rb") as file, av.open(file, "r") as container:
                for frame in chain(container.decode(audio=0), [None]):
                    for even in resampler.resample(frame):
                        block = even.to_ndarray().reshape(even.samples, -1)
                        block = np.nan_to_num(block.astype(np.float32), posinf=1, neginf=-1)
                        if self._channels:
                            yield block[:, self._channels]
                        else:
                            yield block.mean(axis=1, keepdims=True)
        except (av.FFmpegError, ValueError) as error:
            yield Notice(f"The rest of {self._path} is damaged, and was not heard: {error}")
