"""Sound to hypotheses."""
