"""The `[model]` section of the config."""

from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator

from facilitator.core.base import Frozen

OWN_PARAMETERS = ("model", "messages", "stream", "response_format")


class ModelSettings(Frozen):
    name: str | None = None
    base_url: str | None = None
    # The pattern also turns away most keys that are pasted here by mistake.
    key_variable: str = Field(default="OPENAI_API_KEY", pattern=r"^\w*$", max_length=40)
    deadline_seconds: float = Field(default=15, gt=0, le=600)
    token_cap: int = Field(default=0, ge=0)  # For one game; 0 is no cap.
    parameters: dict[str, JsonValue] = Field(default_factory=dict)

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        if address is None:
            return None
        parts = urlsplit(address)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if not whole or not address.isprintable() or " " in address:
            raise ValueError("give a whole address, such as http://localhost:11434/v1")
        if parts.username or parts.query:
            raise ValueError("keep keys out of the address: name their variable in key_variable")
        return address

    @field_validator("parameters")
    @classmethod
    def _can_be_sent(cls, parameters: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := [name for name in OWN_PARAMETERS if name in parameters]:
            raise ValueError(f"the facilitator sets {taken[0]} itself")
        return parameters
