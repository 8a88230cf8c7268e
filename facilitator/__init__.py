"""A facilitator for The Name of God. The command line is the interface; see docs/scripting.md."""
