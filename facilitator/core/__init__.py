"""The rules: frozen models and pure functions, with no I/O, clock or global random state."""
