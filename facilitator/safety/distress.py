"""Words of real distress."""

import re
from functools import cache

from facilitator.safety.limits import care_data
from facilitator.text.templates import compile_any, found_in, spaced
from facilitator.text.words import unquoted, words


@cache
def distress_pattern(name: str) -> re.Pattern[str]:
    return compile_any(care_data()["distress"][name], {})


def speaks_of_distress(text: str) -> bool:
    """Whether a player plainly speaks of their own wish to die. Quoted speech is a character's."""
    said = words(unquoted(text))
    if found_in(distress_pattern("plain"), said):
        return True
    bare = distress_pattern("bare")
    if bare.fullmatch(spaced(said)):
        return True
    return found_in(bare, said) and found_in(distress_pattern("out_of_story"), said)
