"""Rebuilds rules/encoder/ from rules/examples/. The game itself never imports this."""
