"""Words, numbers, names, templates and sentences, with no rule of the game in them."""
