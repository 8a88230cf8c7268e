"""A language model in the Eyes' seats."""
