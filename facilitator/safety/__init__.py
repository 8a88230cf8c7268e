"""Lines, veils, distress and the guard on generated text."""
