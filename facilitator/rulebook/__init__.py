"""Reads and checks rules/ and a table's own packs."""
