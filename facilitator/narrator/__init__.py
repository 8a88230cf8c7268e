"""AI Eyes and suggestions. Everything here only proposes."""
