"""Events and questions as sentences of the catalogue."""
