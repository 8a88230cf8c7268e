"""A saved game told as a story."""
