"""One SQLite file for a game."""
