"""The `[model]` section of the config."""

import os
import re
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator

from facilitator.core.base import Frozen

OWN_PARAMETERS = ("model", "messages", "stream", "response_format")
HOSTED = "https://api.openai.com/v1"
LOCAL, DEFAULT_LOCAL = "local", "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# As in "llama3.2:3b" or "SmolLM2-360M". The "A3B" of a mixture of experts is no size.
SIZE = re.compile(r"(?<![a-z\d.])e?(\d+(?:\.\d+)?)([bm])(?![a-z\d])", re.I)
LARGEST_SMALL, AT_ONCE_WHEN_HOSTED = 4, 8  # Billions of parameters; requests.


class ModelSettings(Frozen):
    name: str | None = None
    base_url: str | None = None
    # The pattern also turns away most keys that are pasted here by mistake.
    key_variable: str = Field(default="OPENAI_API_KEY", pattern=r"^\w*$", max_length=40)
    deadline_seconds: float = Field(default=15, gt=0, le=600)
    token_cap: int = Field(default=0, ge=0)  # For one game; 0 is no cap.
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    small: bool | None = None
    requests_at_once: int | None = Field(default=None, ge=1, le=64)

    @property
    def server(self) -> str | None:
        return self.base_url or os.environ.get("OPENAI_BASE_URL")

    @property
    def address(self) -> str:
        return self.server or HOSTED

    @property
    def local_source(self) -> str | None:
        """The hub name or file of a model that this process is to run."""
        name = self.name or ""
        kind, _, source = name.partition(":")
        if self.server or not (kind.lower() == LOCAL or name.lower().endswith(".gguf")):
            return None
        return (source or DEFAULT_LOCAL) if kind.lower() == LOCAL else name

    @property
    def is_small(self) -> bool:
        if self.small is not None:
            return self.small
        if self.local_source:
            return True  # Even a larger one reads a long prompt too slowly on a processor.
        sizes = SIZE.findall(self.name or "")
        billions = (float(size) / (1000 if unit in "mM" else 1) for size, unit in sizes)
        return bool(sizes) and max(billions) <= LARGEST_SMALL

    @property
    def at_once(self) -> int:
        """A plain http address is most likely a server at home, which takes one at a time."""
        is_hosted = self.address.startswith("https:") and not self.local_source
        return self.requests_at_once or (AT_ONCE_WHEN_HOSTED if is_hosted else 1)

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
