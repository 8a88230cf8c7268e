"""The `[voice]` section of the config."""

from pydantic import BaseModel, ConfigDict, Field


class Microphone(BaseModel):
    """One player's own microphone, or their channel of a shared device."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    device: str | None = None
    channel: int = Field(default=1, ge=1, le=64)


class VoiceSettings(BaseModel):
    """How the facilitator listens and speaks. A device is any part of its name."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    whisper: str = "base.en"
    # With a server, `whisper` names that server's model.
    server: str | None = Field(default=None, pattern=r"^https?://\S+$")
    server_key_variable: str | None = None
    microphone: str | None = None
    players: dict[str, Microphone] = {}
    loudspeaker: str | None = None
    # Piper voices by name or file, the facilitator's first. None at all means a chime.
    voices: tuple[str, ...] = ("en_US-ljspeech-medium", "en_US-john-medium", "en_US-kristin-medium")
    thinking_seconds: float = Field(default=2.5, ge=0.5, le=10)
