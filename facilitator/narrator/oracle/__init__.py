"""The narrator that draws on tables."""
