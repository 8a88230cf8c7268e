"""The game as front ends show it."""
