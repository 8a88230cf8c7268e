"""Rituals in four stages: the sheet, preparation, moves and the outcome."""
