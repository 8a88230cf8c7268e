"""Who and what the story holds."""
