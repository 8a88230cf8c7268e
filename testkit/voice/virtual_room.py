"""A private PulseAudio server whose microphone hears whatever is played: players and prompts."""

import os
import subprocess
import tempfile
import time
from types import TracebackType

from facilitator.voice.audio.samples import RATE, Samples

PLAY = ["pacat", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=200"]


class VirtualRoom:
    """Programs run with `environment` record from the room and play into it, as device "pulse"."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="room")
        folder = self._folder.name
        self.environment = os.environ | {"PULSE_SERVER": f"unix:{folder}/socket"}
        self._server_environment = os.environ | {"XDG_RUNTIME_DIR": folder, "HOME": folder}
        self._modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={folder}/socket",
            "module-null-sink sink_name=room rate=48000 norewinds=1",
        ]

    def plug_in(self) -> None:
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load={module}" for module in self._modules]
        self._server = subprocess.Popen(
            command, env=self._server_environment, stderr=subprocess.DEVNULL
        )
        ready = ["pactl", "set-default-source", "room.monitor"]
        deadline = time.monotonic() + 30
        while subprocess.run(ready, env=self.environment, capture_output=True).returncode:
            if time.monotonic() > deadline:
                raise TimeoutError("PulseAudio did not start.")
            time.sleep(0.1)

    def unplug(self) -> None:
        self._server.terminate()
        self._server.wait()

    def play(self, sound: Samples) -> None:
        """Returns when it has been played."""
        subprocess.run(PLAY, input=sound.tobytes(), env=self.environment, check=True)

    def __enter__(self) -> "VirtualRoom":
        self.plug_in()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self.unplug()
        self._folder.cleanup()
