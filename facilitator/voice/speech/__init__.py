"""Lines read aloud."""
