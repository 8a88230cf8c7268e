"""The terminal and JSON lines."""
