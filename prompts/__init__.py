"""Templates for what a language model is sent."""
