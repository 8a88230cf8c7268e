"""A saved game told as a story."""

from typing import Literal

Format = Literal["markdown", "html", "json"]
Printable = Literal["cards", "rules", "sheet"]
