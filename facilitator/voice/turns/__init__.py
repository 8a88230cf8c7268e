"""Utterances to lines."""
