"""Synthetic players and rooms."""

from facilitator.voice.loading import require_extra

require_extra()  # As the program does, before the libraries load.
