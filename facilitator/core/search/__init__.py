"""The Search: seats, framing, calls and endings."""
