"""Rules, tables and wording, as data."""
