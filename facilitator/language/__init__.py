"""Words to commands, and events to sentences."""
