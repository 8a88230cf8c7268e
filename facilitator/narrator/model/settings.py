"""The `[model]` section of the config."""

from facilitator.core.base import Frozen


class ModelSettings(Frozen):
    name: str | None = None
    base_url: str | None = None
